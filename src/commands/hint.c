/* The command that ranks the moves. */
#include "commands/advice.h"
#include "commands/families.h"
#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"

static void list_ratings(json_t *result, const Position *position, const Ranking *ranking,
                         uint64_t top) {
  json_t *moves = result_list(result, "moves");
  Rating mean = ranking_expected(ranking, position);
  RollBest bests[MAX_ROLLS];
  int rolls = position_awaits_roll(position) ? ranking_by_roll(ranking, position, bests) : 0;
  double highest = -INFINITY;
  for (size_t i = 0; i < ranking->size; i++) highest = fmax(highest, ranking->items[i].value);
  for (const Rating *rating = ranking->items;
       rating < ranking->items + ranking->size && json_array_size(moves) < top; rating++) {
    json_t *row =
        json_pack("{s:s,s:f,s:f,s:o}", "move", move_text(position, rating->move).text, "value",
                  rating->value, "loss", rolls || rating->wins ? 0 : highest - rating->value,
                  "roll", json_roll(&position->rules.dice, rating->move.roll));
    result_mate(row, position, rating);
    if (rating->line) result_set(row, "line", json_line(*position, rating->line, move_text));
    for (const RollBest *best = bests; best < bests + rolls; best++)
      if (best->rating == rating) result_set(row, "probability", json_real(best->probability));
    /* The mean of equal values may differ from them in the last place. */
    double luck = rating->value - mean.value;
    if (rolls) result_set(row, "luck", json_real(fabs(luck) < 1e-12 ? 0 : luck));
    result_set(row, "chances", json_chances(rating->chances, position->players));
    result_append(moves, row);
  }
  result_set(result, "value", json_real(mean.value));
  result_set(result, "chances", json_chances(mean.chances, position->players));
  result_mate(result, position, ranking->items);
  if (ranking->items->line)
    result_set(result, "line", json_line(*position, ranking->items->line, move_text));
}

/* For an agent that knows no chances, the evaluation of `search` gives them. */
static bool evaluate_moves(const Position *position, Kernel kernel, Ranking *ranking,
                           Error *error) {
  FOR_EACH (rating, ranking) {
    Position after = *position;
    position_play(&after, rating->move);
    if (!agent_evaluate(&(Agent){AGENT_SEARCH}, &after, kernel, rating->chances, error))
      return false;
  }
  return true;
}

static bool run_hint(Call *call) {
  const Session *session = call->session;
  const Position position = session->position;
  Agent agent;
  Rng rng = rng_stream(session->seed, 0);
  CLOSED_BY(ranking_close) Ranking ranking = {0};
  SCOPED History history = {0};
  uint64_t top = UINT64_MAX;
  if (!call_adviser(call, 0, &agent) || !call_number(call, (Range){"top", 1, UINT32_MAX}, &top) ||
      !call_needs_moves(call) || !session_history(session, &history, call->error) ||
      !agent_rank(&agent, &position, &history, &rng, &session->control, &ranking, call->error) ||
      (!agent_gives_chances(&agent) &&
       !evaluate_moves(&position, session->control.kernel, &ranking, call->error)))
    return false;
  /* An engine says nothing of the moves that it does not choose. */
  while (agent.engine && ranking.items[ranking.size - 1].value == 0) ranking.size--;
  keep_best_of_rolls(&ranking, &position);
  result_text(call->result, "side", colour_letter(position.turn.side));
  result_set(call->result, "team", json_colours(agent_team(&agent, &position) & position.players));
  list_ratings(call->result, &position, &ranking, top);
  if (agent_searches(&agent)) {
    result_count(call->result, "depth", (Count)ranking.depth);
    result_count(call->result, "nodes", ranking.nodes);
    result_set(call->result, "interrupted", json_boolean(ranking.interrupted));
  } else if (agent_gives_chances(&agent)) {
    result_set(call->result, "exact", json_true());
  } else if (agent.kind != AGENT_GREEDY) {
    result_count(call->result, "seed", session->seed);
  }
  result_seconds(call->result, call->started);
  return call_suggest(call, &ranking);
}

static void render_hint(const View *view, const Call *call) {
  enum { MOST_ON_A_TERMINAL = 12 };
  const json_t *result = call->result, *moves = json_object_get(result, "moves");
  bool exact = field_flag(result, "exact"), chances = exact || json_object_get(result, "depth"),
       by_roll = json_object_get(json_array_get(moves, 0), "probability");
  size_t size = json_array_size(moves),
         shown = view->width && !by_roll && !call_option(call, "top") && size > MOST_ON_A_TERMINAL
                     ? MOST_ON_A_TERMINAL
                     : size;
  const char *gap = by_roll ? "luck" : "loss";
  view_printf(view, by_roll && chances ? N_("roll  move                   win    luck\n")
                    : by_roll          ? N_("roll  move                 value    luck\n")
                    : chances          ? N_("rank  move                   win    loss\n")
                                       : N_("rank  move                 value    loss\n"));
  for (size_t i = 0; i < shown; i++) {
    const json_t *row = json_array_get(moves, i);
    fprintf(view->out, "%4s  %-18s ", by_roll ? field_text(row, "roll") : count_text(i + 1).text,
            field_text(row, "move"));
    if (chances)
      fprintf(view->out, "%6.1f%% %6.1f%%", 100 * field_number(row, "value"),
              100 * field_number(row, gap));
    else
      fprintf(view->out, "%7.3g %7.3g", field_number(row, "value"), field_number(row, gap));
    render_mate(view, "  ", row);
    fputc('\n', view->out);
  }
  if (shown < size) view_printf(view, "      and %zu more\n", size - shown);
  if (!chances) return;
  Colour side = letter_index(COLOUR_LETTERS, *field_text(result, "side"));
  view_printf(view,
              json_array_size(json_object_get(result, "team")) > 1 ? N_("%s's pact wins %.1f%%%s; ")
                                                                   : N_("%s wins %.1f%%%s; "),
              colour_object(side), 100 * field_number(result, "value"),
              by_roll ? _(" before the roll") : "");
  if (exact)
    view_printf(view, "solved");
  else
    view_printf(view, "depth %d%s, %s nodes", (int)field_count(result, "depth"),
                field_flag(result, "interrupted") ? _(" (interrupted)") : "",
                count_text(field_count(result, "nodes")).text);
  view_line(view, exact ? "" : _(", evaluation "), field_text(result, "eval"));
  if (json_object_size(json_object_get(result, "chances")) > 2) render_chances(view, result);
  if (json_object_get(result, "line")) render_line(view, result);
}

const Command HINT_COMMANDS[] = {
    {"hint", "[AGENT] [top=N] [timeout=SECONDS] [log=FILE]", 0, MANY, run_hint, render_hint,
     .brief = "moves.1.move value depth", .flags = FREE_WORDS, .heading = N_("Analysis"),
     .summary = N_("rank the moves of the roll, or give the best move of each roll"),
     .details =
         N_("The values of search, the default, are chances to win, the loss is against the "
            "best move, and a roll's luck against the average roll. top= lists only so many. "
            "With no budget it searches for about half a second, and Ctrl-C gives the deepest "
            "search completed. See 'help agents'."),
     .examples = "hint\nroll Q\nhint search,depth=3 top=5\nhint greedy"},
    {0},
};
