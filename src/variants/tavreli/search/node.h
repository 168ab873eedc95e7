/* What every node of the search does: evaluating, making a step, and using the table. */
#pragma once

#include "variants/tavreli/make.h"
#include "variants/tavreli/search/state.h"
#include "variants/tavreli/search/terms.h"

/* A side with more towers is not looked at for a stalemate before it is evaluated. */
enum { STALEMATE_TOWERS = 4 };

typedef struct Node {
  int alpha, beta, depth, ply;
  bool expects_cut;
  /* The node fills in the rest. */
  bool principal, in_check, improving;
  Frame *frame;
  uint64_t key;
  Transposition entry; /* with its score counted from the root */
} Node;

/* The host is asked only about games that are on. */
static inline int host_score(Search *search) {
  const Position *position = &search->position;
  if (!tavreli_has_moves(position)) return 0;
  double chances[COLOURS] = {0};
  search_ask_host(search, position, chances);
  int score = tavreli_score_of(team_chance(chances, search->team));
  return bits_have(search->team, position->turn.side) ? score : -score;
}

static inline bool has_bare_side(const Board *board) {
  return !bits_several(board->owned[WHITE]) || !bits_several(board->owned[BLACK]);
}

/* A net tells won positions apart too little to find the way to a distant mate. */
static inline int evaluate(Search *search) {
  const Position *position = &search->position;
  NetState *net = &state_of(search)->net;
  if (search->evaluation.evaluate) return host_score(search);
  if (!net->net) return tavreli_adjusted(position, static_score(position));
  int score;
  if (net->net->stands_alone && has_bare_side(board_of(position)) &&
      tavreli_scores_bare_volkhv(position, &score))
    return tavreli_adjusted(position, score);
  float strengths[COLOURS];
  net->encoder->strengths(net, position, strengths);
  return tavreli_adjusted(
      position,
      score_clamped((int)(SCORE_SCALE * (strengths[0] - strengths[seat_of(BLACK, WHITE)]))));
}

/* Under a limit, a position is worth another score at each turn. */
static inline uint64_t table_key(const Position *position, uint64_t hash) {
  return hash + (position->rules.limit ? bits_mix(position->turn.counter) : 0);
}

/* A step that is on the board. */
typedef struct MadeStep {
  Step step;
  Bitboard changed;
  Undo undo;
} MadeStep;

static inline void make(Search *search, const Node *node, Step step, MadeStep *made) {
  SearchState *state = state_of(search);
  Position *position = &search->position;
  node->frame->continuations =
      state->continuations[man_kind(board_top(board_of(position), step.from))][step.to];
  made->step = step;
  made->changed = tavreli_make(position, step, &made->undo);
  node->frame[1].key = tavreli_hash(position);
  __builtin_prefetch(transposition_slot(&search->table, table_key(position, node->frame[1].key)));
  net_state_touch(&state->net, made->changed);
  search_count_node(search);
}

static inline void unmake(Search *search, const MadeStep *made) {
  tavreli_unmake(&search->position, made->step, &made->undo);
  net_state_touch(&state_of(search)->net, made->changed);
}

/* A position that the line itself has repeated can be repeated again, so that is a draw already. */
static inline bool is_repetition(const Search *search, int ply) {
  const Frame *root = frame_at(search, 0);
  uint64_t key = root[ply].key;
  int earlier = ply;
  while (--earlier > 0 && root[earlier].key)
    if (root[earlier].key == key) return true;
  return earlier == 0 && (root->key == key) + search_times_played(search, key) >= 2;
}

static inline bool bounds_towards(Transposition entry, int score) {
  return entry.bound & (entry.score >= score ? BOUND_LOWER : BOUND_UPPER);
}

/* Fills in the node, and returns whether its score is known without a search. */
ALWAYS_INLINE bool enter_node(Search *search, Node *node, int *score) {
  const Position *position = &search->position;
  Frame *frame = node->frame = frame_at(search, node->ply);
  frame->line.size = 0;
  node->principal = node->beta - node->alpha > 1;
  node->in_check = tavreli_in_check(position);
  *score = 0;
  if (is_repetition(search, node->ply)) return state_of(search)->repetitions++, true;
  bool at_limit = position_at_limit(position, 0),
       is_bare = bits_count(board_of(position)->owned[position->turn.side]) <= STALEMATE_TOWERS;
  if ((at_limit || is_bare) && !tavreli_can_move(position))
    return *score = node->in_check ? node->ply - MATE : 0, true;
  if (at_limit) return true;
  /* Mate distance pruning. */
  if (MATE - node->ply <= node->alpha) return *score = MATE - node->ply, true;
  if (node->ply - MATE >= node->beta) return *score = node->ply - MATE, true;

  node->key = table_key(position, frame->key);
  bool found = transposition_find(&search->table, node->key, &node->entry);
  *score = node->entry.score = (int16_t)shift_mate(node->entry.score, -node->ply);
  if (!node->principal && step_is_pass(frame->excluded) && node->entry.depth >= node->depth &&
      bounds_towards(node->entry, node->beta))
    return search->met_horizon = true;
  frame->static_score = node->in_check ? NO_SCORE
                        : found        ? node->entry.static_score
                                       : evaluate(search);
  *score = node->in_check ? 0 : frame->static_score;
  return node->ply >= DEEPEST_PLY;
}

/* An earlier search's bound says more than the evaluation. */
static inline int estimate(const Node *node) {
  int score = node->frame->static_score;
  return !is_mate(node->entry.score) && bounds_towards(node->entry, score) ? node->entry.score
                                                                           : score;
}

static inline void store(Search *search, const Node *node, Step step, int score, Bound bound) {
  if (search->stopped) return;
  transposition_store(&search->table, node->key,
                      (Transposition){(int16_t)shift_mate(score, node->ply),
                                      (int16_t)node->frame->static_score, step.from & 63U,
                                      step.to & 63U, step.count & 63U,
                                      (unsigned)max(node->depth, 0) & 127U, bound & 3U});
}
