/* Going through a game, to tell its mistakes from its luck.

   A move's loss is the value of the roll's best move less its own. A roll's luck is the value of
   its best move less the average of that over all the rolls. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "commands/command.h"
#include "stolb/agent_text.h"

#define AS_MARKED ", as marked"

typedef struct Appraisal {
  double value, loss, luck;
  Move best;
} Appraisal;

typedef struct Review {
  Call *call;
  Agent agent;
  MoveList moves;
  Ranking ranking;
} Review;

static const char *mark_for(double loss) {
  return loss >= 0.16 ? "??" : loss >= 0.08 ? "?" : loss >= 0.04 ? "?!" : NULL;
}

static const Rating *best_of_roll(const Ranking *ranking, Roll roll) {
  const Rating *rating = ranking->items;
  while (rating->move.roll != roll) rating++;
  return rating;
}

static bool appraise(Review *review, Position position, Move played, const Control *control,
                     Appraisal *appraisal) {
  Error *error = review->call->error;
  const Ranking *ranking = &review->ranking;
  if (roll_size(played.roll) == position.rules.dice) position.turn.roll = 0;
  if (!position_moves(&position, &review->moves, error) ||
      !agent_rank(&review->agent, &position, &review->moves, NULL, control, &review->ranking,
                  error))
    return false;
  if (ranking->interrupted) return false;
  const Rating *best = best_of_roll(ranking, played.roll), *own = best;
  while (!move_equal(own->move, played)) own++;
  *appraisal = (Appraisal){.value = own->value,
                           .loss = best->value - own->value,
                           .best = own->value < best->value ? best->move : played};
  Chance rolls[MAX_ROLLS];
  for (int i = position_rolls(&position, rolls); i-- > 0;)
    appraisal->luck += (best->value - best_of_roll(ranking, rolls[i].roll)->value) * rolls[i].ways /
                       rules_throws(&position.rules);
  return true;
}

/* A review's own mark is named so. A saved game has lost the name; there the mark is the review's
   if it is the one that the review's comment calls for, unless the comment says that it stood. */
static bool is_own_mark(const Note *mark, double loss, bool stood) {
  const double rounding = 0.0005;
  const char *lower = mark_for(loss - rounding), *higher = mark_for(loss + rounding);
  return *mark->name || (!stood && ((lower && strcmp(mark->text, lower) == 0) ||
                                    (higher && strcmp(mark->text, higher) == 0)));
}

/* Reads a comment that a review wrote. A user's may start with the same word. */
static bool read_comment(const Note *note, const Position *position, Appraisal *old, bool *stood) {
  char percent[8], best[24];
  int length = 0;
  Error not_ours;
  if (note->kind != NOTE_COMMENT ||
      sscanf(note->text, "review: %7[0-9.]%% worse than %23[^, ]%n", percent, best, &length) != 2)
    return false;
  *stood = strcmp(note->text + length, AS_MARKED) == 0;
  if ((note->text[length] && !*stood) ||
      !decimal_parse(percent, "loss", 100, &old->loss, &not_ours))
    return false;
  old->loss /= 100;
  return move_parse(best, position, &old->best, &not_ours);
}

/* A variation that the user has gone on with, or remarked on, is the user's. */
static bool remove_bare_variation(Game *game, NodeId played, Move move, Error *error) {
  for (NodeId id = game_node(game, played)->sibling; id; id = game_node(game, id)->sibling) {
    const Node *node = game_node(game, id);
    if (move_equal(node->move, move) && !node->child && !node->notes && !node->roll)
      return game_remove(game, id, error);
  }
  return true;
}

static bool remove_old_review(Game *game, NodeId id, const Position *position,
                              const Appraisal *appraisal, Error *error) {
  Appraisal old;
  bool stood;
  const Note *comment = game_node(game, id)->notes;
  while (comment && !read_comment(comment, position, &old, &stood)) comment = comment->earlier;
  if (!comment) return game_drop_notes(game, id, NOTE_MARK, "review", error);
  const Note *mark = game_node(game, id)->notes;
  while (mark && !(mark->kind == NOTE_MARK && is_own_mark(mark, old.loss, stood)))
    mark = mark->earlier;
  bool still_best = mark_for(appraisal->loss) && move_equal(old.best, appraisal->best);
  return game_drop_note(game, id, comment, error) &&
         (!mark || game_drop_note(game, id, mark, error)) &&
         (still_best || remove_bare_variation(game, id, old.best, error));
}

static bool annotate(Game *game, NodeId id, const Position *position, const Appraisal *appraisal,
                     Error *error) {
  if (!remove_old_review(game, id, position, appraisal, error)) return false;
  const char *mark = mark_for(appraisal->loss);
  if (!mark) return true;
  const Note *users = game_find_note(game, id, NOTE_MARK, NULL);
  char comment[96];
  int tenths = (int)nearbyint(1000 * appraisal->loss);
  snprintf(comment, sizeof comment, "review: %d.%d%% worse than %s%s", tenths / 10, tenths % 10,
           move_record_text(position, appraisal->best).text,
           users && is_own_mark(users, tenths / 1000.0, false) ? AS_MARKED : "");
  NodeId better;
  return (users || game_add_note(game, id, NOTE_MARK, "review", mark, error)) &&
         game_add_note(game, id, NOTE_COMMENT, "", comment, error) &&
         game_play(game, game_node(game, id)->parent, appraisal->best, &better, error);
}

static void add_to(json_t *totals, const char *key, double term) {
  result_set(totals, key, json_real(field_number(totals, key) + term));
}

static void report(json_t *result, const Position *position, Move move,
                   const Appraisal *appraisal) {
  ShortText side = colours_text(1U << position->turn.side);
  result_append(json_object_get(result, "moves"),
                json_pack("{s:I,s:s,s:s,s:f,s:f,s:f,s:s,s:s?}", "turn",
                          (json_int_t)position->turn.counter + 1, "side", side.text, "move",
                          move_record_text(position, move).text, "value", appraisal->value, "loss",
                          appraisal->loss, "luck", appraisal->luck, "best",
                          move_record_text(position, appraisal->best).text, "mark",
                          mark_for(appraisal->loss)));
  json_t *totals = json_object_get(json_object_get(result, "players"), side.text);
  result_count(totals, "moves", field_count(totals, "moves") + 1);
  result_count(totals, "mistakes",
               field_count(totals, "mistakes") + (mark_for(appraisal->loss) != NULL));
  add_to(totals, "loss", appraisal->loss);
  add_to(totals, "luck", appraisal->luck);
}

static bool review_line(Review *review, const Path *line) {
  Call *call = review->call;
  Game *game = call->session->now.game;
  Position position = *game_start(game);
  result_text(call->result, "agent", agent_text(&review->agent).text);
  result_list(call->result, "moves");
  json_t *players = result_object(call->result, "players");
  FOR_EACH_BIT (colour, position.players)
    result_set(players, colour_letter(colour),
               json_pack("{s:i,s:i,s:f,s:f}", "moves", 0, "mistakes", 0, "loss", 0.0, "luck", 0.0));
  for (size_t i = 0; i < line->size; i++) {
    Move move = game_node(game, line->items[i])->move;
    Control control = control_span(&call->session->control, (double)i / (double)line->size,
                                   (double)(i + 1) / (double)line->size);
    Appraisal appraisal;
    if (!appraise(review, position, move, &control, &appraisal) ||
        !annotate(game, line->items[i], &position, &appraisal, call->error))
      return false;
    report(call->result, &position, move, &appraisal);
    position_play(&position, move);
  }
  return true;
}

static bool run_review(Call *call) {
  const State *now = &call->session->now;
  Review review = {.call = call, .agent.kind = AGENT_SEARCH};
  Path line = {0};
  char *text = call_join(call, 0);
  bool ran = text &&
             (call->word_count == 0 ||
              agent_parse(text, call->session->plugins, &review.agent, call->error)) &&
             game_path(now->game, game_line_end(now->game, now->tip), &line, call->error);
  if (ran && (review.agent.kind != AGENT_SEARCH || review.agent.allies))
    ran = fail(call->error, ERROR_USAGE,
               "a review needs every move's chance to win, which only search without ally= gives");
  if (ran && line.size == 0)
    ran = fail(call->error, ERROR_ILLEGAL, "the game has no moves to review");
  ran = ran && session_note_change(call->session, call->error) && review_line(&review, &line);
  free(text);
  free(line.items);
  free(review.moves.items);
  free(review.ranking.items);
  return ran;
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
  fputs("\nplayer  moves  mistakes     luck     loss\n", view->out);
  json_object_foreach (json_object_get(call->result, "players"), letter, row)
    fprintf(view->out, "%-6s %6.0f %9.0f %+7.1f%% %7.1f%%\n", letter_colour_name(letter),
            field_number(row, "moves"), field_number(row, "mistakes"),
            100 * field_number(row, "luck"), 100 * field_number(row, "loss"));
}

const Command REVIEW_COMMANDS[] = {
    {"review", "[AGENT]", 0, MANY, run_review, render_review,
     .brief = "players.w.loss players.r.loss players.b.loss players.g.loss", .flags = FREE_WORDS,
     .summary = "give each move's loss and each roll's luck, and annotate the game",
     .details = "It goes through the current line. A loss of 4% in the chance to win is marked ?!, "
                "8% ? and 16% ??, and the better move is added as a variation. Your own marks and "
                "comments stay; 'save' keeps it all.",
     .examples = "play Nb1-c3 Qa2-g8\nreview search,depth=1"},
    {0},
};
