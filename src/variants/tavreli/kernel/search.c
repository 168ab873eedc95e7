/* Alpha-beta for Tavreli: a fail-soft principal variation search, with the usual selective pruning
   under its usual names.

   A mate that it scores is real, as no defence is pruned while all those tried are mated. It may
   not be the shortest, which only search/mate.c can tell. The table cuts no principal node short,
   so the line of a mate ends in the mate. */
#include "variants/tavreli/search/selection.h"

/* So many of the steps that were tried before a cutoff get a malus in their histories. */
enum { MOST_PENALISED = 48 };
/* A step that another thread is searching is deferred, unless that search is too shallow to last.
 */
enum { MOST_DEFERRED = 8, SHARED_DEPTH = 2 };

static int quiesce(Search *search, int alpha, int beta, int depth, int ply);

/* Tries every step in check, and otherwise the captures that win, and at first the safe checks. */
static int quiesce_steps(Search *search, Node *node, int best, Step *best_step) {
  const Position *position = &search->position;
  bool tries_first =
      node->in_check ||
      bits_have(board_of(position)->owned[opponent(position->turn.side)], best_step->to);
  Picker picker;
  picker_open(&picker, search, node->ply, tries_first ? *best_step : (Step){0},
              node->in_check                     ? WANT_ALL
              : node->depth > -QUIESCENCE_CHECKS ? WANT_FORCING
                                                 : WANT_GOOD_CAPTURES);
  for (Step step; best < node->beta && !search->stopped && picker_next(&picker, &step);) {
    node->alpha = max(node->alpha, best);
    if (!node->in_check && is_pruned_in_quiescence(&picker, node, step)) continue;
    MadeStep made;
    make(search, node, step, &made);
    int score = -quiesce(search, -node->beta, -node->alpha, node->depth - 1, node->ply + 1);
    unmake(search, &made);
    if (node->in_check && score > -LEAST_MATE) picker.wanted = WANT_GOOD_CAPTURES;
    best = max(best, score);
    if (score <= node->alpha) continue;
    *best_step = step;
    if (node->principal) extend_line(&node->frame->line, (Move){step}, &node->frame[1].line);
  }
  return best;
}

/* Quiescence search. Its depth counts down from 0. */
static int quiesce(Search *search, int alpha, int beta, int depth, int ply) {
  Node node = {alpha, beta, depth, ply};
  int best;
  if (enter_node(search, &node, &best)) return best;
  search->met_horizon = true;
  bool is_last = depth <= -QUIESCENCE_PLIES || search->overdue;
  if (is_last && (!node.in_check || tavreli_can_move(&search->position)))
    return node.in_check ? evaluate(search) : best;
  /* Standing pat is no choice in check. */
  best = node.in_check ? ply - MATE : estimate(&node);
  Step step = transposition_step(node.entry);
  if (best < beta) best = quiesce_steps(search, &node, best, &step);
  store(search, &node, step, best, best >= beta ? BOUND_LOWER : BOUND_UPPER);
  return best;
}

static int search_node(Search *search, int alpha, int beta, int depth, int ply, bool expects_cut);

/* The score of the step that was just made from the node. */
static int search_child(Search *search, const Node *node, int alpha, int beta, int depth,
                        bool expects_cut) {
  return depth > 0 ? -search_node(search, -beta, -alpha, depth, node->ply + 1, expects_cut)
                   : -quiesce(search, -beta, -alpha, 0, node->ply + 1);
}

/* If passing still leaves the other side short, so will a real move. With every piece still on the
   board, zugzwang is rare. */
static bool null_move_cuts(Search *search, const Node *node, int *score) {
  Position *position = &search->position;
  const Board *board = board_of(position);
  Frame *frame = node->frame;
  Bitboard own = board->owned[position->turn.side];
  if (node->depth < NULL_MOVE_DEPTH || *score < node->beta || !frame[-1].key ||
      !(own & ~board->tops[PAWN] & ~board->tops[KING]) || board->passed != NO_SQUARE)
    return false;
  int reduction =
      NULL_MOVE_REDUCTION + node->depth / 4 + min((*score - node->beta) / NULL_MOVE_LEAD, 3);
  Turn turn = position->turn;
  uint64_t key = frame->key;
  position->turn = (Turn){turn.counter + 1, .side = (uint8_t)opponent(turn.side)};
  frame->key = 0;
  frame->continuations = state_of(search)->continuations[NO_KIND][0];
  frame[1].key = tavreli_hash(position);
  search_count_node(search);
  *score = search_child(search, node, node->beta - 1, node->beta, node->depth - reduction, false);
  frame->key = key;
  position->turn = turn;
  if (*score >= LEAST_MATE) *score = node->beta;
  return *score >= node->beta;
}

/* Reverse futility pruning, and then null-move pruning. */
static bool cuts_without_a_step(Search *search, const Node *node, int *score) {
  if (node->principal || node->in_check || is_mate(node->beta) ||
      !step_is_pass(node->frame->excluded))
    return false;
  *score = estimate(node);
  int margin = REVERSE_FUTILITY_MARGIN * node->depth - REVERSE_FUTILITY_IMPROVING * node->improving;
  if (node->depth > REVERSE_FUTILITY_DEPTH || *score - margin < node->beta)
    return null_move_cuts(search, node, score);
  *score = (*score + node->beta) / 2;
  return search->met_horizon = true;
}

/* The table's step is singular if no other comes near its score at half the depth. */
static int search_without(Search *search, const Node *node, Step step, int beta) {
  node->frame->excluded = step;
  int score =
      search_node(search, beta - 1, beta, (node->depth - 1) / 2, node->ply, node->expects_cut);
  node->frame->excluded = (Step){0};
  return score;
}

/* Singular extensions and check extensions. */
static int extension(Search *search, const Picker *picker, const Node *node,
                     const Candidate *candidate) {
  if (node->ply >= 2 * state_of(search)->root_depth) return 0;
  Transposition entry = node->entry;
  if (picker->stage == STAGE_LIST_CAPTURES && node->depth >= SINGULAR_DEPTH &&
      step_is_pass(node->frame->excluded) && entry.bound & BOUND_LOWER &&
      entry.depth >= node->depth - 3 && !is_mate(entry.score)) {
    int beta = entry.score - SINGULAR_MARGIN * node->depth;
    return search_without(search, node, candidate->step, beta) < beta ? 1
           : entry.score >= node->beta                                ? -1
                                                                      : 0;
  }
  return candidate->may_check && picker_exchange_gains(picker, candidate->step, 0);
}

static uint64_t step_key(const Node *node, Step step) {
  return node->key + bits_mix((uint64_t)step.from << 16 | (uint64_t)step.to << 8 | step.count);
}

/* Every step but the first is tried with a null window, and if it is reduced, less deep. */
static int search_step(Search *search, const Node *node, Step step, bool is_first, int depth,
                       int reduced) {
  int alpha = node->alpha, score = alpha + 1, shallow = max(depth - reduced, 1);
  bool is_shared = !is_first && node->depth >= SHARED_DEPTH;
  if (is_shared) transpositions_set_busy(&search->table, step_key(node, step), true);
  MadeStep made;
  make(search, node, step, &made);
  if (shallow < depth) score = search_child(search, node, alpha, alpha + 1, shallow, true);
  if (score > alpha && !(is_first && node->principal))
    score = search_child(search, node, alpha, alpha + 1, depth, !node->expects_cut);
  if (is_shared) transpositions_set_busy(&search->table, step_key(node, step), false);
  if (score > alpha && node->principal && (is_first || score < node->beta))
    score = search_child(search, node, alpha, node->beta, depth, false);
  unmake(search, &made);
  return score;
}

/* The last of the steps caused a cutoff, and the others did not. */
static void reward_cutoff(const Picker *picker, const Node *node, const Step *steps, int size) {
  Step step = steps[size - 1], *killers = node->frame->killers;
  bool captures = picker_captures(picker, step);
  int depth = min(node->depth, 8);
  if (!captures && !step_equal_but_for_faces(step, killers[0]))
    killers[1] = killers[0], killers[0] = step;
  picker_reward(picker, step, HISTORY_BONUS * depth);
  for (int i = 0; i < size - 1; i++)
    if (!captures || picker_captures(picker, steps[i]))
      picker_reward(picker, steps[i], -HISTORY_MALUS * depth);
}

/* The steps of a node that are worth a search, in order. */
typedef struct StepQueue {
  Picker picker;
  int number, deferred, resumed;
  Candidate later[MOST_DEFERRED];
} StepQueue;

/* `best` is the node's score so far. */
static bool queue_next(Search *search, StepQueue *queue, const Node *node, int best,
                       Candidate *next) {
  Picker *picker = &queue->picker;
  bool is_selective = node->ply >= search->full_plies;
  for (Step step; picker_next(picker, &step);) {
    if (step_equal_but_for_faces(step, node->frame->excluded)) continue;
    *next = (Candidate){step, ++queue->number, picker_captures(picker, step),
                        picker_may_check(picker, step), picker_history(picker, step)};
    if (is_selective && best > -LEAST_MATE && !node->in_check) {
      if (picker->wanted == WANT_ALL && quiets_are_futile(node, next->number))
        picker->wanted = WANT_FORCING;
      if (is_pruned(picker, node, next)) {
        search->met_horizon = true;
        continue;
      }
    }
    next->depth = node->depth - 1 + extension(search, picker, node, next);
    next->reduced = is_selective ? reduction(picker, node, next) : 0;
    if (best == -NO_SCORE || node->depth < SHARED_DEPTH || queue->deferred == MOST_DEFERRED ||
        !transpositions_is_busy(&search->table, step_key(node, step)))
      return true;
    queue->later[queue->deferred++] = *next;
  }
  if (queue->resumed == queue->deferred) return false;
  *next = queue->later[queue->resumed++];
  return true;
}

/* `best_step` comes in as the table's, and goes out as the one that raised alpha, if any did. */
static int search_steps(Search *search, Node *node, Step *best_step) {
  StepQueue queue;
  queue.number = queue.deferred = queue.resumed = 0;
  if (!picker_open(&queue.picker, search, node->ply, *best_step, WANT_ALL))
    return node->in_check ? node->ply - MATE : 0;
  Step tried[MOST_PENALISED];
  int best = -NO_SCORE, size = 0;
  for (Candidate next; best < node->beta && queue_next(search, &queue, node, best, &next);) {
    int score = search_step(search, node, next.step, best == -NO_SCORE, next.depth, next.reduced);
    if (search->stopped) return 0;
    size = min(size + 1, MOST_PENALISED);
    tried[size - 1] = next.step;
    best = max(best, score);
    if (score <= node->alpha) continue;
    node->alpha = score;
    *best_step = next.step;
    if (node->principal) extend_line(&node->frame->line, (Move){next.step}, &node->frame[1].line);
  }
  if (best >= node->beta) reward_cutoff(&queue.picker, node, tried, size);
  return size ? best : node->alpha;
}

static int search_node(Search *search, int alpha, int beta, int depth, int ply, bool expects_cut) {
  Node node = {alpha, beta, depth, ply, expects_cut};
  int best;
  if (enter_node(search, &node, &best)) return best;
  Frame *frame = node.frame;
  frame[1].killers[0] = frame[1].killers[1] = (Step){0};
  node.improving = !node.in_check && (frame[-2].static_score == NO_SCORE ||
                                      frame->static_score > frame[-2].static_score);
  if (cuts_without_a_step(search, &node, &best)) return best;
  Step step = transposition_step(node.entry);
  /* Internal iterative reduction. */
  node.depth -= depth >= INTERNAL_REDUCTION_DEPTH && step_is_pass(step) && !node.principal;
  uint64_t repetitions = state_of(search)->repetitions;
  best = search_steps(search, &node, &step);
  Bound bound = best >= beta ? BOUND_LOWER : best > alpha ? BOUND_EXACT : BOUND_UPPER;
  /* A draw by repetition holds only for the line that led here. */
  if (best == 0 && state_of(search)->repetitions != repetitions) bound = BOUND_NONE;
  if (step_is_pass(frame->excluded)) store(search, &node, step, best, bound);
  return best;
}

static int score_of(double value) {
  int plies = plies_to_end(value);
  return !plies ? tavreli_score_of(value) : value > 0 ? MATE - plies : plies - MATE;
}

static int with_bonus(int score, int bonus) { return is_mate(score) ? score : score + bonus; }

/* One pass over the root moves. A move that raises alpha goes to the front, with its line. */
static int search_root(Search *search, Node *root, RootMove *moves, size_t size, bool *chosen) {
  int best = -NO_SCORE;
  for (size_t i = 0; i < size && best < root->beta; i++) {
    if (i > 0 && i + 1 < size &&
        transpositions_is_busy(&search->table, step_key(root, moves[i].move.step))) {
      RootMove busy = moves[i];
      moves[i] = moves[i + 1];
      moves[i + 1] = busy;
    }
    RootMove move = moves[i];
    int bonus = (int)(4 * SCORE_SCALE * move.bonus);
    Node node = *root;
    node.alpha = with_bonus(max(root->alpha, best), -bonus);
    node.beta = with_bonus(root->beta, -bonus);
    int reduced =
        i < 3 || search->full_plies
            ? 0
            : (base_reduction(root->depth, (int)i) - REDUCTION_PRINCIPAL - REDUCTION_ROOT) / 256;
    uint64_t before = search->nodes;
    int score = search_step(search, &node, move.move.step, i == 0, root->depth - 1, reduced);
    if (search->stopped) break;
    moves[i].nodes = move.nodes = search->nodes - before;
    best = max(best, with_bonus(score, bonus));
    if (score <= node.alpha) continue;
    move.value = is_mate(score) ? mate_value(score) : tavreli_chance_of(score);
    memmove(moves + 1, moves, i * sizeof *moves);
    moves[0] = move;
    extend_line(&search->line, move.move, &root->frame[1].line);
    *chosen = true;
  }
  return best;
}

/* Aspiration windows: the score is likely near the last iteration's. */
static bool choose(Search *search, RootMove *moves, size_t size, int depth) {
  Node root = {-NO_SCORE, NO_SCORE, depth, .principal = true, .frame = frame_at(search, 0)};
  state_of(search)->root_depth = depth;
  root.frame->static_score = tavreli_in_check(&search->position) ? NO_SCORE : evaluate(search);
  int score = score_of(moves[0].value), window = ASPIRATION_WINDOW + abs(score) / 16;
  if (depth > 3 && !is_mate(score)) root.alpha = score - window, root.beta = score + window;
  for (bool chosen = false;; window *= 2) {
    score = search_root(search, &root, moves, size, &chosen);
    if (search->stopped || (score > root.alpha && score < root.beta)) return chosen;
    if (score <= root.alpha)
      root.alpha = score - window > -MAX_EVALUATION ? score - window : -NO_SCORE;
    else
      root.beta = score + window < MAX_EVALUATION ? score + window : NO_SCORE;
  }
}

const AlphaBeta FOR_THIS_KERNEL(tavreli_alpha_beta) = {choose};
