/* Making and unmaking moves. Unmaking restores every byte of the position. */
#pragma once

#include <stdlib.h>

#include "variants/tavreli/legal.h"

/* What carrying the part back does not restore. */
typedef struct BoardUndo {
  Bitboard unmoved;
  uint8_t passed;
  Man moved, covered; /* the two tops, which the move may turn */
} BoardUndo;

/* With the summaries of the step's two squares. */
typedef struct MoveUndo {
  BoardUndo board;
  uint64_t hashes[2];
  uint16_t stakes[2];
} MoveUndo;

_Static_assert(sizeof(MoveUndo) <= sizeof((Undo *)0)->board, "the interface has room for it");

static inline bool is_castling(Man moved, Step step) {
  return man_kind(moved) == KING && abs(step.to - step.from) == 2;
}

static inline bool is_double_step(Man moved, Step step) {
  return man_kind(moved) == PAWN && abs(step.to - step.from) == 2 * MAX_SIDE;
}

static inline bool is_en_passant(Man moved, Step step, Square passed) {
  return man_kind(moved) == PAWN && step.to == passed;
}

/* The square that a double step or castling crosses. */
static inline Square step_middle(Step step) { return (step.from + step.to) / 2; }

/* The ratnik that en passant takes stands on the file it goes to, and the rank it leaves. */
static inline Square en_passant_victim(Step step) { return (step.from & 56) | (step.to & 7); }

/* Castling also moves the ratoborets, and en passant the victim. Otherwise the count is 0. */
static inline Step second_step(Man moved, Step step, Square passed) {
  uint8_t corner = step.to > step.from ? step.from | 7 : step.from & 56;
  if (is_castling(moved, step)) return (Step){corner, (uint8_t)step_middle(step), 1};
  if (is_en_passant(moved, step, passed))
    return (Step){(uint8_t)en_passant_victim(step), step.to, 1};
  return (Step){0};
}

/* Keeps the passed square only if the side may take there. */
ALWAYS_INLINE void board_set_passed(Board *board, const Options *options, Colour side,
                                    Square passed) {
  board->passed = (uint8_t)passed;
  if (!en_passant_takers(board, side) || !en_passant_count(board, options->split, side))
    board->passed = NO_SQUARE;
}

/* Leaves the stakes and the hashes as they were, since a count needs neither. */
ALWAYS_INLINE BoardUndo board_make(Board *board, const Options *options, Colour side, Step step) {
  BoardUndo undo = {board->unmoved, board->passed, board_top(board, step.from),
                    board_top(board, step.to)};
  Step second = second_step(undo.moved, step, undo.passed);
  if (second.count) board_carry(board, second.from, second.to, 1);
  board_carry(board, step.from, step.to, step.count);
  if (man_kind(undo.moved) == KING) board->unmoved &= ~rank_for(side, 1);
  board->passed = NO_SQUARE;
  if (is_double_step(undo.moved, step) && !board->height[step_middle(step)])
    board_set_passed(board, options, opponent(side), step_middle(step));
  return undo;
}

ALWAYS_INLINE void board_restore_top(Board *board, Square square, Man man) {
  Man shown = board_top(board, square);
  if (shown == man) return;
  board_show(board, square, shown, man);
  board->men[board->top[square]] = man;
}

ALWAYS_INLINE void board_unmake(Board *board, Step step, const BoardUndo *undo) {
  Step second = second_step(undo->moved, step, undo->passed);
  board_carry(board, step.to, step.from, step.count);
  if (second.count) board_carry(board, second.to, second.from, 1);
  board_restore_top(board, step.from, undo->moved);
  board_restore_top(board, step.to, undo->covered);
  board->unmoved = undo->unmoved;
  board->passed = undo->passed;
}

static inline Bitboard step_squares(Step step) {
  return step.count ? square_bit(step.from) | square_bit(step.to) : 0;
}

/* Returns the squares whose towers it changed. */
static inline Bitboard tavreli_make(Position *position, Step step, Undo *undo) {
  assert(step.to < SQUARES);
  Board *board = board_of(position);
  Turn turn = position->turn;
  Bitboard others = step_squares(second_step(board_top(board, step.from), step, board->passed));
  *(MoveUndo *)undo->board =
      (MoveUndo){board_make(board, options_of(&position->rules), turn.side, step),
                 {board->hashes[step.from], board->hashes[step.to]},
                 {board->stakes[step.from], board->stakes[step.to]}};
  board_summarise(board, step.from);
  board_summarise(board, step.to);
  FOR_EACH_BIT (square, others) board_summarise(board, square);
  undo->turn = turn;
  position->turn = turn_after(turn, opponent(turn.side));
  return others | square_bit(step.from) | square_bit(step.to);
}

static inline void tavreli_unmake(Position *position, Step step, const Undo *undo) {
  Board *board = board_of(position);
  const MoveUndo *saved = (const MoveUndo *)undo->board;
  board_unmake(board, step, &saved->board);
  board_set_summary(board, step.from, saved->stakes[0], saved->hashes[0]);
  board_set_summary(board, step.to, saved->stakes[1], saved->hashes[1]);
  FOR_EACH_BIT (square, step_squares(second_step(saved->board.moved, step, saved->board.passed)))
    board_summarise(board, square);
  position->turn = undo->turn;
}
