/* The table of games. */
#include "stolb/variants/rules.h"

extern const Variant KREMLIN, TAVRELI;

const Variant *const VARIANTS[] = {&KREMLIN, &TAVRELI, NULL};

const BundledGame BUNDLED_GAMES[] = {{"lasca", "lasca.lua"}, {"kremlin-lua", "kremlin.lua"}, {0}};
