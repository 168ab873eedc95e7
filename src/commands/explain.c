/* The command that says why a move is good or bad. */
#include "stolb/play/explain.h"

#include "commands/advice.h"
#include "commands/families.h"
#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"

static void list_replies(json_t *result, Position after, const Explanation *explanation) {
  json_t *replies = result_list(result, "replies");
  for (int i = 0; i < explanation->reply_total; i++) {
    const Reply *reply = &explanation->replies[i];
    Move move = reply->rating.move;
    result_append(replies,
                  json_pack("{s:o,s:f,s:s,s:o}", "roll", json_roll(&after.rules.dice, move.roll),
                            "probability", reply->probability, "move", move_text(&after, move).text,
                            "chances", json_chances(reply->rating.chances, after.players)));
  }
}

static void describe(json_t *result, const Position *position, const Explanation *explanation,
                     Diagram *diagram) {
  const Rating *rating = &explanation->rating;
  Position after = *position;
  position_play(&after, rating->move);
  *diagram = move_diagram(position, rating->move, &after);
  result_text(result, "side", colour_letter(position->turn.side));
  result_text(result, "move", move_text(position, rating->move).text);
  result_count(result, "rank", explanation->rank);
  result_count(result, "choices", explanation->moves);
  result_set(result, "loss", json_real(explanation->best.value - rating->value));
  result_text(result, "best", move_text(position, explanation->best.move).text);
  result_set(result, "chances", json_chances(rating->chances, position->players));
  result_mate(result, position, rating);
  int best_mate = rating_mate(&explanation->best, position);
  if (best_mate > 0) result_count(result, "best_mate", (Count)best_mate);
  list_replies(result, after, explanation);
  json_t *threats = result_list(result, "threats");
  for (Square square = 0; square < ALL_SQUARES; square++) {
    if (explanation->threats[square] == 0) continue;
    set_add(&diagram->threatened, square);
    result_append(threats, json_pack("{s:s,s:f}", "square", square_text(square).text, "probability",
                                     explanation->threats[square]));
  }
  result_set(result, "line", json_line(*position, &explanation->line, move_text));
  if (explanation->depth) result_count(result, "depth", (Count)explanation->depth);
}

static bool run_explain(Call *call) {
  const Session *session = call->session;
  const Position position = session->position;
  bool has_move = call->word_count > 0 && looks_like_move(call->words[0]);
  for (int i = 1; i < call->word_count; i++)
    if (looks_like_move(call->words[i]))
      return fail_usage(call, "it takes one move, which comes first");
  Move move;
  Agent agent;
  if (!call_needs_moves(call) ||
      (has_move && !move_parse(call->words[0], &position, &move, call->error)) ||
      !call_adviser(call, has_move, &agent))
    return false;
  if (!agent_gives_chances(&agent))
    return fail(call->error, ERROR_USAGE,
                "explain needs chances to win, which only search, classic and perfect give");
  SCOPED History history = {0};
  Explanation explanation;
  Diagram *diagram = call_exhibit(call, sizeof *diagram);
  if (!diagram || !session_history(session, &history, call->error) ||
      !explain(&agent, &position, &history, has_move ? &move : NULL, &session->control,
               &explanation, call->error))
    return false;
  describe(call->result, &position, &explanation, diagram);
  diagram->seat = session->seat;
  result_seconds(call->result, call->started);
  return true;
}

static void render_replies(const View *view, const json_t *result, Colour replier) {
  const char *side = field_text(result, "side");
  char best[64];
  snprintf(best, sizeof best, _("%s's best move"), colour_object(replier));
  view_printf(view, "roll    odds  %*s %s wins\n", PADDED(-20, best), letter_colour_name(side));
  FOR_EACH_ITEM (index, row, json_object_get(result, "replies"))
    fprintf(view->out, "%4s  %5.1f%%  %-20s %9.1f%%\n", field_text(row, "roll"),
            100 * field_number(row, "probability"), field_text(row, "move"),
            100 * field_number(json_object_get(row, "chances"), side));
}

static void render_threats(const View *view, const json_t *threats, bool has_dice) {
  fputs(json_array_size(threats) ? _("can be taken:") : _("nothing can be taken"), view->out);
  FOR_EACH_ITEM (index, row, threats) {
    fprintf(view->out, "%s %s", index ? "," : "", field_text(row, "square"));
    if (has_dice) fprintf(view->out, " %.0f%%", 100 * field_number(row, "probability"));
  }
  fputc('\n', view->out);
}

static void render_explain(const View *view, const Call *call) {
  const json_t *result = call->result;
  const Diagram *diagram = call->exhibit;
  bool has_dice = diagram->position.rules.dice.count;
  if (view->width) diagram_write_text(view, diagram);
  view_printf(view, "%s ranks %.0f of %.0f", field_text(result, "move"),
              field_number(result, "rank"), field_number(result, "choices"));
  if (field_number(result, "loss") == 0 && field_number(result, "rank") > 1)
    view_printf(view, ", with the chances of %s", field_text(result, "best"));
  else if (field_number(result, "rank") > 1)
    view_printf(view, ", %.1f%% worse than %s", 100 * field_number(result, "loss"),
                field_text(result, "best"));
  if (field_number(result, "rank") > 1 && field_count(result, "best_mate"))
    view_printf(view, ", which mates in %.0f", field_number(result, "best_mate"));
  if (field_count(result, "depth"))
    view_printf(view, "; depth %.0f", field_number(result, "depth"));
  fputc('\n', view->out);
  render_chances(view, result);
  if (json_array_size(json_object_get(result, "replies")) == 0) {
    view_printf(view, "it ends the game\n");
    return;
  }
  if (has_dice)
    render_replies(view, result, diagram->position.turn.side);
  else
    render_line(view, result);
  if (*field_text(result, "side") == *colour_letter(diagram->position.turn.side))
    view_printf(view, "%s moves again\n", colour_name(diagram->position.turn.side));
  else
    render_threats(view, json_object_get(result, "threats"), has_dice);
}

const Command EXPLAIN_COMMANDS[] = {
    {"explain", "[MOVE] [AGENT]", 0, MANY, run_explain, render_explain,
     .brief = "move rank loss chances.w chances.r chances.b chances.g", .flags = FREE_WORDS,
     .summary = N_("say why a move, by default the best, is good or bad"),
     .details =
         N_("It gives the move's rank among those of its roll, everyone's chance after it, the "
            "best reply to each roll, and the towers that the next move can take. On a "
            "terminal it draws them."),
     .examples = "explain\nexplain Qb1-b7 depth=3"},
    {0},
};
