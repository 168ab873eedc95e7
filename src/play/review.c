/* A review goes backwards, so that the table already holds what each move led to. The threads take
   stretches of the game, each with a table of its own, so their number changes no result. */
#include "play/appraise.h"
#include "play/review_notes.h"
#include "stolb/base/array.h"
#include "stolb/base/pool.h"
#include "stolb/record/chances.h"
#include "stolb/variants/move.h"

enum { STRETCH_WITHOUT_DICE = 8 };

/* For the first look at each move. With the deeper looks, 40 moves a side take two cores some ten
   seconds. */
#define SECONDS_A_MOVE 0.04

typedef struct Reviewer {
  Review *review;
  Agent agent;
  const History *history; /* of the whole line */
  size_t stretch;
} Reviewer;

static bool appraise_stretch(const Reviewer *reviewer, size_t end, const Control *control,
                             Error *error) {
  Appraisal *moves = reviewer->review->moves;
  CLOSED_BY(search_forget) SearchMemory memory = {0};
  Agent agent = reviewer->agent;
  agent.memory = &memory;
  for (size_t ply = end; ply > 0 && end - ply < reviewer->stretch; ply--) {
    /* A game with no rule of repetition keeps no history. */
    History history = *reviewer->history;
    history.size = history.size ? ply - 1 : 0;
    if (!appraise(&agent, &history, ply < end ? &moves[ply] : NULL, control, &moves[ply - 1],
                  error))
      return false;
    moves[ply - 1].is_done = true;
  }
  return true;
}

static bool appraise_stretches(Worker *worker, void *job, Error *error) {
  const Reviewer *reviewer = job;
  Control control = worker_control(worker);
  for (uint64_t task; worker_claim(worker, &task);)
    if (!appraise_stretch(reviewer, reviewer->review->size - task * reviewer->stretch, &control,
                          error))
      return false;
  return true;
}

static bool list_moves(Review *review, const Game *game, NodeId end, Error *error) {
  review->size = game_node(game, end)->ply;
  if (!(review->moves = allocate(review->size * sizeof *review->moves, error))) return false;
  for (NodeId id = end; id != ROOT; id = game_node(game, id)->parent) {
    const Node *node = game_node(game, id);
    review->moves[node->ply - 1] = (Appraisal){id, game_position(game, node->parent), node->move};
  }
  return true;
}

static void add_to_totals(PlayerTotals *totals, const Appraisal *appraisal) {
  totals->moves++;
  totals->mistakes += appraisal_mark(appraisal) != NULL;
  totals->loss += appraisal->loss;
  totals->luck += appraisal->luck;
}

static bool conclude(Review *review, Game *game, Error *error) {
  Appraisal *moves = review->moves;
  for (size_t i = review->size - 1; i-- > 0;)
    if (moves[i].is_done && moves[i + 1].is_done) appraise_in_hindsight(&moves[i], &moves[i + 1]);
  for (const Appraisal *move = moves; move < moves + review->size; move++) {
    if (!move->is_done) continue;
    add_to_totals(&review->totals[move->position.turn.side], move);
    if (!review_annotate(game, move, error) ||
        !game_set_chances(game, move->node, move->chances, error))
      return false;
  }
  return !moves->is_done || game_set_chances(game, ROOT, moves->chances_before, error);
}

bool review_game(Review *review, Game *game, NodeId end, const Control *control, Error *error) {
  const Position *start = game_start(game);
  SCOPED History history = {0};
  if (!list_moves(review, game, end, error) || !game_history(game, end, &history, error))
    return false;
  Reviewer reviewer = {review, agent_with_nodes_for(review->agent, start, SECONDS_A_MOVE), &history,
                       start->rules.dice.count ? 1 : STRETCH_WITHOUT_DICE};
  Control shared = *control;
  if (review->agent.plugin) shared.threads = 1;
  bool appraised = pool_run(&shared, (review->size + reviewer.stretch - 1) / reviewer.stretch,
                            appraise_stretches, &reviewer, error);
  for (size_t i = 0; !appraised && i < review->size; i++)
    review->interrupted |= review->moves[i].is_done && error->kind == ERROR_INTERRUPTED;
  return (appraised || review->interrupted) && conclude(review, game, error);
}

bool review_move(Appraisal *appraisal, const History *history, const Control *control,
                 Error *error) {
  Position after = appraisal->position;
  Colour side = after.turn.side;
  Agent agent = agent_with_nodes_for((Agent){AGENT_SEARCH}, &after, SECONDS_A_MOVE);
  if (!appraise(&agent, history, NULL, control, appraisal, error)) return false;
  position_play(&after, appraisal->move);
  /* Max-n gives no line, so the rest of the turn and the worst reply are searched for. */
  ExpectedLine *line = &appraisal->refutation;
  CLOSED_BY(ranking_close) Ranking replies = {0};
  for (bool same_turn = !line->size; same_turn && position_has_moves(&after);) {
    same_turn = after.turn.roll;
    if (!agent_rank(&agent, &after, NULL, NULL, control, &replies, error) || replies.interrupted)
      return false;
    RollBest bests[MAX_ROLLS];
    int rolls = ranking_by_roll(&replies, &after, bests);
    const Rating *worst = bests->rating;
    for (int i = 1; i < rolls; i++)
      if (bests[i].rating->chances[side] < worst->chances[side]) worst = bests[i].rating;
    position_play(&after, line->moves[line->size++] = worst->move);
  }
  return true;
}
