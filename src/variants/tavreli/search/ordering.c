/* Move ordering. */
#include <stdlib.h>

#include "stolb/variants/move.h"
#include "variants/tavreli/position.h"
#include "variants/tavreli/search/state.h"
#include "variants/tavreli/search/terms.h"

enum { MAX_HISTORY = 1 << 14, MIDDLE_SPLIT = MAX_HISTORY / 8 };

/* Whoever captures last on a square owns all that was piled there, so an exchange goes to the side
   with more attackers. What a split leaves behind may be one more. */
static bool wins_exchange(const Position *position, Step step) {
  const Board *board = board_of(position);
  Colour side = position->turn.side;
  Man heir = board_heir(board, step.from, step.count);
  Bitboard occupied = board_occupied(board) ^ (Bitboard)(heir == NO_MAN) << step.from;
  int defenders = bits_count(board_attackers(board, opponent(side), step.to, occupied));
  int backers =
      bits_count(board_attackers(board, side, step.to, occupied) & ~square_bit(step.from));
  if (heir != NO_MAN && bits_have(man_attacks(heir, step.from, occupied), step.to))
    *(man_colour(heir) == side ? &backers : &defenders) += 1;
  return backers >= defenders;
}

static bool lands_on_enemy(const Position *position, Step step) {
  return bits_have(board_of(position)->owned[opponent(position->turn.side)], step.to);
}

/* Most valuable victim, least valuable attacker. */
static int capture_score(const Position *position, Step step) {
  const Board *board = board_of(position);
  int gain = 64 * tavreli_stake(board, step.to, board->height[step.to]) -
             tavreli_stake(board, step.from, step.count);
  return gain + (wins_exchange(position, step) ? WINNING_CAPTURE : -KILLER);
}

static int16_t *history_of(const Search *search, Step step) {
  return &state_of(search)->history[search->position.turn.side == WHITE][step.from][step.to];
}

/* The top piece alone and the whole tower are the usual parts to move. */
static bool is_middle_split(const Board *board, Step step) {
  return step.count > 1 && step.count < board->height[step.from];
}

void tavreli_order_steps(const Search *search, Picker *picker, Step best, int ply) {
  const Position *position = &search->position;
  const Step *killers = state_of(search)->killers[ply];
  picker->size = tavreli_steps(position, picker->steps);
  picker->next = 0;
  for (int i = 0; i < picker->size; i++) {
    Step step = picker->steps[i];
    picker->scores[i] =
        step_equal_but_for_faces(step, best)         ? 2 * WINNING_CAPTURE
        : lands_on_enemy(position, step)             ? capture_score(position, step)
        : step_equal_but_for_faces(step, killers[0]) ? KILLER + 1
        : step_equal_but_for_faces(step, killers[1])
            ? KILLER
            : *history_of(search, step) - MIDDLE_SPLIT * is_middle_split(board_of(position), step);
  }
}

void tavreli_order_captures(const Search *search, Picker *picker) {
  const Position *position = &search->position;
  int size = tavreli_captures(position, picker->steps);
  picker->size = picker->next = 0;
  for (int i = 0; i < size; i++) {
    Step step = picker->steps[picker->size] = picker->steps[i];
    if (is_middle_split(board_of(position), step)) continue;
    picker->scores[picker->size] = capture_score(position, step);
    picker->size += picker->scores[picker->size] > 0;
  }
}

/* The history heuristic. The nearer a value is to its bound, the less it moves. */
static void adjust(int16_t *history, int bonus) {
  *history = (int16_t)(*history + bonus - *history * abs(bonus) / MAX_HISTORY);
}

void tavreli_reward_step(Search *search, const Picker *picker, int depth, int ply) {
  Step step = picker->steps[picker->next - 1], *killers = state_of(search)->killers[ply];
  if (lands_on_enemy(&search->position, step)) return;
  if (!step_equal_but_for_faces(step, killers[0])) killers[1] = killers[0];
  killers[0] = step;
  int bonus = depth < 8 ? 32 * depth * depth : 2048;
  for (int i = 0; i < picker->next - 1; i++)
    if (!lands_on_enemy(&search->position, picker->steps[i]))
      adjust(history_of(search, picker->steps[i]), -bonus / 4);
  adjust(history_of(search, step), bonus);
}
