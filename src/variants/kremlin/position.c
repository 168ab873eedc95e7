#include "variants/kremlin/position.h"

_Static_assert(sizeof(Board) <= sizeof((Position *)0)->board &&
                   sizeof(Options) <= sizeof((Rules *)0)->options,
               "the interface has room for them");

void kremlin_start(Position *position) {
  board_unpack(board_of(position), &options_of(&position->rules)->start);
  position->players = board_players(board_of(position));
  if (!board_of(position)->owned[WHITE]) position->turn.side = (uint8_t)next_side(position, WHITE);
}

static bool check_citadel(const Rules *rules, const Board *board, Error *error) {
  if (!options_of(rules)->citadel) return true;
  if (!board->centre)
    return fail(error, ERROR_ILLEGAL,
                "citadel=on needs an even number of files and of ranks, and the board is %dx%d",
                board->files, board->ranks);
  if (board->centre & ~board->open)
    return fail(error, ERROR_ILLEGAL, "citadel=on allows no wall on the four central squares");
  return true;
}

bool kremlin_settle(Position *position, Error *error) {
  const Board *board = board_of(position);
  int checkers = board_checkers(board);
  if (checkers > MAX_CHECKERS)
    return fail(error, ERROR_LIMIT, "%d checkers: a board holds at most %d", checkers,
                MAX_CHECKERS);
  if (!check_citadel(&position->rules, board, error)) return false;
  position->players = board_players(board);
  if (!board->owned[position->turn.side])
    position->turn.side = (uint8_t)next_side(position, position->turn.side);
  return true;
}

int kremlin_score(const Position *position, Colour colour) {
  const Board *board = board_of(position);
  int score = bits_count(board->owned[colour]);
  if (options_of(&position->rules)->score == SCORE_TOWERS) return score;
  FOR_EACH_BIT (square, board->owned[colour] & board->tall) {
    Tower tower = board_tower(board, square);
    bool held = options_of(&position->rules)->score == SCORE_HELD;
    score += (held ? tower.height - tower_prisoners(tower) : tower_free(tower)) - 1;
  }
  return score;
}

Outcome kremlin_outcome(const Position *position) {
  const Board *board = board_of(position);
  int ending = kremlin_ending(position);
  switch (ending) {
  case ENDING_CAPTURE: return (Outcome){ending, 1U << position->turn.side};
  case ENDING_CITADEL:
    return (Outcome){ending, 1U << tower_owner(board_tower(board, bits_first(board->centre)))};
  case ENDING_LIMIT: return (Outcome){ending, position_leaders(position)};
  default: return (Outcome){ENDING_NONE, 0};
  }
}
