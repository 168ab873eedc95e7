/* The table of games. */
#include "stolb/variants/variant.h"

extern const Variant KREMLIN, TAVRELI;

const Variant *const VARIANTS[] = {&KREMLIN, &TAVRELI, NULL};
