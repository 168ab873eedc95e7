/* The pages of help that are not about one command. */
#pragma once

#include <stdio.h>

#include "stolb/variants/values.h"

/* A page is what `write` says about the current game, and then the text. Either may be NULL. */
typedef struct Topic {
  const char *name;
  void (*write)(FILE *out, const Variant *variant);
  const char *text; /* laid out for 80 columns */
} Topic;

/* Ends with a row that has no name. */
extern const Topic TOPICS[];
