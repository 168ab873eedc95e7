/* The command that judges and annotates a whole game. */
#include <string.h>

#include "commands/advice.h"
#include "commands/families.h"
#include "stolb/play/review.h"
#include "stolb/variants/notation.h"

static void report_move(void *moves, const Position *position, Move move,
                        const Appraisal *appraisal) {
  Position rolled = *position;
  rolled.turn.roll = move.roll;
  json_t *row = json_pack(
      "{s:I,s:s,s:s,s:f,s:f,s:f,s:s,s:s?}", "turn", (json_int_t)position->turn.counter + 1, "side",
      colour_letter(position->turn.side), "move", move_record_text(position, move).text, "value",
      appraisal->value, "loss", appraisal->loss, "luck", appraisal->luck, "best",
      move_record_text(position, appraisal->best).text, "mark", mark_for(appraisal->loss));
  result_text(row, "position", position_text(&rolled).text);
  result_set(row, "chances", json_chances(appraisal->chances, position->players));
  result_append(moves, row);
}

static bool run_review(Call *call) {
  Session *session = call->session;
  Game *game = session->now.game;
  NodeId end = game_line_end(game, session->now.tip);
  Review review = {.report = report_move};
  if (!call_agent(call, 0, &review.agent)) return false;
  if (!agent_gives_chances(&review.agent) || review.agent.allies)
    return fail(call->error, ERROR_USAGE,
                "a review needs every move's chance to win, which only search, classic and perfect "
                "give, without ally=");
  if (end == ROOT) return fail(call->error, ERROR_ILLEGAL, "the game has no moves to review");
  result_agent(call->result, &review.agent, game_start(game));
  review.host = result_list(call->result, "moves");
  if (!session_note_change(session, call->error) ||
      !review_game(&review, game, end, &session->control, call->error))
    return false;
  json_t *players = result_object(call->result, "players");
  FOR_EACH_BIT (colour, game_start(game)->players) {
    PlayerTotals totals = review.totals[colour];
    result_set(players, colour_letter(colour),
               json_pack("{s:o,s:o,s:f,s:f,s:f}", "moves", json_count(totals.moves), "mistakes",
                         json_count(totals.mistakes), "loss", totals.loss, "luck", totals.luck,
                         "error_rate", totals.moves ? totals.loss / (double)totals.moves : 0));
  }
  return true;
}

static void render_review(const View *view, const Call *call) {
  size_t index;
  const char *letter;
  json_t *row;
  fprintf(view->out, "turn  side   %-18s %6s %7s %6s  better\n", "move", "win", "luck", "loss");
  json_array_foreach (json_object_get(call->result, "moves"), index, row) {
    const char *mark = field_text(row, "mark"), *move = field_text(row, "move");
    fprintf(view->out, "%4.0f  %-5s  %s%-*s %5.1f%% %+6.1f%% %5.1f%%%s%s\n",
            field_number(row, "turn"), letter_colour_name(field_text(row, "side")), move,
            18 - (int)strlen(move), mark, 100 * field_number(row, "value"),
            100 * field_number(row, "luck"), 100 * field_number(row, "loss"), *mark ? "  " : "",
            *mark ? field_text(row, "best") : "");
  }
  fputs("\nplayer  moves  mistakes     luck     loss  error rate\n", view->out);
  json_object_foreach (json_object_get(call->result, "players"), letter, row)
    fprintf(view->out, "%-6s %6.0f %9.0f %+7.1f%% %7.1f%% %10.2f%%\n", letter_colour_name(letter),
            field_number(row, "moves"), field_number(row, "mistakes"),
            100 * field_number(row, "luck"), 100 * field_number(row, "loss"),
            100 * field_number(row, "error_rate"));
}

const Command REVIEW_COMMANDS[] = {
    {"review", "[AGENT]", 0, MANY, run_review, render_review,
     .brief = "players.w.loss players.r.loss players.b.loss players.g.loss", .flags = FREE_WORDS,
     .summary = "give each move's loss and each roll's luck, and annotate the game",
     .details = "It goes through the current line. A loss of 4% in the chance to win is marked ?!, "
                "8% ? and 16% ??, and the better move is added as a variation. The error rate is a "
                "player's loss for each move. Your own marks and "
                "comments stay; 'save' keeps it all.",
     .examples = "play Nb1-c3 Qa2-g8\nreview search,depth=1"},
    {0},
};
