/* analyse, which shows the best lines as a search finds them, and follow, which plays one. */
#include <stdlib.h>
#include <string.h>

#include "commands/advice.h"
#include "commands/families.h"
#include "commands/play.h"
#include "session/versus.h"
#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"

enum { DEFAULT_LINES = 3 };

#define SECONDS_WITHOUT_A_TERMINAL 1.0

typedef struct Analysis {
  Call *call;
  uint64_t lines;
  bool until_key;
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
  FOR_EACH (rating, ranking) {
    ExpectedLine line = rating_line(rating);
    json_t *row =
        json_pack("{s:s,s:f,s:o,s:o}", "move", move_text(position, rating->move).text, "value",
                  rating->value, "chances", json_chances(rating->chances, position->players),
                  "line", json_line(*position, &line, move_text));
    result_mate(row, position, rating);
    result_append(lines, row);
  }
  result_seconds(result, analysis->call->started);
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
  Analysis analysis = {call, DEFAULT_LINES};
  Agent agent;
  if (!call_agent(call, 0, &agent) ||
      !call_number(call, (Range){"lines", 1, UINT32_MAX}, &analysis.lines) ||
      !call_needs_moves(call))
    return false;
  if (!agent_searches(&agent))
    return fail(call->error, ERROR_USAGE, "analyse needs search or classic; hint takes any agent");
  result_agent(call->result, &agent, &session->position);
  result_text(call->result, "side", colour_letter(session->position.turn.side));
  CLOSED_BY(ranking_close) Ranking ranking = {0};
  SCOPED History history = {0};
  if (!session_history(session, &history, call->error) ||
      !search(&analysis, &agent, &history, &ranking))
    return false;
  report(&analysis, &ranking);
  return call_suggest(call, &ranking);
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

/* Goes back to the position that the lines start from, if the game came through it. */
static bool go_to_start(Call *call, const Suggestions *lines, Move first) {
  Session *session = call->session;
  NodeId node = game_ancestor(session->now.game, session->now.node, lines->ply);
  Position start = lines->position, there = game_position(session->now.game, node);
  if (move_starts_turn(first, &start.rules)) start.turn.roll = there.turn.roll = 0;
  if (!position_equal(&start, &there))
    return fail(call->error, ERROR_USAGE,
                "the last analyse, hint or mate was of another position; run one here first");
  return session_go(session, node, call->error) &&
         (!first.roll || !move_starts_turn(first, &start.rules) ||
          session_roll(session, first.roll, call->error));
}

static bool run_follow(Call *call) {
  Session *session = call->session;
  const Suggestions *lines = &session->suggestions;
  uint64_t number = 1;
  bool expired;
  if (lines->size == 0)
    return fail(call->error, ERROR_USAGE,
                "there is no line to follow; run analyse, hint or mate first");
  if (call->word_count &&
      !number_parse(call->words[0], (Range){N_("the line"), 1, lines->size}, &number, call->error))
    return false;
  if (!call_check_clock(call, &expired) || expired) return expired;
  const ExpectedLine line = lines->items[number - 1];
  if (!go_to_start(call, lines, line.moves[0]) || !call_needs_moves(call) ||
      !call_play_move(call, line.moves[0]))
    return false;
  /* Against an opponent, the rest of the line is for the players to choose. */
  if (versus_is_running(session)) return call_continue_versus(call);
  NodeId first = session->now.node;
  for (int i = 1; i < line.size; i++)
    if (!session_play(session, line.moves[i], call->error)) return false;
  return session_go(session, first, call->error);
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
    {"follow", "[N]", 0, 1, run_follow, render_played,
     .summary = N_("add a line of the last analyse, hint or mate, and start on it"),
     .details = N_(
         "By default it is the first line. It becomes a variation, and 'forward' steps through the "
         "rest. From anywhere along it, 'follow' with another number tries that line."),
     .examples = "rules tavreli\nanalyse depth=4\nfollow 2\nforward"},
    {0},
};
