/* Faults that no shallow count shows: a move leaves the right pieces on top, and the wrong ones
   under them. An engine that answers `d` is simply asked for its board. Any other generator is made
   to take the tower apart, and its moves then tell what it had there. */
#include "verify/boards.h"

#include <string.h>

#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"
#include "verify/diff.h"

/* The height of the tower that a move builds on another; 0 if it builds none. */
static int height_built(const Position *position, Move move) {
  StepFacts facts = move_facts(position, move);
  int covered = facts.piece ? position_pile(position, facts.to).height : 0;
  return covered ? covered + facts.count : 0;
}

/* The first of the moves that build the tallest tower outside those squares. */
static Move tallest_move(const Position *position, const MoveList *moves, const SquareSet *spared) {
  Move best = moves->items[0];
  int most = -1;
  FOR_EACH (move, moves) {
    int height = height_built(position, *move);
    if (height && set_has(spared, move_facts(position, *move).to)) height = -1;
    if (height > most) most = height, best = *move;
  }
  return best;
}

/* An engine need not count turns if no rule does. */
static bool is_same_position(Notation notation, const char *text, const Position *position) {
  Position shown;
  if (!position_parse(text, &position->rules, &shown, IGNORED)) return false;
  if (notation == NOTATION_CHESS || !position->rules.limit)
    shown.turn.counter = position->turn.counter;
  return strcmp(position_text_in(notation, &shown).text,
                position_text_in(notation, position).text) == 0;
}

static bool check_boards(const Generator *generator, const MoveList *moves, Fault *fault,
                         Error *error) {
  for (size_t i = 0; i < moves->size; i++) {
    MoveSpan move = {&moves->items[i], 1};
    Position after = position_after(fault->at, move);
    if (!generator_ask_board(generator, &fault->at, move, &fault->shown, error)) return false;
    if (is_same_position(generator_notation(generator), fault->shown.text, &after)) continue;
    fault->kind = FAULT_MAKE;
    fault->shows_board = true;
    fault->line[0] = moves->items[i];
    fault->line_length = fault->blamed_length = 1;
    break;
  }
  return true;
}

/* Takes the fewest pieces that it can off the tower, or else waits with a move that leaves it
   alone, and if possible all the others too. Returns whether there is such a move. */
static bool choose_digging(const Position *position, const MoveList *moves, Square site,
                           Move *chosen) {
  enum { WAITS = MAX_PIECES + 1, UNFIT = 2 * WAITS };
  int least = UNFIT;
  FOR_EACH (move, moves) {
    StepFacts facts = move_facts(position, *move);
    int cost = !facts.piece                 ? WAITS
               : facts.to == site           ? UNFIT
               : facts.from != site         ? WAITS + height_built(position, *move)
               : facts.count < facts.height ? facts.count
                                            : UNFIT;
    if (cost < least) least = cost, *chosen = *move;
  }
  return least < UNFIT;
}

/* The line ends in a wrong answer. At fault is the last move from whose position, written out, the
   rest of the line does so too. If the end is wrong even by itself, no move is. */
static bool blame(const Generator *generator, Diff *diff, Fault *fault, Error *error) {
  CLOSED_BY(diff_clear) Diff later = {0};
  for (int made = fault->line_length; made > 0; made--) {
    Position position = position_after(fault->at, (MoveSpan){fault->line, made});
    MoveSpan rest = {fault->line + made, fault->line_length - made};
    if (!diff_divide(generator, &position, rest, 1, &later, error)) return false;
    if (later.right) continue;
    if (rest.size) {
      fault->blamed_length = made + 1;
      break;
    }
    memcpy(fault->way + fault->way_length, fault->line, (size_t)made * sizeof(Move));
    fault->way_length += made;
    fault->at = position;
    fault->line_length = 0;
    fault->expected = later.expected;
    fault->counted = later.counted;
    return diff_conclude(&later, later.kind ? later.kind : FAULT_TOTAL, fault);
  }
  fault->blamed_length += !fault->blamed_length;
  fault->expected = diff->expected;
  fault->counted = diff->counted;
  return diff_conclude(diff, FAULT_MAKE, fault);
}

/* Builds a tower, and then takes it apart. A piece that is uncovered shows in the moves of its
   owner, so the generator is asked after each split, and again as the other players get their
   turns. */
static bool dig(const Generator *generator, Move first, Fault *fault, Error *error) {
  CLOSED_BY(diff_clear) Diff diff = {0};
  SCOPED MoveList moves = {0};
  Position position = fault->at;
  Square site = move_facts(&position, first).to;
  int players = bits_count(position.players), waits = 0;
  bool has_uncovered = false;
  for (Move move = first; fault->line_length < LONGEST_DIG;) {
    StepFacts facts = move_facts(&position, move);
    bool uncovers = facts.piece && facts.from == site;
    has_uncovered |= uncovers;
    waits = uncovers ? 0 : waits + 1;
    position_play(&position, fault->line[fault->line_length++] = move);
    if (has_uncovered && waits < players - 1) {
      if (!diff_divide(generator, &fault->at, fault_line(fault), 1, &diff, error)) return false;
      if (!diff.right) return blame(generator, &diff, fault, error);
    }
    if (!position_moves(&position, &moves, error)) return false;
    if (waits > players * MAX_DICE || !choose_digging(&position, &moves, site, &move)) break;
  }
  fault->line_length = 0;
  return true;
}

/* A dig takes many questions, so the first position gets two, and each later one gets one. */
static bool dig_up_tallest(const Generator *generator, const MoveList *moves, Fault *fault,
                           Error *error) {
  SquareSet dug = {0};
  for (int digs = fault->way_length ? 1 : 2; digs > 0 && !fault->kind; digs--) {
    Move move = tallest_move(&fault->at, moves, &dug);
    Square site = move_facts(&fault->at, move).to;
    if (!height_built(&fault->at, move) || set_has(&dug, site)) break;
    set_add(&dug, site);
    if (!dig(generator, move, fault, error)) return false;
  }
  return true;
}

/* It follows the line that builds the tallest towers, since a start has nothing buried. */
bool fault_find_in_boards(const Generator *generator, int plies, Fault *fault, Error *error) {
  SCOPED MoveList moves = {0};
  bool shows, is_chess = generator_notation(generator) == NOTATION_CHESS;
  if (!generator_shows_board(generator, &fault->at, &shows, error)) return false;
  for (fault->depth = 1; plies-- > 0 && (!is_chess || chess_has_position(&fault->at));) {
    if (!position_moves(&fault->at, &moves, error)) return false;
    if (!moves.size) break;
    if (!(shows ? check_boards : dig_up_tallest)(generator, &moves, fault, error)) return false;
    if (fault->kind) break;
    fault->way[fault->way_length] = tallest_move(&fault->at, &moves, &(SquareSet){0});
    position_play(&fault->at, fault->way[fault->way_length++]);
  }
  return true;
}
