#include "stolb/position.h"

#include <string.h>

void position_start(Position *position, const Rules *rules) {
  position->rules = *rules;
  board_unpack(&position->board, &rules->start);
  position->players = board_players(&position->board);
  position->turn = (Turn){.side = WHITE};
  if (!position->board.owned[WHITE])
    position->turn.side = (uint8_t)position_next_side(position, WHITE);
}

static bool check_roll(const Rules *rules, Roll roll, bool may_be_partial, Error *error) {
  FaceSet foreign = roll_faces(roll) & ~rules_faces(rules);
  if (foreign)
    return fail(error, ERROR_ILLEGAL, "the roll has a %c, which is not on the die",
                FACE_LETTERS[bits_first(foreign)]);
  int size = roll_size(roll);
  if (size > rules->dice || (size > 0 && size < rules->dice && !may_be_partial))
    return fail(error, ERROR_ILLEGAL, "the roll has %d face%s, and the rules have dice=%d", size,
                size == 1 ? "" : "s", rules->dice);
  return true;
}

bool position_settle(Position *position, Error *error) {
  const Board *board = &position->board;
  int checkers = board_checkers(board);
  if (checkers > MAX_CHECKERS)
    return fail(error, ERROR_LIMIT, "%d checkers: a board holds at most %d", checkers,
                MAX_CHECKERS);
  if (!rules_check_board(&position->rules, board, error)) return false;
  if (!check_roll(&position->rules, position->turn.roll, position->rules.play_all, error))
    return false;
  position->players = board_players(board);
  if (!board->owned[position->turn.side])
    position->turn.side = (uint8_t)position_next_side(position, position->turn.side);
  return true;
}

bool position_throw(Position *position, Roll roll, Error *error) {
  if (position->turn.roll)
    return roll == position->turn.roll ||
           fail(error, ERROR_ILLEGAL, "the dice are thrown already, and show another roll");
  if (!check_roll(&position->rules, roll, false, error)) return false;
  position->turn.roll = roll;
  return true;
}

bool position_equal(const Position *a, const Position *b) {
  PackedBoard first = board_pack(&a->board), second = board_pack(&b->board);
  return memcmp(&first, &second, sizeof first) == 0 && rules_equal(&a->rules, &b->rules) &&
         a->turn.side == b->turn.side && a->turn.roll == b->turn.roll &&
         a->turn.counter == b->turn.counter;
}

int position_rolls(const Position *position, Chance rolls[MAX_ROLLS]) {
  if (!position->turn.roll) return rules_rolls(&position->rules, rolls);
  rolls[0] = (Chance){position->turn.roll, rules_throws(&position->rules)};
  return 1;
}

int position_score(const Position *position, int colour) {
  const Board *board = &position->board;
  int score = bits_count(board->owned[colour]);
  if (position->rules.score == SCORE_TOWERS) return score;
  FOR_EACH_BIT (square, board->owned[colour] & board->tall) {
    Tower tower = board_tower(board, square);
    bool held = position->rules.score == SCORE_HELD;
    score += (held ? tower.height - tower_prisoners(tower) : tower_free(tower)) - 1;
  }
  return score;
}

ColourSet position_leaders(const Position *position) {
  ColourSet leaders = 0;
  int best = 0;
  FOR_EACH_BIT (colour, position->players) {
    int score = position_score(position, colour);
    if (score < best) continue;
    leaders = (score > best ? 0 : leaders) | 1U << colour;
    best = score;
  }
  return leaders;
}

Outcome position_outcome(const Position *position) {
  const Board *board = &position->board;
  Ending ending = position_ending(position);
  switch (ending) {
  case ENDING_CAPTURE: return (Outcome){ending, 1U << position->turn.side};
  case ENDING_CITADEL:
    return (Outcome){ending, 1U << tower_owner(board_tower(board, bits_first(board->centre)))};
  case ENDING_LIMIT: return (Outcome){ending, position_leaders(position)};
  default: return (Outcome){ENDING_NONE, 0};
  }
}
