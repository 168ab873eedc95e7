/* Forced mates, by a full-width search that prunes only what cannot matter. A shortest mate repeats
   no position of its own line, so only the game's history can draw it. */
#include "variants/tavreli/make.h"
#include "variants/tavreli/search/checks.h"
#include "variants/tavreli/search/evaluate.h"

typedef struct MateSearch {
  Search *search;
  Colour attacker;
  uint64_t root;               /* its key, if it counts as played */
  Step killers[MAX_DEPTH + 1]; /* by plies left: the step that last settled a node */
} MateSearch;

/* Most checks leave the volkhv a square to step to. */
static bool is_mated(const Position *position) {
  const Board *board = board_of(position);
  Colour side = position->turn.side;
  Square king = board_king(board, side);
  Bitboard open = options_of(&position->rules)->stack ? EVERY_SQUARE : ~board->owned[side];
  FOR_EACH_BIT (flight, tavreli_masks[king].king & open)
    if (!board_attackers(board, opponent(side), flight, board_occupied(board) ^ square_bit(king)))
      return false;
  return tavreli_in_check(position) && !tavreli_can_move(position);
}

/* The last ply needs no hash. */
static bool step_mates(Search *search, Step step) {
  Position *position = &search->position;
  Colour side = position->turn.side;
  search_count_node(search);
  BoardUndo undo = board_make(board_of(position), options_of(&position->rules), side, step);
  position->turn.side = (uint8_t)opponent(side);
  bool mates = is_mated(position);
  position->turn.side = (uint8_t)side;
  board_unmake(board_of(position), step, &undo);
  return mates;
}

static bool mates_within(MateSearch *mate, int plies);

static bool mates_after(MateSearch *mate, Step step, int plies) {
  if (plies == 1) return step_mates(mate->search, step);
  Undo undo;
  tavreli_make(&mate->search->position, step, &undo);
  bool mates = mates_within(mate, plies - 1);
  tavreli_unmake(&mate->search->position, step, &undo);
  return mates;
}

enum { KILLER_ROUND, CHECK_ROUND, CAPTURE_ROUND, QUIET_ROUND };

/* The attacker needs one step that mates, and the defender one that does not. The attacker's last
   move must be a check. */
static bool try_steps(MateSearch *mate, int plies) {
  Mover mover = position_mover(&mate->search->position);
  Checks checks = checks_of(&mover);
  Lift lifts[MAX_LIFTS], *end = list_lifts(&mover, lifts);
  bool attacking = mover.side == mate->attacker, has_step = false;
  Step *killer = &mate->killers[plies];
  for (int round = plies == 1 ? CHECK_ROUND : KILLER_ROUND;
       round <= (plies == 1 ? CHECK_ROUND : QUIET_ROUND); round++)
    for (Lift *lift = lifts; lift < end && !mate->search->stopped; lift++) {
      bool has_killer = lift->from == killer->from && lift->count == killer->count;
      Bitboard targets =
          lift->targets & (round == KILLER_ROUND    ? (Bitboard)has_killer << killer->to
                           : round == CHECK_ROUND   ? checking_targets(&mover, &checks, lift)
                           : round == CAPTURE_ROUND ? mover.enemy
                                                    : EVERY_SQUARE);
      lift->targets ^= targets;
      FOR_EACH_BIT (to, targets) {
        Step step = lift_step(lift, to);
        has_step = true;
        if (mates_after(mate, step, plies) != attacking) continue;
        *killer = step;
        return attacking;
      }
    }
  return !attacking && (has_step || mover.checkers);
}

/* The plies are odd if the attacker is to move, and otherwise even. */
static bool mates_within(MateSearch *mate, int plies) {
  Search *search = mate->search;
  const Position *position = &search->position;
  search_count_node(search);
  if (plies == 0 || position_at_limit(position, 0))
    return position->turn.side != mate->attacker && is_mated(position);
  uint64_t hash = tavreli_hash(position);
  if (search_times_played(search, hash) + (hash == mate->root) >= 2) return false;
  if (!search->proofs || plies < 3) return try_steps(mate, plies);
  Key key = tavreli_key(position, key_with((Key){0}, (uint64_t)plies), false);
  Count mates;
  if (table_find(search->proofs, key, &mates)) return mates;
  mates = try_steps(mate, plies);
  if (!search->stopped) table_store(search->proofs, key, mates);
  return mates;
}

/* Adds the step to the line if the shortest mate after it takes just so many plies. The line goes
   on with the quickest attack against the longest defence. */
static bool add_to_line(MateSearch *mate, Step step, int plies, bool is_shortest) {
  Search *search = mate->search;
  Undo undo;
  tavreli_make(&search->position, step, &undo);
  bool defends = search->position.turn.side == mate->attacker;
  bool fits = defends && is_shortest ? plies < 2 || !mates_within(mate, plies - 2)
                                     : mates_within(mate, plies);
  if (fits && search->line.size < MAX_LINE_MOVES) {
    search->line.moves[search->line.size++] = (Move){step};
    Step steps[MAX_STEPS];
    int left = plies > 0 ? tavreli_steps(&search->position, steps) : 0;
    while (left > 0 && !add_to_line(mate, steps[left - 1], plies - 1, true)) left--;
  }
  tavreli_unmake(&search->position, step, &undo);
  return fits;
}

bool tavreli_proves(Search *search, Move move, int plies) {
  Colour side = search->position.turn.side;
  MateSearch mate = {search, plies % 2 ? side : opponent(side), tavreli_hash(&search->position)};
  search->line.size = 0;
  return add_to_line(&mate, move.step, plies - 1, false) && !search->stopped;
}

typedef struct OddsSearch {
  Search search;
  const Control *control;
} OddsSearch;

static void poll_odds(Search *search) {
  enum { NODES_BETWEEN_POLLS = 4096 };
  search->next_poll += NODES_BETWEEN_POLLS;
  search->stopped |= !control_proceed(((OddsSearch *)search)->control, 0, search->error);
}

bool tavreli_odds(const Position *position, Colour side, int depth, const Control *control,
                  Odds *odds, Error *error) {
  enum { TABLE_MEGABYTES = 64 };
  if (!position_check(position, error)) return false;
  OddsSearch root = {{*position, .poll = poll_odds, .error = error}, control};
  Table *table = root.search.proofs = table_new(TABLE_MEGABYTES, error);
  MateSearch mate = {&root.search, side};
  *odds = (Odds){0, 1, true};
  for (int plies = position->turn.side == side; table && plies <= depth && !odds->numerator;
       plies += 2)
    odds->numerator = mates_within(&mate, plies);
  table_free(table);
  return table && !root.search.stopped;
}
