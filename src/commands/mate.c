/* The command that proves forced mates. */
#include <stdlib.h>

#include "commands/advice.h"
#include "commands/families.h"
#include "stolb/variants/notation.h"
#include "stolb/variants/position.h"

static void list_keys(json_t *result, const Position *position, const Ranking *ranking) {
  json_t *keys = result_list(result, "keys");
  for (const Rating *rating = ranking->items; rating < ranking->items + ranking->size; rating++) {
    json_t *key = json_pack("{s:s}", "move", move_text(position, rating->move).text);
    result_mate(key, position, rating);
    result_set(key, "line", json_line(*position, rating->line, move_text));
    result_append(keys, key);
  }
}

static bool run_mate(Call *call) {
  const Session *session = call->session;
  const Position position = session->position;
  double started = clock_seconds();
  uint64_t moves;
  if (!number_parse(call->words[0], (Range){N_("the number of moves"), 1, MAX_LINE_MOVES / 2, true},
                    &moves, call->error))
    return false;
  if (!position_searcher(&position)->proves)
    return fail(
        call->error, ERROR_USAGE,
        "mate needs a game of two sides without dice; 'odds' gives the chance to force a win");
  Ranking ranking = {0};
  History history = {0};
  bool ran =
      call_needs_moves(call) &&
      game_history(session->now.game, session->now.node, &history, call->error) &&
      search_mates(&position, &history, (int)moves, &session->control, &ranking, call->error) &&
      call_suggest(call, &ranking);
  if (ran) {
    result_count(call->result, "moves", moves);
    list_keys(call->result, &position, &ranking);
    result_seconds(call->result, started);
  }
  free(history.items);
  ranking_close(&ranking);
  return ran;
}

static void render_mates(const View *view, const Call *call) {
  const json_t *keys = json_object_get(call->result, "keys");
  FOR_EACH_ITEM (index, key, keys) {
    fprintf(view->out, "%4zu  ", index + 1);
    render_line(view, key);
  }
  if (!json_array_size(keys))
    view_printf(view, "no mate in %.0f\n", field_number(call->result, "moves"));
}

const Command MATE_COMMANDS[] = {
    {"mate", "N", 1, 1, run_mate, render_mates, .brief = "keys.1.move keys.1.mate",
     .summary = N_("prove every move that mates in at most N moves"),
     .details =
         N_("Each key is listed with its shortest mate, against the longest defence. Every move is "
            "tried, so each further move takes some fifty times as long. It needs a game without "
            "dice."),
     .examples = "rules tavreli\nposition k7/8/2K5/8/8/8/8/7R w\nmate 2\nfollow"},
    {0},
};
