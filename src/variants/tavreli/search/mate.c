/* Forced mates, by a full-width search that prunes only what cannot matter. A shortest mate repeats
   no position of its own line, so only the game's history can draw it. */
#include "variants/tavreli/search/mate.h"

#include "stolb/base/table.h"
#include "stolb/variants/move.h"
#include "variants/tavreli/make.h"
#include "variants/tavreli/search/evaluate.h"
#include "variants/tavreli/search/state.h"

typedef struct MateSearch {
  Search *search;
  Colour attacker;
  Step killers[MAX_DEPTH + 1]; /* by plies left: the step that last settled a node */
  Table *table;                /* may be NULL */
} MateSearch;

bool tavreli_may_check(const Position *position, Step step) {
  const Board *board = board_of(position);
  Square king = board_king(board, opponent(position->turn.side));
  Man moved = board_top(board, step.from), heir = board_heir(board, step.from, step.count);
  if (second_step(moved, step, board->passed).count) return true;
  Bitboard occupied = board_occupied(board) ^ (Bitboard)(heir == NO_MAN) << step.from;
  if (bits_have(man_attacks(man_on_top(moved, step.to), step.to, occupied), king)) return true;
  /* The rest of the tower may attack, or a slider behind it. */
  if (heir != NO_MAN)
    return man_colour(heir) == position->turn.side &&
           bits_have(man_attacks(heir, step.from, occupied), king);
  return squares_beyond(king, step.from) & board->owned[position->turn.side] &
         (board_straight(board) | board_oblique(board));
}

static bool mates_within(MateSearch *mate, int plies);

static bool mates_after(MateSearch *mate, Step step, int plies) {
  Undo undo;
  tavreli_make(&mate->search->position, step, &undo);
  bool mates = mates_within(mate, plies - 1);
  tavreli_unmake(&mate->search->position, step, &undo);
  return mates;
}

/* The attacker needs one step that mates, and the defender one that does not. */
static bool try_steps(MateSearch *mate, int plies) {
  const Position *position = &mate->search->position;
  bool attacking = position->turn.side == mate->attacker;
  Step steps[MAX_STEPS], *killer = &mate->killers[plies];
  int size = tavreli_steps(position, steps);
  for (int i = 0; i < size; i++)
    if (step_equal_but_for_faces(steps[i], *killer)) steps[i] = steps[0], steps[0] = *killer;
  /* Checks and captures come first. The attacker's last move must be a check. */
  for (int round = 0; round < (attacking && plies <= 2 ? 1 : 2); round++)
    for (int i = 0; i < size && !mate->search->stopped; i++) {
      bool forcing =
          attacking ? tavreli_may_check(position, steps[i])
                    : i == 0 || bits_have(board_of(position)->owned[mate->attacker], steps[i].to);
      if (forcing == round || mates_after(mate, steps[i], plies) != attacking) continue;
      *killer = steps[i];
      return attacking;
    }
  return !attacking && size > 0;
}

static bool mates_within(MateSearch *mate, int plies) {
  const Position *position = &mate->search->position;
  bool defending = position->turn.side != mate->attacker;
  search_count_node(mate->search);
  if (defending && tavreli_in_check(position) && !tavreli_can_move(position)) return true;
  if (plies <= defending || times_in_history(mate->search, tavreli_hash(position)) >= 2)
    return false;
  if (!mate->table || plies < 3) return try_steps(mate, plies);
  Key key = tavreli_key(position, key_with((Key){0}, (uint64_t)plies), false);
  Count mates;
  if (!table_find(mate->table, key, &mates))
    table_store(mate->table, key, mates = try_steps(mate, plies));
  return mates;
}

static int shortest_mate(MateSearch *mate, int most) {
  for (int plies = mate->search->position.turn.side == mate->attacker; plies <= most; plies += 2)
    if (mates_within(mate, plies)) return mate->search->stopped ? -1 : plies;
  return -1;
}

/* The quickest attack against the longest defence: each step leaves a mate just one ply shorter. */
static void add_line(MateSearch *mate, int plies) {
  Search *search = mate->search;
  Step steps[MAX_STEPS];
  for (int i = plies > 0 ? tavreli_steps(&search->position, steps) : 0; i-- > 0;) {
    Undo undo;
    tavreli_make(&search->position, steps[i], &undo);
    bool is_next =
        shortest_mate(mate, plies - 1) == plies - 1 && search->line.size < MAX_LINE_MOVES;
    if (is_next) {
      search->line.moves[search->line.size++] = (Move){steps[i]};
      add_line(mate, plies - 1);
    }
    tavreli_unmake(&search->position, steps[i], &undo);
    if (is_next) return;
  }
}

int tavreli_mate_distance(Search *search, Colour attacker, int most) {
  MateSearch mate = {search, attacker};
  int plies = shortest_mate(&mate, most);
  if (plies > 0) add_line(&mate, plies);
  return plies;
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
  MateSearch mate = {&root.search, side, .table = table_new(TABLE_MEGABYTES, error)};
  *odds = (Odds){mate.table && shortest_mate(&mate, depth) >= 0, 1, true};
  table_free(mate.table);
  return mate.table && !root.search.stopped;
}
