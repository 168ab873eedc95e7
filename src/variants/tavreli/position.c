/* What makes a position legal, and how it stands. */

#include "stolb/variants/notation.h"
#include "variants/tavreli/make.h"

_Static_assert(sizeof(Board) <= sizeof((Position *)0)->board &&
                   sizeof(Options) <= sizeof((Rules *)0)->options,
               "the interface has room for them");

static bool check_tower(const Board *board, Square square, Error *error) {
  Man top = board_top(board, square);
  if (man_on_top(top, square) != top)
    return fail(error, ERROR_ILLEGAL,
                "the ratnik on %s is on top on its far rank, so it must be turned over, as in Q~",
                square_text(square).text);
  for (int slot = board->top[square]; slot != NO_SLOT; slot = board->below[slot]) {
    Man man = board->men[slot];
    if (slot != board->top[square] && (man_kind(man) == KING || man_is_turned(man)))
      return fail(error, ERROR_ILLEGAL,
                  man_is_turned(man)
                      ? N_("the turned ratnik on %s is covered, and can only be on top")
                      : N_("the volkhv on %s is covered, and can only be on top"),
                  square_text(square).text);
  }
  return true;
}

bool tavreli_check(const Position *position, Error *error) {
  const Board *board = board_of(position);
  FOR_EACH_BIT (square, board_occupied(board))
    if (!check_tower(board, square, error)) return false;
  FOR_EACH_BIT (colour, BOTH_SIDES) {
    int kings = bits_count(board_pieces(board, colour, KING));
    if (kings != 1)
      return fail(error, ERROR_ILLEGAL, "%s needs exactly one volkhv, and has %d",
                  colour_object(colour), kings);
  }
  Colour waiting = opponent(position->turn.side);
  Bitboard checkers = board_checkers(board, waiting);
  return !checkers || fail(error, ERROR_ILLEGAL, "%s is in check from %s, but it is %s's move",
                           colour_name(waiting), square_text(bits_first(checkers)).text,
                           colour_object(opponent(waiting)));
}

/* Whether the other side's ratnik may just have stepped over the passed square. */
static bool follows_double_step(const Board *board, Colour side) {
  Square passed = board->passed;
  return passed != NO_SQUARE && bits_have(rank_for(side, 6), passed) && !board->height[passed] &&
         !board->height[passed + forward(side)] &&
         man_is(board_top(board, passed - forward(side)), opponent(side), PAWN);
}

bool tavreli_settle(Position *position, Error *error) {
  Board *board = board_of(position);
  Colour side = position->turn.side;
  if (!bits_have(BOTH_SIDES, side))
    return fail(error, ERROR_ILLEGAL, "Tavreli has white and black, and no %s",
                colour_object(side));
  if (board_men(board) > MAX_MEN) return fail_crowded(error);
  position->players = 0;
  FOR_EACH_BIT (slot, board->used_slots) position->players |= 1U << man_colour(board->men[slot]);
  board->illegal = !tavreli_check(position, IGNORED);
  board->unmoved &= ~CORNERS | tavreli_board_castling_corners(board);
  bool passed = !board->illegal && follows_double_step(board, side);
  board_set_passed(board, options_of(&position->rules), side, passed ? board->passed : NO_SQUARE);
  return true;
}

Outcome tavreli_outcome(const Position *position) {
  if (board_of(position)->illegal) return (Outcome){0};
  if (tavreli_can_move(position))
    return position_at_limit(position, 0) ? (Outcome){ENDING_LIMIT, BOTH_SIDES} : (Outcome){0};
  if (!tavreli_in_check(position)) return (Outcome){ENDING_STALEMATE, BOTH_SIDES};
  return (Outcome){ENDING_MATE, 1U << opponent(position->turn.side)};
}

/* Mirror images get keys of their own: castling and the second pieces are not symmetric. */
Key tavreli_key(const Position *position, Key salt, bool symmetric) {
  (void)symmetric;
  PackedBoard packed = tavreli_board_pack(board_of(position));
  uint64_t counter = position->rules.limit ? position->turn.counter : 0;
  return key_with_bytes(key_with(salt, counter << 8 | position->turn.side), &packed, sizeof packed);
}
