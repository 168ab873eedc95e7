#pragma once

#include <stdlib.h>
#include <string.h>

#include "stolb/variants/notation.h"
#include "stolb/variants/rules.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static void fuzz(char *text, size_t size);

#define REQUIRE(holds) ((holds) ? (void)0 : abort())

/* One of a few positions with all sorts of moves, picked by the input's length. */
static inline Position fuzz_position(size_t size) {
  static const char *const CASES[][2] = {
      {"duel", "bbbbbb/bbbbbb/6/6/wwwwww/wwwwww"},
      {"dice=2,play=all,stack=on", "3b/1*r1/1(wbrwwwwwwwww)2/w3"},
      {"citadel,dice=3", "4/1ww1/1w(bw)1/b3 w KNN"},
      {"kremlin", "w*b/***"},
      {"tavreli", "r3k2r/1(pP=B)4p1/8/2(p=nQ)(NP=Q)p=h3/8/8/1P2(Pp=qN)3/R3K2R w KQkq e6 9"},
      {"tavreli,leap=on", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"},
      {"tavreli,split=off,limit=9", "(p=rH~)6k/8/8/8/8/8/6p=n1/K7 b"}};
  const char *const *chosen = CASES[size % (sizeof CASES / sizeof *CASES)];
  Rules rules = rules_default();
  Position position;
  Error error;
  REQUIRE(rules_parse(chosen[0], NULL, &rules, NULL, &error) &&
          position_parse(chosen[1], &rules, &position, &error));
  return position;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  char *text = calloc(size + 1, 1);
  REQUIRE(text);
  memcpy(text, bytes, size);
  fuzz(text, size);
  free(text);
  return 0;
}
