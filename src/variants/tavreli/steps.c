/* Listing the legal moves, and telling what one does. */
#include "variants/tavreli/make.h"

static bool may_list(const Position *position) {
  return !board_of(position)->illegal && !position_at_limit(position, 0);
}

/* The order of the lifts, and so of the steps, defines shards. */
static int lifts_of(const Position *position, Lift lifts[MAX_LIFTS]) {
  Mover mover = position_mover(position);
  return (int)(list_lifts(&mover, lifts) - lifts);
}

int tavreli_steps(const Position *position, Step steps[MAX_STEPS]) {
  Lift lifts[MAX_LIFTS];
  int lift_count = may_list(position) ? lifts_of(position, lifts) : 0, size = 0;
  for (const Lift *lift = lifts; lift < lifts + lift_count; lift++)
    FOR_EACH_BIT (to, lift->targets) steps[size++] = lift_step(lift, to);
  return size;
}

/* Most positions are settled by a ratnik's step. */
bool tavreli_can_move(const Position *position) {
  Mover mover = position_mover(position);
  Bitboard pawns = mover.own & mover.board->tops[PAWN] & ~mover.pinned;
  if (single_steps(&mover, pawns) & mover.evasions) return true;
  Lift lifts[MAX_LIFTS];
  for (int i = lifts_of(position, lifts); i-- > 0;)
    if (lifts[i].targets) return true;
  return false;
}

bool tavreli_has_moves(const Position *position) {
  return may_list(position) && tavreli_can_move(position);
}

bool tavreli_allows(const Position *position, Move move) {
  Step step = move.step;
  if (move.roll || step.faces || step.to >= SQUARES || !may_list(position)) return false;
  Lift lifts[MAX_LIFTS];
  for (int i = lifts_of(position, lifts); i-- > 0;)
    if (lifts[i].from == step.from && lifts[i].count == step.count)
      return bits_have(lifts[i].targets, step.to);
  return false;
}

StepFacts tavreli_facts(const Position *position, Move move) {
  const Board *board = board_of(position);
  Step step = move.step;
  Man moved = board_top(board, step.from);
  Colour enemy = opponent(man_colour(moved));
  bool en_passant = is_en_passant(moved, step, board->passed);
  bool captures = en_passant || bits_have(board->owned[enemy], step.to);
  bool releases = man_colour(board_heir(board, step.from, step.count)) == enemy;
  const char *castling = step.to > step.from ? "0-0" : "0-0-0";
  return (StepFacts){.name = is_castling(moved, step) ? castling : NULL,
                     .piece = kind_name(man_kind(moved)),
                     .from = step.from,
                     .to = step.to,
                     .count = step.count,
                     .height = board->height[step.from],
                     .captured = (int8_t)(captures ? enemy : NOBODY),
                     .taken = (uint8_t)(en_passant ? en_passant_victim(step) : step.to),
                     .freed = (int8_t)(releases ? enemy : NOBODY)};
}
