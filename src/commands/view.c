/* Looking at the position. */
#include "commands/view.h"

#include <stdlib.h>
#include <string.h>

#include "commands/play.h"

Diagram session_diagram(const Session *session) {
  return game_diagram(session->now.game, session->now.node, &session->position);
}

static Bitboard square_named(const char *name) {
  return *name ? square_bit(square_at(name[0] - 'a', name[1] - '1')) : 0;
}

void view_board(const View *view, const json_t *result, const char *chosen, Bitboard targets) {
  Position position;
  Error impossible;
  if (!field_position(result, &position, &impossible)) return;
  const json_t *last = json_object_get(result, "last");
  Diagram diagram = {.position = &position,
                     .outcome = position_outcome(&position),
                     .colour = view->colour,
                     .last_from = square_named(field_text(last, "from")),
                     .last_to = square_named(field_text(last, "to")),
                     .chosen = square_named(chosen),
                     .targets = targets};
  if (strcmp(field_text(result, "reason"), ending_name(ENDING_TIME)) == 0)
    diagram.outcome = (Outcome){ENDING_TIME, position_leaders(&position)};
  diagram_write_text(view->out, &diagram);
}

static bool run_status(Call *call) {
  const Session *session = call->session;
  const Position *position = &session->position;
  bool expired;
  if (!versus_check_clock(call, &expired)) return false;
  json_t *result = call->result;
  result_position(result, position);
  result_text(result, "side", colour_letter(position->turn.side));
  result_text(result, "roll", position->turn.roll ? roll_text(position->turn.roll).text : NULL);
  result_count(result, "turns", position->turn.counter);
  json_t *scores = result_object(result, "scores");
  FOR_EACH_BIT (colour, position->players)
    result_count(scores, colour_letter(colour), (Count)position_score(position, colour));
  result_outcome(result, session_outcome(session));
  result_text(result, "summary", position_summary(position, session_outcome(session)).text);
  if (versus_time_left(session) >= 0)
    result_set(result, "clock", json_real(versus_time_left(session)));
  return true;
}

static void render_status(const View *view, const Call *call) {
  const char *letter, *separator = "\nscores: ";
  json_t *score;
  fputs(field_text(call->result, "summary"), view->out);
  json_object_foreach (json_object_get(call->result, "scores"), letter, score) {
    fprintf(view->out, "%s%s %d", separator, letter_colour_name(letter),
            (int)json_integer_value(score));
    separator = ", ";
  }
  int seconds = (int)field_number(call->result, "clock");
  if (json_object_get(call->result, "clock"))
    fprintf(view->out, "\nclock: %d:%02d", seconds / 60, seconds % 60);
  fputc('\n', view->out);
}

static bool run_show(Call *call) {
  if (!run_status(call)) return false;
  Diagram diagram = session_diagram(call->session);
  result_set(call->result, "last",
             !diagram.last_to
                 ? json_null()
                 : json_pack("{s:s,s:s}", "from", square_text(bits_first(diagram.last_from)).text,
                             "to", square_text(bits_first(diagram.last_to)).text));
  return true;
}

static void render_show(const View *view, const Call *call) {
  view_board(view, call->result, "", 0);
}

static bool run_moves(Call *call) {
  const Position *position = &call->session->position;
  int from = NO_SQUARE;
  if (call->word_count > 0 && !square_parse(call->words[0], &position->board, &from, call->error))
    return false;
  MoveList moves = {0};
  bool listed = position_moves(position, &moves, call->error);
  json_t *list = result_list(call->result, "moves");
  for (size_t i = 0; listed && i < moves.size; i++) {
    Move move = moves.items[i];
    if (from == NO_SQUARE || (!step_is_pass(move.step) && move.step.from == from))
      result_append(list, json_string(move_text(position, move).text));
  }
  free(moves.items);
  if (from == NO_SQUARE) return listed;
  result_text(call->result, "square", square_text(from).text);
  result_position(call->result, position);
  Tower tower = board_tower(&position->board, from);
  if (tower.height == 0)
    notice(&call->session->notices, "there is no tower on %s", square_text(from).text);
  else if (tower_owner(tower) != position->turn.side)
    notice(&call->session->notices, "the tower on %s is %s's, and %s is to move",
           square_text(from).text, colour_name(tower_owner(tower)),
           colour_name(position->turn.side));
  return listed;
}

static void render_moves(const View *view, const Call *call) {
  const json_t *moves = json_object_get(call->result, "moves");
  Bitboard targets = 0;
  for (size_t i = 0; i < json_array_size(moves); i++) {
    const char *move = json_string_value(json_array_get(moves, i)), *dash = strchr(move, '-');
    if (!view->width) fprintf(view->out, "%s\n", move);
    if (dash) targets |= square_named(dash + 1);
  }
  if (!view->width) return;
  if (targets && *field_text(call->result, "square"))
    view_board(view, call->result, field_text(call->result, "square"), targets);
  view_moves(view, moves);
}

const Command VIEW_COMMANDS[] = {
    {"show", "", 0, 0, run_show, render_show, .brief = "position", .heading = "Looking",
     .summary = "draw the board",
     .details = "A tower is spelt from the bottom up, with its owner in capitals: bW is white on "
                "black. One of five or more shows its owner and height, as in W12, and is spelt "
                "out under the board. ### is a wall.",
     .examples = "show"},
    {"status", "", 0, 0, run_status, render_status,
     .brief = "summary scores.w scores.r scores.b scores.g",
     .summary = "say who moves, the scores and the result", .examples = "status"},
    {"moves", "[SQUARE]", 0, 1, run_moves, render_moves,
     .summary = "list the legal moves, or those from one square",
     .details = "On a terminal the moves are grouped by face and tower, and a square's targets are "
                "marked on the board. Elsewhere they are one a line.",
     .examples = "moves\nmoves d1"},
    {0},
};
