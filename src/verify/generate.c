/* Generating a suite: positions are sampled until the rarest case so far occurs again. */
#include "stolb/base/words.h"
#include "stolb/count/perft.h"
#include "stolb/verify/suite.h"

enum { TRIES_FOR_A_CASE = 20000 };

/* A finished game, the last case, has no moves to test. So a few are enough, and they come last. */
static uint64_t weighted_coverage(const Generation *generation, int kind) {
  uint64_t positions = generation->coverage[kind];
  return variant_of(generation->model)->cases[kind + 1] ? 2 * positions : 8 * positions + 1;
}

static int rarest_case(const Generation *generation, CaseSet wanted) {
  int rarest = bits_first(wanted);
  FOR_EACH_BIT (kind, wanted)
    if (weighted_coverage(generation, kind) <= weighted_coverage(generation, rarest)) rarest = kind;
  return rarest;
}

/* Returns the name of the case, or NULL. A case that is not found is no longer wanted. */
static const char *pick(Generation *generation, Rng *rng, CaseSet *wanted, Position *position) {
  const Variant *variant = variant_of(generation->model);
  while (*wanted) {
    int kind = rarest_case(generation, *wanted);
    for (int tries = 0; tries < TRIES_FOR_A_CASE; tries++) {
      variant->sample(generation->model, rng, position);
      CaseSet cases = variant->cases_of(position);
      if (!bits_have(cases, kind)) continue;
      FOR_EACH_BIT (covered, cases) generation->coverage[covered]++;
      return variant->cases[kind];
    }
    *wanted &= ~(1U << kind);
  }
  return NULL;
}

static bool add_counts(Epd *epd, int deepest, const Control *control, Error *error) {
  for (int depth = 1; depth <= deepest; depth++) {
    epd->counted[depth] = true;
    if (!control_proceed(control, 0, error) ||
        !perft((CountJob){&epd->position, depth, WHOLE_JOB, NULL}, control, &epd->counts[depth],
               error))
      return false;
  }
  return true;
}

bool suite_generate(Generation *generation, FILE *out, const Control *control, Error *error) {
  Rng rng = rng_stream(generation->seed, 0);
  CaseSet wanted = variant_of(generation->model)->cases_possible(generation->model);
  for (uint64_t written = 0; written < generation->positions; written++) {
    char id[96];
    Epd epd = {.id = id};
    const char *purpose = pick(generation, &rng, &wanted, &epd.position);
    if (!purpose) return fail(error, ERROR_ILLEGAL, "no position with a move fits this board");
    snprintf(id, sizeof id, "seed %s number %s %s", count_text(generation->seed).text,
             count_text(written + 1).text, purpose);
    double done = (double)written / (double)generation->positions;
    Control part = control_span(control, done, done);
    if (!add_counts(&epd, generation->depth, &part, error)) return false;
    epd_write(out, &epd);
  }
  return true;
}
