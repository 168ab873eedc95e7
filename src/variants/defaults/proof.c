/* Forced wins without dice, by a full-width search. */
#include "stolb/variants/defaults.h"
#include "stolb/variants/move.h"

static bool wins_within(Search *search, ColourSet attackers, int plies);

static bool wins_after(Search *search, ColourSet attackers, Move move, int plies) {
  Undo undo;
  position_make(&search->position, move, &undo);
  bool wins = wins_within(search, attackers, plies);
  position_unmake(&search->position, move.step, &undo);
  return wins;
}

/* An attacker needs one move that wins, and a defender one that does not. A shortest win repeats no
   position of its own line, so only the game's history can draw it. */
static bool wins_within(Search *search, ColourSet attackers, int plies) {
  const Position *position = &search->position;
  const Variant *variant = variant_of(position);
  search_count_node(search);
  if (!position_has_moves(position)) return position_outcome(position).winners == attackers;
  if (plies <= 0 || search->stopped ||
      (variant->repetition_key &&
       search_times_played(search, variant->repetition_key(position)) >= 2))
    return false;
  Key key = variant->key(position, key_with((Key){0}, (uint64_t)plies), false);
  Count known;
  if (search->proofs && table_find(search->proofs, key, &known)) return known;
  Move moves[MAX_STEPS];
  bool attacking = bits_have(attackers, position->turn.side), wins = !attacking;
  for (int i = position_roll_moves(position, 0, moves); i-- > 0 && wins != attacking;)
    wins = wins_after(search, attackers, moves[i], plies - 1);
  if (search->proofs && !search->stopped) table_store(search->proofs, key, wins);
  return wins;
}

/* The line goes on with the quickest attack against the longest defence. */
static void extend_line(Search *search, ColourSet attackers, Move move, int plies) {
  Position *position = &search->position;
  Undo undo;
  search->line.moves[search->line.size++] = move;
  position_make(position, move, &undo);
  while (plies > 0 && wins_within(search, attackers, plies - 1)) plies--;
  bool attacking = bits_have(attackers, position->turn.side);
  Move moves[MAX_STEPS];
  int left =
      plies > 0 && search->line.size < MAX_LINE_MOVES ? position_roll_moves(position, 0, moves) : 0;
  while (left > 0 &&
         (attacking ? !wins_after(search, attackers, moves[left - 1], plies - 1)
                    : plies > 1 && wins_after(search, attackers, moves[left - 1], plies - 2)))
    left--;
  if (left > 0) extend_line(search, attackers, moves[left - 1], plies - 1);
  position_unmake(position, move.step, &undo);
}

bool default_proves(Search *search, Move move, int plies) {
  const Position *position = &search->position;
  ColourSet team = position_team(position, position->turn.side);
  ColourSet attackers = plies % 2 ? team : position->players & ~team;
  search->line.size = 0;
  if (!wins_after(search, attackers, move, plies - 1)) return false;
  extend_line(search, attackers, move, plies - 1);
  return !search->stopped;
}
