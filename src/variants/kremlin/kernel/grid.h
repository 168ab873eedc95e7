/* A byte for each square, in vectors. The counter knows the CPU only through this file. */
#pragma once

#include "variants/kremlin/kernel/lanes.h"

#if defined(__AVX2__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

/* Up to 63 parts can land on a square, each by up to four faces. */
enum { CHUNK = VECTOR_BYTES, CHUNKS = SQUARES / CHUNK, MOST_LANDINGS = (SQUARES - 1) * 4 };
_Static_assert(MOST_LANDINGS <= UINT8_MAX && 8 * 16 * MOST_LANDINGS <= INT16_MAX,
               "no lane overflows");

/* A comparison of chunks gives 0 or -1 in each byte. */
typedef int8_t Chunk __attribute__((vector_size(CHUNK)));
/* Partial sums: a lane adds up to 8 products, each at most MOST_LANDINGS times 16. */
typedef int16_t Sums __attribute__((vector_size(CHUNK)));
typedef uint16_t BytePairs __attribute__((vector_size(CHUNK)));

typedef struct Grid {
  Chunk chunks[CHUNKS];
} Grid;

ALWAYS_INLINE const uint8_t *grid_bytes(const Grid *grid) { return (const uint8_t *)grid; }

/* Sixteen bytes, repeated to fill a chunk. */
typedef Chunk ByteTable;

#define FOR_EACH_CHUNK(i)                                                                          \
  UNROLL                                                                                           \
  for (int i = 0; (i) < CHUNKS; (i)++) // NOLINT: a name being declared.
#define EACH_BYTE UINT64_C(0x0101010101010101)
#define OWN_BITS UINT64_C(0x8040201008040201) /* bit n of byte n */

ALWAYS_INLINE Chunk chunk_load(const uint8_t *squares, int i) {
  Chunk chunk;
  memcpy(&chunk, squares + CHUNK * i, sizeof chunk);
  return chunk;
}

/* These two use 16-bit lanes. No byte's result may pass 255, or it carries into its neighbour. */
ALWAYS_INLINE Chunk chunk_times(Chunk chunk, unsigned factor) {
  return (Chunk)((BytePairs)chunk * (uint16_t)factor);
}

ALWAYS_INLINE Chunk chunk_add(Chunk a, Chunk b) { return (Chunk)((BytePairs)a + (BytePairs)b); }

#ifdef __AVX2__
ALWAYS_INLINE int add_eight(__m256i eight) {
  __m128i four = _mm_add_epi32(_mm256_castsi256_si128(eight), _mm256_extracti128_si256(eight, 1));
  __m128i two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
  return _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_srli_epi64(two, 32)));
}
#endif

#if defined(__AVX512BW__)
ALWAYS_INLINE ByteTable table_of(uint64_t low, uint64_t high) {
  return (Chunk)_mm512_broadcast_i32x4(_mm_set_epi64x((int64_t)high, (int64_t)low));
}

ALWAYS_INLINE Chunk chunk_look_up(ByteTable table, Chunk indexes) {
  return (Chunk)_mm512_shuffle_epi8((__m512i)table, (__m512i)indexes);
}

/* -1 on the squares of the set. */
ALWAYS_INLINE Chunk chunk_of_set(Bitboard set, int i) { return (Chunk)_mm512_movm_epi8(set >> i); }

/* The squares that have -1, and not 0. */
ALWAYS_INLINE Bitboard chunk_set(Chunk mask, int i) {
  return (Bitboard)_mm512_movepi8_mask((__m512i)mask) << i;
}

/* The counts are unsigned, and the values signed. */
ALWAYS_INLINE Sums chunk_products(Chunk counts, Chunk values) {
  return (Sums)_mm512_maddubs_epi16((__m512i)counts, (__m512i)values);
}

ALWAYS_INLINE int sums_total(Sums sums) {
  __m512i sixteen = _mm512_madd_epi16((__m512i)sums, _mm512_set1_epi16(1));
  return add_eight(
      _mm256_add_epi32(_mm512_castsi512_si256(sixteen), _mm512_extracti64x4_epi64(sixteen, 1)));
}

/* The sum of each eight unsigned bytes. */
ALWAYS_INLINE Lanes chunk_rank_totals(Chunk counts) {
  return (Lanes)_mm512_sad_epu8((__m512i)counts, _mm512_setzero_si512());
}
#elif defined(__AVX2__)
ALWAYS_INLINE ByteTable table_of(uint64_t low, uint64_t high) {
  return (Chunk)(Lanes){low, high, low, high};
}

ALWAYS_INLINE Chunk chunk_look_up(ByteTable table, Chunk indexes) {
  return (Chunk)_mm256_shuffle_epi8((__m256i)table, (__m256i)indexes);
}

ALWAYS_INLINE Chunk chunk_of_set(Bitboard set, int i) {
  Chunk ranks = (Chunk)((Lanes){0, EACH_BYTE, 2 * EACH_BYTE, 3 * EACH_BYTE} + 4 * EACH_BYTE * i);
  Chunk bits = (Chunk)((Lanes){0} + OWN_BITS);
  return (chunk_look_up((Chunk)((Lanes){0} + set), ranks) & bits) == bits;
}

ALWAYS_INLINE Bitboard chunk_set(Chunk mask, int i) {
  return (Bitboard)(uint32_t)_mm256_movemask_epi8((__m256i)mask) << CHUNK * i;
}

ALWAYS_INLINE Sums chunk_products(Chunk counts, Chunk values) {
  return (Sums)_mm256_maddubs_epi16((__m256i)counts, (__m256i)values);
}

ALWAYS_INLINE int sums_total(Sums sums) {
  return add_eight(_mm256_madd_epi16((__m256i)sums, _mm256_set1_epi16(1)));
}

ALWAYS_INLINE Lanes chunk_rank_totals(Chunk counts) {
  return (Lanes)_mm256_sad_epu8((__m256i)counts, _mm256_setzero_si256());
}
#else
ALWAYS_INLINE ByteTable table_of(uint64_t low, uint64_t high) { return (Chunk)(Lanes){low, high}; }

static __attribute__((noinline, cold, const, unused)) Chunk look_up_bytes(ByteTable table,
                                                                          Chunk indexes) {
  Chunk found;
  for (int i = 0; i < CHUNK; i++) found[i] = table[indexes[i]];
  return found;
}

/* Byte by byte it is ten times as slow, and only the oldest x86-64 CPUs lack the instruction. */
ALWAYS_INLINE Chunk chunk_look_up(ByteTable table, Chunk indexes) {
#if defined(__aarch64__)
  return (Chunk)vqtbl1q_s8((int8x16_t)table, (uint8x16_t)indexes);
#elif defined(__x86_64__)
  if (!__builtin_cpu_supports("ssse3")) return look_up_bytes(table, indexes);
  __asm__ volatile("pshufb %1, %0" : "+x"(table) : "x"(indexes));
  return table;
#else
  return look_up_bytes(table, indexes);
#endif
}

ALWAYS_INLINE Chunk chunk_of_set(Bitboard set, int i) {
  Lanes ranks = {(set >> CHUNK * i & 0xFF) * EACH_BYTE,
                 (set >> (CHUNK * i + 8) & 0xFF) * EACH_BYTE};
  return (Chunk)(ranks & OWN_BITS) != 0;
}

ALWAYS_INLINE Bitboard chunk_set(Chunk mask, int i) {
  Lanes bits = (Lanes)mask & OWN_BITS;
  return (bits[0] * EACH_BYTE >> 56 | bits[1] * EACH_BYTE >> 56 << 8) << CHUNK * i;
}

ALWAYS_INLINE Sums chunk_products(Chunk counts, Chunk values) {
  return (Sums)((BytePairs)counts & 0xFF) * ((Sums)((BytePairs)values << 8) >> 8) +
         (Sums)((BytePairs)counts >> 8) * ((Sums)values >> 8);
}

ALWAYS_INLINE int sums_total(Sums sums) {
  typedef int32_t Quads __attribute__((vector_size(CHUNK)));
  typedef uint32_t Words __attribute__((vector_size(CHUNK)));
  Quads four = ((Quads)((Words)sums << 16) >> 16) + ((Quads)sums >> 16);
  return four[0] + four[1] + four[2] + four[3];
}

ALWAYS_INLINE Lanes chunk_rank_totals(Chunk counts) {
  Lanes sums = (Lanes)(((BytePairs)counts & 0xFF) + ((BytePairs)counts >> 8));
  sums += sums >> 32;
  return (sums + (sums >> 16)) & 0xFFFF;
}
#endif

ALWAYS_INLINE int chunk_total(Chunk values) {
  return sums_total(chunk_products((Chunk){0} + 1, values));
}

ALWAYS_INLINE int grid_product(const Grid *counts, const Grid *values) {
  Sums sums = {0};
  FOR_EACH_CHUNK (i) sums += chunk_products(counts->chunks[i], values->chunks[i]);
  return sums_total(sums);
}
