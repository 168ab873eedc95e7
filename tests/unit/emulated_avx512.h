/* Included first, this gives a kernel compiled for AVX2 the AVX-512 code, by SIMDe's emulation. */
#pragma once

#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

#define __AVX512BW__ 1

/* SIMDe 0.7.4 gives this alias the wrong arguments. */
#undef _mm512_madd_epi16
#define _mm512_madd_epi16 simde_mm512_madd_epi16
