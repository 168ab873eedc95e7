#include "stolb/play/perfect.h"

#include <stdlib.h>

#include "stolb/search/solve.h"
#include "stolb/variants/move.h"

void perfect_close(Perfect *perfect) {
  graph_free(&perfect->graph);
  for (Colour colour = 0; colour < COLOURS; colour++) {
    free(perfect->chances[colour]);
    free(perfect->lengths[colour]);
    perfect->chances[colour] = NULL;
    perfect->lengths[colour] = NULL;
  }
}

static bool solve_for(Perfect *perfect, Colour side, Error *error) {
  const Graph *graph = &perfect->graph;
  double *chances = perfect->chances[side] = malloc(graph->states.size * sizeof *chances);
  uint32_t *lengths = perfect->lengths[side] = malloc(graph->states.size * sizeof *lengths);
  if (!chances || !lengths) return fail_memory(error);
  return solve_chances(graph, side, perfect->control, chances, error) &&
         solve_certain_wins(graph, side, perfect->control, lengths, error);
}

/* It solves from before the throw, so that the solution serves the next game's dice too. */
static bool ensure_solved(Perfect *perfect, Position position, Error *error) {
  if (bits_count(position.players) != 2)
    return fail(error, ERROR_USAGE, "perfect plays games of two players, and this one has %d",
                bits_count(position.players));
  if (roll_size(position.turn.roll) == position.rules.dice.count) position.turn.roll = 0;
  if (graph_find(&perfect->graph, &position) != NO_STATE) return true;
  perfect_close(perfect);
  bool solved = graph_build(&perfect->graph, &position, SOLVE_MEGABYTES,
                            4 * sizeof(double) + 2 * sizeof(uint32_t), perfect->control, error);
  FOR_EACH_BIT (colour, position.players) solved = solved && solve_for(perfect, colour, error);
  if (!solved) perfect_close(perfect);
  return solved;
}

static StateId state_after(const Perfect *perfect, Position position, Move move) {
  position_play(&position, move);
  return graph_find(&perfect->graph, &position);
}

/* Of moves that win equally often, the one that loses least often comes first. */
static bool rate(const Plugin *self, const Position *position, Ranking *ranking, Error *error) {
  Perfect *perfect = self->host;
  if (!ensure_solved(perfect, *position, error)) return false;
  Colour side = position->turn.side, other = bits_first(position->players & ~(1U << side));
  Rating *end = ranking->items + ranking->size;
  for (Rating *rating = ranking->items; rating < end; rating++)
    rating->value = -perfect->chances[other][state_after(perfect, *position, rating->move)];
  ranking_sort(ranking);
  for (Rating *rating = ranking->items; rating < end; rating++) {
    StateId state = state_after(perfect, *position, rating->move);
    rating->value = perfect->chances[side][state];
    /* What neither wins alone is shared. */
    rating->chances[side] = (1 + rating->value - perfect->chances[other][state]) / 2;
    rating->chances[other] = 1 - rating->chances[side];
    rating->plies = (int)(perfect->lengths[side][state] + perfect->lengths[other][state]);
  }
  ranking_sort(ranking);
  return true;
}

/* Equal moves fall at random, since always taking the same one could go round for ever. */
static bool choose(const Plugin *self, const Agent *agent, const Position *position, Rng *rng,
                   Move *move, Error *error) {
  (void)agent;
  SCOPED MoveList moves = {0};
  SCOPED Ranking ranking = {0};
  if (!position_moves(position, &moves, error)) return false;
  while (moves.size > 0) {
    Move *drawn = &moves.items[rng_int(rng, (int)moves.size)];
    if (!ranking_add(&ranking, *drawn, error)) return false;
    *drawn = moves.items[--moves.size];
  }
  if (!rate(self, position, &ranking, error)) return false;
  *move = ranking.items[0].move;
  return true;
}

void perfect_open(Perfect *perfect, const Control *control) {
  *perfect = (Perfect){{"perfect", choose, .rate = rate, .host = perfect}, control};
}
