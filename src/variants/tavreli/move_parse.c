/* Finding the one legal move that a text means, or saying why there is none. */
#include "stolb/variants/notation.h"
#include "variants/pattern.h"
#include "variants/tavreli/make.h"

_Static_assert((int)HELGI == (int)LETTER_H, "a pattern's face is a kind");

static Bitboard pattern_origins(const Pattern *pattern) {
  Bitboard squares = pattern->from_file == UNSAID ? EVERY_SQUARE : FILE_A << pattern->from_file;
  return pattern->from_rank == UNSAID ? squares : squares & rank_for(WHITE, pattern->from_rank + 1);
}

/* Castling is the volkhv's step of two squares. */
static void spell_out_castling(Pattern *pattern, Colour side) {
  Square home = king_home(side);
  pattern->face = KING;
  pattern->from_file = square_file(home);
  pattern->to_file = square_file(home) + (pattern->castling == SHORT_CASTLING ? 2 : -2);
  pattern->from_rank = pattern->to_rank = square_rank(home);
}

/* A lone b or c may be a file or the luchnik, and h a file or the helgi. A capital is the piece. */
static void read_lone_letter(Pattern *pattern) {
  int file = letter_index("abcdefgh", pattern->lone_letter);
  if (file != UNSAID) pattern->lone_file = file;
  if (pattern->lone_letter != 'h' && pattern->lone_letter != 'H') return;
  pattern->face = HELGI;
  pattern->from_file = UNSAID;
}

static bool fits(const Pattern *pattern, const Board *board, Step step) {
  bool named = bits_have(pattern_origins(pattern), step.from) &&
               (pattern->face == UNSAID || pattern->face == man_kind(board_top(board, step.from)));
  return (named || square_file(step.from) == pattern->lone_file) &&
         step.to == pattern_to(pattern) &&
         step.count == (pattern->count == UNSAID ? board->height[step.from] : pattern->count) &&
         (!pattern->choice || man_kind(board_top(board, step.from)) == PAWN);
}

static Matches find_matches(const Pattern *pattern, const Position *position) {
  Step steps[MAX_STEPS];
  Matches matches = {0};
  for (int i = tavreli_steps(position, steps); i-- > 0;)
    if (fits(pattern, board_of(position), steps[i])) matches_add(&matches, (Move){steps[i]});
  return matches;
}

/* A ratnik has no choice of its second piece. */
static bool check_promotion(const Pattern *pattern, const Board *board, Step step, const char *text,
                            Error *error) {
  Kind kind = man_kind(man_on_top(board_top(board, step.from), step.to));
  return !pattern->choice || piece_of_letter(pattern->choice) == kind ||
         fail(error, ERROR_ILLEGAL,
              kind == PAWN ? N_("illegal move %s: on %s that ratnik is still a %s")
                           : N_("illegal move %s: on %s that ratnik turns into a %s"),
              excerpt(text).text, square_text(step.to).text, shown_name(kind_name(kind)));
}

static void explain_attack(const Board *board, Colour side, Square square, const char *what,
                           Error *error) {
  const char *separator = N_(" from ");
  error_append(error, "%s", _(what));
  FOR_EACH_BIT (from, board_attackers(board, opponent(side), square, board_occupied(board))) {
    error_append(error, "%s%s", _(separator), square_text(from).text);
    separator = N_(" and ");
  }
}

static void explain_check(const Position *position, Step step, Error *error) {
  Position after = *position;
  Undo undo;
  Colour side = position->turn.side;
  tavreli_make(&after, step, &undo);
  explain_attack(board_of(&after), side, board_king(board_of(&after), side),
                 "the volkhv would be in check", error);
}

static void explain_castling(const Position *position, Step step, Error *error) {
  const Board *board = board_of(position);
  Colour side = position->turn.side;
  Square corner = second_step(board_top(board, step.from), step, NO_SQUARE).from,
         crossed = step_middle(step);
  if (!bits_have(board->unmoved, corner))
    error_append(error,
                 "there is no right to castle with %s: the volkhv or that ratoborets has moved "
                 "before, or was put there by an edit",
                 square_text(corner).text);
  else if (board->height[corner] > 1)
    error_append(error, "the ratoborets on %s is covered", square_text(corner).text);
  else if (squares_between(step.from, corner) & board_occupied(board))
    error_append(error, "the squares between the volkhv and the ratoborets are not empty");
  else if (tavreli_in_check(position))
    explain_attack(board, side, step.from, "the volkhv is in check", error);
  else if (board_attackers(board, opponent(side), crossed, board_occupied(board)))
    explain_attack(board, side, crossed, "the volkhv would cross a square that is attacked", error);
  else
    explain_check(position, step, error);
}

/* For a step that the tower could not make even if its volkhv were safe. */
static void explain_reach(const Mover *mover, Step step, Bitboard targets, Error *error) {
  const Board *board = mover->board;
  Man moved = board_top(board, step.from);
  if (bits_have(board->tops[KING], step.to)) {
    error_append(error, "nothing lands on a volkhv");
  } else if (!bits_have(mover->open, step.to)) {
    error_append(error, "nothing lands on its own side's tower with stack=off");
  } else if (man_kind(moved) == PAWN && step.to == step.from + 2 * forward(mover->side) &&
             !bits_have(board->unmoved & ~board->tall, step.from)) {
    error_append(error, "the ratnik on %s has moved before, and so steps only one square",
                 square_text(step.from).text);
  } else if (man_kind(moved) == PAWN && step.to == step.from + 2 * forward(mover->side) &&
             board->height[step_middle(step)] &&
             !bits_have(board->owned[opponent(mover->side)], step.to)) {
    error_append(error, "the double step would pass over the tower on %s",
                 square_text(step_middle(step)).text);
  } else {
    error_append(error, "a %s on %s ", shown_name(kind_name(man_kind(moved))),
                 square_text(step.from).text);
    explain_targets((SquareSet){{targets}}, error);
    if (man_kind(moved) == PAWN)
      error_append(error, "; it captures only diagonally, and goes diagonally only to capture");
  }
}

static void explain_step(const Pattern *pattern, const Position *position, Square from,
                         Error *error) {
  const Board *board = board_of(position);
  Mover mover = position_mover(position);
  Step step = {(uint8_t)from, (uint8_t)pattern_to(pattern),
               (uint8_t)(pattern->count == UNSAID ? board->height[from] : pattern->count)};
  Kind kind = man_kind(board_top(board, from));
  Bitboard targets = pseudo_targets(&mover, kind, from) & ~board->tops[KING];
  if (bits_have(en_passant_takers(board, mover.side), from)) targets |= board_passed_set(board);
  if (pattern->face != UNSAID && pattern->face != kind)
    error_append(error, "the tower on %s moves as a %s, not as a %s", square_text(from).text,
                 shown_name(kind_name(kind)), shown_name(kind_name(pattern->face)));
  else if (pattern->choice && kind != PAWN)
    error_append(error, "only a ratnik turns over");
  else if (from == king_home(mover.side) && is_castling(board_top(board, from), step))
    explain_castling(position, step, error);
  else if (bits_have(targets, step.to))
    explain_check(position, step, error);
  else
    explain_reach(&mover, step, targets, error);
}

/* Without a whole origin, the cause is that of the one tower that reaches the square, if any. */
static void explain(Pattern pattern, const Position *position, Error *error) {
  const Board *board = board_of(position);
  Mover mover = position_mover(position);
  Bitboard origins = pattern_origins(&pattern);
  if (pattern.lone_file != UNSAID) {
    origins = FILE_A << pattern.lone_file;
    pattern.face = UNSAID;
  }
  if (pattern.castling && mover.king != king_home(mover.side)) {
    error_append(error, "the volkhv has moved before");
    return;
  }
  if (bits_several(origins))
    FOR_EACH_BIT (from, origins) {
      Kind kind = man_kind(board_top(board, from));
      if (!bits_have(mover.own, from) || (pattern.face != UNSAID && pattern.face != kind) ||
          !bits_have(pseudo_targets(&mover, kind, from), pattern_to(&pattern)))
        origins ^= square_bit(from);
    }
  if (!origins) {
    error_append(error, "no such tower of %s's reaches %s", colour_object(mover.side),
                 square_text(pattern_to(&pattern)).text);
    return;
  }
  pattern.from_file = square_file(bits_first(origins));
  pattern.from_rank = square_rank(bits_first(origins));
  if (!explain_origin(&pattern, position, error))
    explain_step(&pattern, position, bits_first(origins), error);
}

bool tavreli_parse_move(const char *text, const Position *position, Move *move, Error *error) {
  Pattern pattern;
  if (!pattern_parse(text, &pattern) || pattern.stop_total ||
      (pattern.letter && pattern.face == UNSAID))
    return fail_not_a_move(text, position, error);
  if (pattern.pass || pattern.roll.text[0])
    return fail(error, ERROR_ILLEGAL,
                pattern.pass ? N_("illegal move %s: Tavreli has no pass")
                             : N_("illegal move %s: Tavreli has no dice"),
                excerpt(text).text);
  read_lone_letter(&pattern);
  if (pattern.castling) spell_out_castling(&pattern, position->turn.side);
  if (!pattern_check(&pattern, position, error))
    return fail_at(error, "illegal move %s", excerpt(text).text);
  Matches matches = {0};
  /* As in chess, a square alone means the ratnik, if one fits. */
  if (pattern.face == UNSAID && pattern_origins(&pattern) == EVERY_SQUARE) {
    Pattern ratnik = pattern;
    ratnik.face = PAWN;
    matches = find_matches(&ratnik, position);
  }
  if (matches.size == 0) matches = find_matches(&pattern, position);
  if (matches_settle(&matches, text, position, move, error))
    return check_promotion(&pattern, board_of(position), move->step, text, error);
  if (matches.size == 0) explain(pattern, position, error);
  return false;
}
