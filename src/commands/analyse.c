/* The command that shows the best lines as a search finds them. */
#include <stdlib.h>
#include <string.h>

#include "commands/advice.h"
#include "commands/families.h"
#include "stolb/variants/notation.h"

enum { DEFAULT_LINES = 3 };

#define SECONDS_WITHOUT_A_TERMINAL 1.0

typedef struct Analysis {
  Call *call;
  uint64_t lines;
  bool until_key;
  double started;
} Analysis;

/* Leaves only the moves that it lists. */
static void report(const Analysis *analysis, Ranking *ranking) {
  json_t *result = analysis->call->result;
  const Position *position = &analysis->call->session->position;
  result_count(result, "depth", (Count)ranking->depth);
  result_count(result, "nodes", ranking->nodes);
  ranking_sort(ranking);
  result_set(result, "chances",
             json_chances(ranking_expected(ranking, position).chances, position->players));
  keep_best_of_rolls(ranking, position);
  if (ranking->size > analysis->lines) ranking->size = analysis->lines;
  json_t *lines = result_list(result, "lines");
  for (const Rating *rating = ranking->items; rating < ranking->items + ranking->size; rating++) {
    ExpectedLine line = rating_line(rating);
    json_t *row =
        json_pack("{s:s,s:f,s:o,s:o}", "move", move_text(position, rating->move).text, "value",
                  rating->value, "chances", json_chances(rating->chances, position->players),
                  "line", json_line(*position, &line, move_text));
    result_mate(row, position, rating);
    result_append(lines, row);
  }
  result_seconds(result, analysis->started);
}

/* The search goes on with its ranking, so the report gets a copy. */
static void show(void *host, const Ranking *ranking) {
  const Analysis *analysis = host;
  Ranking copy = *ranking;
  if (!(copy.items = malloc(ranking->size * sizeof(Rating)))) return;
  memcpy(copy.items, ranking->items, ranking->size * sizeof(Rating));
  report(analysis, &copy);
  free(copy.items);
  Sink *sink = analysis->call->sink;
  sink->preview(sink, analysis->call, analysis->until_key);
}

static bool search(Analysis *analysis, const Agent *agent, const History *history,
                   Ranking *ranking) {
  Call *call = analysis->call;
  Session *session = call->session;
  const Position position = session->position;
  SearchJob job = agent_job(agent, &position, history);
  job.lines = analysis->lines;
  analysis->until_key = call->sink->preview && budget_is_empty(job.budget);
  if (budget_is_empty(job.budget))
    job.budget.seconds = analysis->until_key ? INFINITY : SECONDS_WITHOUT_A_TERMINAL;
  job.memory = session_memory(session, job.budget);
  if (call->sink->preview) job.watcher = (Watcher){show, analysis};
  bool searched = agent_search(agent, &job, &session->control, ranking, call->error);
  if (call->sink->preview) call->sink->preview(call->sink, NULL, false);
  return searched;
}

static bool run_analyse(Call *call) {
  const Session *session = call->session;
  Analysis analysis = {call, DEFAULT_LINES, .started = clock_seconds()};
  Agent agent;
  if (!call_agent(call, 0, &agent) ||
      !call_number(call, (Range){"lines", 1, UINT32_MAX, false}, &analysis.lines) ||
      !call_needs_moves(call))
    return false;
  if (!agent_searches(&agent))
    return fail(call->error, ERROR_USAGE, "analyse needs search or classic; hint takes any agent");
  result_agent(call->result, &agent, &session->position);
  result_text(call->result, "side", colour_letter(session->position.turn.side));
  Ranking ranking = {0};
  History history = {0};
  bool ran = game_history(session->now.game, session->now.node, &history, call->error) &&
             search(&analysis, &agent, &history, &ranking);
  if (ran) report(&analysis, &ranking);
  ran = ran && call_suggest(call, &ranking);
  free(history.items);
  ranking_close(&ranking);
  return ran;
}

/* On a terminal, the line stops at the edge. */
static void render_row(const View *view, size_t index, const json_t *row) {
  int mate = (int)field_number(row, "mate");
  char value[40];
  if (mate)
    snprintf(value, sizeof value, mate > 0 ? _("mate in %-2d") : _("mated in %-2d"), abs(mate));
  else
    snprintf(value, sizeof value, "%.1f%%", 100 * field_number(row, "value"));
  view_printf(view, "%4zu  %*s", index + 1, PADDED(11, value));
  int column = 4 + 2 + 11;
  const json_t *line = json_object_get(row, "line");
  fputc(' ', view->out);
  for (size_t i = 0; i < json_array_size(line); i++) {
    column += 1 + (int)strlen(item_text(line, i));
    if (view->width && i > 0 && column >= view->width - 1) break;
    fprintf(view->out, " %s", item_text(line, i));
  }
  fputc('\n', view->out);
}

static void render_analyse(const View *view, const Call *call) {
  const json_t *result = call->result;
  const char *side = letter_colour_name(field_text(result, "side"));
  view_printf(view, "line%*s wins  moves\n", PADDED(8, side));
  FOR_EACH_ITEM (index, row, json_object_get(result, "lines")) render_row(view, index, row);
  render_chances(view, result);
  view_printf(view, "depth %.0f, %s nodes", field_number(result, "depth"),
              count_text(field_count(result, "nodes")).text);
  view_line(view, _(", evaluation "), field_text(result, "eval"));
}

const Command ANALYSE_COMMANDS[] = {
    {"analyse", "[AGENT] [lines=N]", 0, MANY, run_analyse, render_analyse,
     .brief = "lines.1.move lines.1.value depth", .flags = FREE_WORDS,
     .summary = N_("search on, and show the best lines as they change"),
     .details =
         N_("It shows three lines, or lines=N; before the roll, the best moves of the best rolls. "
            "With no budget it searches on all threads until a key is pressed, or without a "
            "terminal for a second. 'follow' then plays a line. It may be spelt 'analyze'."),
     .examples = "rules tavreli\nanalyse time=0.2 lines=5\nanalyse depth=6"},
    {0},
};
