#include "stolb/play/review.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "stolb/base/words.h"
#include "stolb/record/chances.h"
#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"

#define DOUBTFUL 0.04
#define MISTAKE 0.08
#define BLUNDER 0.16
#define AS_MARKED ", as marked"

const char *mark_for(double loss) {
  return loss >= BLUNDER ? "??" : loss >= MISTAKE ? "?" : loss >= DOUBTFUL ? "?!" : NULL;
}

static void appraise_ranked(const Ranking *ranking, const Position *position, Move played,
                            Appraisal *appraisal) {
  const Rating *best = ranking_best_of(ranking, played.roll), *own = ranking_find(ranking, played);
  *appraisal = (Appraisal){.value = own->value,
                           .loss = best->value - own->value,
                           .best = own->value < best->value ? best->move : played};
  memcpy(appraisal->chances, own->chances, sizeof own->chances);
  memcpy(appraisal->chances_before, ranking_expected(ranking, position).chances,
         sizeof own->chances);
  Chance rolls[MAX_ROLLS];
  for (int i = position_rolls(position, rolls); i-- > 0;)
    appraisal->luck += (best->value - ranking_best_of(ranking, rolls[i].roll)->value) *
                       rolls[i].ways / dice_throws(&position->rules.dice);
}

static bool appraise(const Agent *agent, Position position, const History *history, Move played,
                     const Control *control, Appraisal *appraisal, Error *error) {
  Ranking ranking = {0};
  if (move_starts_turn(played, &position.rules)) position.turn.roll = 0;
  bool ranked =
      agent_rank(agent, &position, history, NULL, control, &ranking, error) && !ranking.interrupted;
  if (ranked) appraise_ranked(&ranking, &position, played, appraisal);
  free(ranking.items);
  return ranked;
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

static const Note *find_comment(const Game *game, NodeId id, const Position *position,
                                Appraisal *old, bool *stood) {
  const Note *comment = game_node(game, id)->notes;
  while (comment && !read_comment(comment, position, old, stood)) comment = comment->earlier;
  return comment;
}

/* The least loss that a mark stands for, be it a user's. */
static double loss_for(const char *mark) {
  static const struct {
    const char *mark, *number;
    double loss;
  } MARKS[] = {{"??", "$4", BLUNDER}, {"?!", "$6", DOUBTFUL}, {"?", "$2", MISTAKE}};
  mark += strspn(mark, "+#");
  for (int i = 0; i < LENGTH(MARKS); i++)
    if (text_starts(mark, MARKS[i].mark) || strcmp(mark, MARKS[i].number) == 0)
      return MARKS[i].loss;
  return 0;
}

Mistake recorded_mistake(const Game *game, NodeId id) {
  Mistake mistake = {0};
  if (id == ROOT || !game_node(game, id)->notes) return mistake;
  Position position = game_position(game, game_node(game, id)->parent);
  Appraisal old;
  bool stood;
  if (find_comment(game, id, &position, &old, &stood)) return (Mistake){old.loss, true, old.best};
  for (const Note *note = game_node(game, id)->notes; note; note = note->earlier)
    if (note->kind == NOTE_MARK) mistake.loss = fmax(mistake.loss, loss_for(note->text));
  return mistake;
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
  const Note *comment = find_comment(game, id, position, &old, &stood);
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

static void add_to_totals(PlayerTotals *totals, const Appraisal *appraisal) {
  totals->moves++;
  totals->mistakes += mark_for(appraisal->loss) != NULL;
  totals->loss += appraisal->loss;
  totals->luck += appraisal->luck;
}

static bool review_move(Review *review, Game *game, NodeId id, History *history,
                        const Control *control, Error *error) {
  Position position = game_position(game, game_node(game, id)->parent);
  Move move = game_node(game, id)->move;
  Appraisal appraisal;
  if (!appraise(&review->agent, position, history, move, control, &appraisal, error) ||
      !annotate(game, id, &position, &appraisal, error) ||
      !game_set_chances(game, id, appraisal.chances, error) ||
      (game_node(game, id)->ply == 1 &&
       !game_set_chances(game, ROOT, appraisal.chances_before, error)))
    return false;
  add_to_totals(&review->totals[position.turn.side], &appraisal);
  review->report(review->host, &position, move, &appraisal);
  return history_add(history, &position, move, error);
}

bool review_game(Review *review, Game *game, NodeId end, const Control *control, Error *error) {
  History history = {0};
  bool reviewed = true;
  uint32_t plies = game_node(game, end)->ply;
  for (uint32_t ply = 0; reviewed && ply < plies; ply++) {
    Control part = control_span(control, (double)ply / plies, (double)(ply + 1) / plies);
    reviewed = review_move(review, game, game_ancestor(game, end, ply + 1), &history, &part, error);
  }
  free(history.items);
  return reviewed;
}
