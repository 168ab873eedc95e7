/* Suites: files of positions with their counts. Checking them, and generating them. */
#pragma once

#include "stolb/base/table.h"
#include "stolb/record/record.h"
#include "stolb/verify/generator.h"

/* Who counts, and how deep. */
typedef struct SuiteRunner {
  const Generator *generator; /* NULL for stolb itself */
  Table *table;               /* may be NULL */
  int deepest;
} SuiteRunner;

typedef struct Checked {
  bool any;   /* the line has a count within the depth */
  bool wrong; /* then this is the first that is, the shallowest */
  int depth;
  Count counted;
} Checked;

bool suite_check(const SuiteRunner *runner, const Epd *epd, const Control *control,
                 Checked *checked, Error *error);

typedef struct Generation {
  const Position *model;
  uint64_t seed, positions;
  int depth;
  uint64_t coverage[8 * sizeof(CaseSet)]; /* it gets how many positions have each case */
} Generation;

/* Writes positions like the model, in which every case that is possible occurs. */
bool suite_generate(Generation *generation, FILE *out, const Control *control, Error *error);
