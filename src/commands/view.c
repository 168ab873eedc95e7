/* Looking at the position. */
#include "commands/families.h"
#include "commands/play.h"
#include "output/move_table.h"
#include "output/values.h"
#include "session/versus.h"
#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"

typedef struct ListedMoves {
  Diagram diagram;
  size_t size;
  ListedMove moves[];
} ListedMoves;

static bool run_status(Call *call) {
  const Session *session = call->session;
  const Position *position = &session->position;
  bool expired;
  if (!call_check_clock(call, &expired)) return false;
  json_t *result = call->result;
  result_position(result, position);
  result_text(result, "side", colour_letter(position->turn.side));
  result_set(result, "roll", json_roll(&position->rules.dice, position->turn.roll));
  result_recorded_roll(result, &position->rules.dice, session_recorded_roll(session));
  result_count(result, "turns", position->turn.counter);
  json_t *scores = result_object(result, "scores");
  FOR_EACH_BIT (colour, position->players)
    result_count(scores, colour_letter(colour), (Count)position_score(position, colour));
  result_verdict(result, session_verdict(session));
  call_wording(call, result_text(result, "summary", session_summary(session).text));
  if (versus_time_left(session) >= 0)
    result_set(result, "clock", json_real(versus_time_left(session)));
  const Clocks *clocks = &session->now.versus.clocks;
  json_t *times =
      clocks->players && !session_is_over(session) ? result_object(result, "clocks") : NULL;
  FOR_EACH_BIT (colour, times ? clocks->players : 0)
    result_set(times, colour_letter(colour), json_real(clocks_left(clocks, colour)));
  return true;
}

static void render_status(const View *view, const Call *call) {
  const char *separator = _("\nscores: ");
  text_write_escaped(view->out, field_text(call->result, "summary"), "");
  FOR_EACH_FIELD (letter, score, json_object_get(call->result, "scores")) {
    fprintf(view->out, "%s%s %d", separator, letter_colour_name(letter),
            (int)json_integer_value(score));
    separator = ", ";
  }
  int seconds = (int)field_number(call->result, "clock");
  if (json_object_get(call->result, "clock"))
    view_printf(view, "\nclock: %d:%02d", seconds / 60, seconds % 60);
  separator = _("\nclocks: ");
  FOR_EACH_FIELD (letter, left, json_object_get(call->result, "clocks")) {
    seconds = (int)json_number_value(left);
    fprintf(view->out, "%s%s %d:%02d", separator, letter_colour_name(letter), seconds / 60,
            seconds % 60);
    separator = ", ";
  }
  fputc('\n', view->out);
}

static bool run_show(Call *call) {
  Diagram *diagram = run_status(call) ? call_exhibit(call, sizeof *diagram) : NULL;
  if (!diagram) return false;
  *diagram = session_diagram(call->session);
  result_set(call->result, "last",
             !diagram->last.piece
                 ? json_null()
                 : json_pack("{s:s,s:s}", "from", square_text(diagram->last.from).text, "to",
                             square_text(diagram->last.to).text));
  return true;
}

static void render_show(const View *view, const Call *call) {
  diagram_write_text(view, call->exhibit);
}

/* With no colour, it goes on to the next player's seat. */
static bool run_view(Call *call) {
  Session *session = call->session;
  Colour seat = (session->seat + 1) % COLOURS;
  while (seat != WHITE && !bits_have(session->position.players, seat)) seat = (seat + 1) % COLOURS;
  if (call->word_count > 0 && !colour_parse(call->words[0], &seat, call->error)) return false;
  session->seat = seat;
  result_text(call->result, "seat", colour_letter(seat));
  return run_show(call);
}

static void render_view(const View *view, const Call *call) {
  if (view->interactive) render_show(view, call);
}

static void remark_on_square(const Call *call, Square square) {
  const Position *position = &call->session->position;
  Pile pile = position_pile(position, square);
  if (pile.height == 0)
    notice(&call->session->notices, "there is no tower on %s", square_text(square).text);
  else if (pile_owner(&pile) != position->turn.side)
    notice(&call->session->notices, "the tower on %s is %s's, and %s is to move",
           square_text(square).text, colour_object(pile_owner(&pile)),
           colour_name(position->turn.side));
}

static bool list_moves(Call *call, const MoveList *moves, Square from) {
  const Position *position = &call->session->position;
  ListedMoves *listed = call_exhibit(call, sizeof *listed + moves->size * sizeof(ListedMove));
  if (!listed) return false;
  listed->diagram = position_diagram(position);
  listed->diagram.seat = call->session->seat;
  json_t *texts = result_list(call->result, "moves");
  for (size_t i = 0; i < moves->size; i++) {
    const Move *move = &moves->items[i];
    StepFacts facts = move_facts(position, *move);
    if (from != NOWHERE && (!facts.piece || facts.from != from)) continue;
    result_append(
        texts,
        json_string(move_spelling(*move, &facts, &position->rules.dice, position->turn.roll).text));
    listed->moves[listed->size++] = (ListedMove){*move, facts};
    if (from == NOWHERE) continue;
    set_add(&listed->diagram.chosen, from);
    set_add(&listed->diagram.targets, facts.to);
  }
  return true;
}

static bool run_moves(Call *call) {
  const Position *position = &call->session->position;
  Square from = NOWHERE;
  if (call->word_count > 0 &&
      !square_parse(call->words[0], position_shape(position), &from, call->error))
    return false;
  SCOPED MoveList moves = {0};
  bool listed = position_moves(position, &moves, call->error) && list_moves(call, &moves, from);
  if (from == NOWHERE) return listed;
  result_text(call->result, "square", square_text(from).text);
  result_position(call->result, position);
  remark_on_square(call, from);
  return listed;
}

static void render_moves(const View *view, const Call *call) {
  const ListedMoves *listed = call->exhibit;
  for (size_t i = 0; !view->width && i < listed->size; i++)
    fprintf(view->out, "%s\n", item_text(json_object_get(call->result, "moves"), i));
  if (!view->width) return;
  if (set_size(listed->diagram.chosen)) diagram_write_text(view, &listed->diagram);
  view_moves(view, listed->moves, listed->size, &listed->diagram.position);
}

const Command VIEW_COMMANDS[] = {
    {"show", "", 0, 0, run_show, render_show, .brief = "position", .heading = N_("Looking"),
     .summary = N_("draw the board"),
     .details =
         N_("A tower is spelt from the bottom up, with its owner in capitals: bW is white on "
            "black. One of five or more shows its owner and height, as in W12, and is spelt "
            "out under the board. ### is a wall."),
     .examples = "show"},
    {"view", "[COLOUR]", 0, 1, run_view, render_view, .brief = "seat",
     .summary = N_("see the board from a colour's seat, or from the next player's"),
     .details = N_("It holds for all that is drawn or saved as a picture from now on. The position "
                   "does not change."),
     .examples = "view b\nshow"},
    {"status", "", 0, 0, run_status, render_status,
     .brief = "summary scores.w scores.r scores.b scores.g",
     .summary = N_("say who moves, the scores and the result"), .examples = "status"},
    {"moves", "[SQUARE]", 0, 1, run_moves, render_moves,
     .summary = N_("list the legal moves, or those from one square"),
     .details =
         N_("On a terminal the moves are grouped by face and tower, and a square's targets are "
            "marked on the board. Elsewhere they are one a line."),
     .examples = "moves\nmoves d1"},
    {0},
};
