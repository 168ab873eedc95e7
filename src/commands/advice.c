#include "commands/advice.h"

#include <stdlib.h>

#include "stolb/variants/move.h"

void result_agent(json_t *result, const Agent *agent, const Position *position) {
  const char *evaluation = agent_evaluation(agent, position);
  result_text(result, "agent", agent_text(agent).text);
  if (evaluation) result_text(result, "eval", evaluation);
}

void result_mate(json_t *object, const Position *position, const Rating *rating) {
  int mate = rating_mate(rating, position);
  if (mate) result_set(object, "mate", json_integer(mate));
}

json_t *json_line(Position position, const ExpectedLine *line, MoveWriter *text_of) {
  json_t *moves = json_array();
  for (const Move *move = line->moves; move < line->moves + line->size; move++) {
    result_append(moves, json_string(text_of(&position, *move).text));
    position_play(&position, *move);
  }
  return moves;
}

bool call_suggest(const Call *call, const Ranking *ranking) {
  Session *session = call->session;
  Suggestions *lines = &session->suggestions;
  if (!array_make_room(lines, ranking->size, call->error)) return false;
  for (size_t i = 0; i < ranking->size; i++) lines->items[i] = rating_line(&ranking->items[i]);
  lines->size = ranking->size;
  lines->position = session->position;
  lines->ply = game_node(session->now.game, session->now.node)->ply;
  return true;
}

void keep_best_of_rolls(Ranking *ranking, const Position *position) {
  if (!position_awaits_roll(position)) return;
  size_t kept = 0;
  for (size_t i = 0; i < ranking->size; i++) {
    size_t same = 0;
    while (same < kept && ranking->items[same].move.roll != ranking->items[i].move.roll) same++;
    if (same == kept) ranking->items[kept++] = ranking->items[i];
  }
  ranking->size = kept;
}

bool call_adviser(const Call *call, int first, Agent *agent) {
  const Position *position = &call->session->position;
  if (!call_agent(call, first, agent)) return false;
  result_agent(call->result, agent, position);
  *agent = agent_with_nodes_for(*agent, position, 0.5);
  agent->memory = session_memory(call->session, agent->budget);
  return true;
}

void render_chances(const View *view, const json_t *object) {
  const char *separator = _("chances: ");
  FOR_EACH_FIELD (letter, chance, json_object_get(object, "chances")) {
    fprintf(view->out, "%s%s %.1f%%", separator, letter_colour_name(letter),
            100 * json_number_value(chance));
    separator = ", ";
  }
  fputc('\n', view->out);
}

void render_mate(const View *view, const char *gap, const json_t *object) {
  int mate = (int)field_number(object, "mate");
  if (mate) view_printf(view, mate > 0 ? N_("%smate in %d") : N_("%smated in %d"), gap, abs(mate));
}

void render_line(const View *view, const json_t *result) {
  render_mate(view, "", result);
  fputs(json_object_get(result, "mate") ? ": " : _("expected: "), view->out);
  json_write_plain(view->out, json_object_get(result, "line"));
  fputc('\n', view->out);
}
