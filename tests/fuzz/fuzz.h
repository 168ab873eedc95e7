#pragma once

#include <stdlib.h>
#include <string.h>

#include "stolb/play/chess.h"
#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"
#include "stolb/variants/position.h"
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

/* With promotions, castling and a capture en passant. */
static inline Position chess_position(void) {
  Rules rules = rules_default();
  Position position;
  REQUIRE(rules_parse(CHESS_RULES, NULL, &rules, NULL, IGNORED) &&
          position_parse("r3k3/1P2P3/8/3pP3/8/8/8/R3K2R w KQq d6", &rules, &position, IGNORED));
  return position;
}

static inline void require_stable_move(Notation notation, const char *text,
                                       const Position *position) {
  Move move, again;
  Error error;
  if (!move_parse_in(notation, text, position, &move, &error)) return;
  REQUIRE(variant_of(position)->allows(position, move));
  MoveText written = move_text_in(notation, position, move);
  REQUIRE(move_parse_in(notation, written.text, position, &again, &error) &&
          move_equal(move, again));
}

/* Returns whether the text is a position. */
static inline bool require_stable_position(const char *text, const Rules *rules,
                                           Position *position) {
  Position again;
  Error error;
  if (!position_parse(text, rules, position, &error)) return false;
  REQUIRE(position_parse(position_text(position).text, rules, &again, &error) &&
          position_equal(position, &again));
  return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  char *text = calloc(size + 1, 1);
  REQUIRE(text);
  memcpy(text, bytes, size);
  fuzz(text, size);
  free(text);
  return 0;
}
