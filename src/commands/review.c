/* The command that judges and annotates a whole game. */
#include <stdlib.h>
#include <string.h>

#include "commands/advice.h"
#include "commands/families.h"
#include "stolb/play/review.h"
#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"

static json_t *json_appraisal(const Appraisal *appraisal) {
  const Position *position = &appraisal->position;
  const char *mark = appraisal_mark(appraisal);
  Position rolled = *position, after = *position;
  rolled.turn.roll = appraisal->move.roll;
  position_play(&after, appraisal->move);
  json_t *row = json_pack(
      "{s:I,s:I,s:s,s:s,s:f,s:f,s:f,s:s,s:s?}", "turn", (json_int_t)position->turn.counter + 1,
      "number", (json_int_t)position_move_number(position), "side",
      colour_letter(position->turn.side), "move", move_record_text(position, appraisal->move).text,
      "value", appraisal->value, "loss", appraisal->loss, "luck", appraisal->luck, "best",
      move_record_text(position, appraisal_best(appraisal)).text, "mark", mark);
  result_text(row, "position", position_text(&rolled).text);
  result_set(row, "chances", json_chances(appraisal->chances, position->players));
  if (!mark) return row;
  result_set(row, "line", json_line(*position, &appraisal->rival, move_record_text));
  result_set(row, "refutation", json_line(after, &appraisal->refutation, move_record_text));
  if (appraisal->missed_mate) result_set(row, "mate", json_integer(appraisal->missed_mate));
  return row;
}

static void report(json_t *result, const Review *review) {
  const Position *start = &review->moves->position;
  if (review->moves->is_done)
    result_set(result, "chances", json_chances(review->moves->chances_before, start->players));
  json_t *moves = result_list(result, "moves"), *players = result_object(result, "players");
  for (size_t i = 0; i < review->size; i++)
    if (review->moves[i].is_done) result_append(moves, json_appraisal(&review->moves[i]));
  FOR_EACH_BIT (colour, start->players) {
    PlayerTotals totals = review->totals[colour];
    result_set(players, colour_letter(colour),
               json_pack("{s:o,s:o,s:f,s:f,s:f}", "moves", json_count(totals.moves), "mistakes",
                         json_count(totals.mistakes), "loss", totals.loss, "luck", totals.luck,
                         "error_rate", totals.moves ? totals.loss / (double)totals.moves : 0));
  }
  result_set(result, "interrupted", json_boolean(review->interrupted));
}

static bool run_review(Call *call) {
  Session *session = call->session;
  Game *game = session->now.game;
  NodeId end = game_line_end(game, session->now.tip);
  Review review = {0};
  if (!call_agent(call, 0, &review.agent)) return false;
  if (!agent_gives_chances(&review.agent) || review.agent.allies)
    return fail(call->error, ERROR_USAGE,
                "a review needs every move's chance to win, which only search, classic and perfect "
                "give, without ally=");
  if (end == ROOT) return fail(call->error, ERROR_ILLEGAL, "the game has no moves to review");
  result_agent(call->result, &review.agent, game_start(game));
  bool reviewed = session_note_change(session, call->error) &&
                  review_game(&review, game, end, &session->control, call->error);
  if (reviewed) report(call->result, &review);
  free(review.moves);
  result_seconds(call->result, call->started);
  return reviewed;
}

static void render_moves(const View *view, const char *label, const json_t *moves) {
  if (!json_array_size(moves)) return;
  fprintf(view->out, "%*s: ", PADDED(20, _(label)));
  json_write_plain(view->out, moves);
  fputc('\n', view->out);
}

static void render_move(const View *view, const json_t *row, bool has_dice) {
  const char *mark = field_text(row, "mark"), *move = field_text(row, "move"),
             *side = field_text(row, "side");
  if (has_dice)
    fprintf(view->out, "%4.0f  %*s", field_number(row, "turn"),
            PADDED(-colour_columns(), letter_colour_name(side)));
  else
    fprintf(view->out, "%3.0f%-3s", field_number(row, "number"), *side == 'w' ? "." : "...");
  fprintf(view->out, "  %s%-*s %5.1f%%", move, 18 - (int)strlen(move), mark,
          100 * field_number(row, "value"));
  if (has_dice) fprintf(view->out, " %+6.1f%%", 100 * field_number(row, "luck"));
  fprintf(view->out, " %5.1f%%%s%s", 100 * field_number(row, "loss"), *mark ? "  " : "",
          *mark ? field_text(row, "best") : "");
  render_mate(view, ", ", row);
  fputc('\n', view->out);
  if (!has_dice) render_moves(view, N_("better line"), json_object_get(row, "line"));
  render_moves(view, N_("refutation"), json_object_get(row, "refutation"));
}

static void render_review(const View *view, const Call *call) {
  bool has_dice = call->session->position.rules.dice.count;
  view_printf(view, has_dice ? N_("turn  side   move                  win    luck   loss  better\n")
                             : N_("   no.  move                  win   loss  better\n"));
  FOR_EACH_ITEM (index, row, json_object_get(call->result, "moves"))
    render_move(view, row, has_dice);
  if (field_flag(call->result, "interrupted"))
    view_printf(view, "interrupted: the other moves are not reviewed\n");
  view_printf(view, has_dice ? N_("\nplayer  moves  mistakes     luck     loss  error rate\n")
                             : N_("\nplayer  moves  mistakes     loss  error rate\n"));
  FOR_EACH_FIELD (letter, row, json_object_get(call->result, "players")) {
    fprintf(view->out, "%*s %5.0f %9.0f", PADDED(-7, letter_colour_name(letter)),
            field_number(row, "moves"), field_number(row, "mistakes"));
    if (has_dice) fprintf(view->out, " %+7.1f%%", 100 * field_number(row, "luck"));
    fprintf(view->out, " %7.1f%% %10.2f%%\n", 100 * field_number(row, "loss"),
            100 * field_number(row, "error_rate"));
  }
}

const Command REVIEW_COMMANDS[] = {
    {"review", "[AGENT]", 0, MANY, run_review, render_review,
     .brief = "players.w.loss players.r.loss players.b.loss players.g.loss", .flags = FREE_WORDS,
     .summary = N_("give each move's loss and each roll's luck, and annotate the game"),
     .details =
         N_("It goes through the current line, which takes some ten seconds for 40 moves a side. A "
            "loss of 4% in the chance to win is marked ?!, 8% ? and 16% ??; a missed short mate is "
            "marked too. A marked move gets the better line as a variation, and its refutation. "
            "The error rate is a player's loss for each move. Ctrl-C keeps the moves that are "
            "done. Your own marks and comments stay; 'save' keeps it all."),
     .examples = "play Nb1-c3 Qa2-g8\nreview search,depth=1"},
    {0},
};
