/* Tavreli's Searcher. The search itself is kernel/search.c. */

#include "variants/tavreli/search/evaluate.h"
#include "variants/tavreli/search/state.h"

DECLARE_KERNELS(AlphaBeta, tavreli_alpha_beta);

/* The histories stay from the game's last search. */
static bool open_search(Search *search, Error *error) {
  if (!search->state && !(search->state = allocate(sizeof(SearchState), error))) return false;
  SearchState *state = state_of(search);
  for (int ply = -FRAMES_BEFORE_ROOT; ply <= 1; ply++)
    *frame_at(search, ply) =
        (Frame){.static_score = NO_SCORE, .continuations = state->continuations[NO_KIND][0]};
  frame_at(search, 0)->key = tavreli_hash(&search->position);
  memset(&state->net, 0, sizeof state->net);
  if (search->evaluation.net)
    net_state_open(&state->net, search->evaluation.net, &search->position, search->kernel);
  return true;
}

static bool choose(Search *search, RootMove *moves, size_t size, int depth) {
  static const AlphaBeta *const SEARCHES[KERNELS] = BY_KERNEL(tavreli_alpha_beta);
  return SEARCHES[search->kernel]->choose(search, moves, size, depth);
}

static bool is_quiet(const Position *position, Move best) {
  return !tavreli_in_check(position) && tavreli_facts(position, best).captured == NOBODY;
}

const Searcher TAVRELI_SEARCHER = {.default_depth = 4,
                                   .open = open_search,
                                   .choose = choose,
                                   .proves = tavreli_proves,
                                   .proof_effort = 16,
                                   .is_quiet = is_quiet,
                                   .adjust = tavreli_adjust};
