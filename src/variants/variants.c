/* The table of games. */
#include "stolb/variants/variant.h"

extern const Variant KREMLIN;

const Variant *const VARIANTS[] = {&KREMLIN, NULL};
