/* The counts of a tree's last moves, by kind. */
#pragma once

#include "stolb/variants/variant.h"

typedef struct Totals {
  Count of[KINDS];
} Totals;

#define fail_overflow(error)                                                                       \
  fail(error, ERROR_LIMIT, "the count reaches 2^128, past what stolb can hold")
