#include "play/review_notes.h"

#include <math.h>
#include <string.h>

#include "stolb/base/words.h"
#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"

#define DOUBTFUL 0.04
#define MISTAKE 0.08
#define BLUNDER 0.16
#define AS_MARKED ", as marked"

const char *mark_for(double loss) {
  return loss >= BLUNDER ? "??" : loss >= MISTAKE ? "?" : loss >= DOUBTFUL ? "?!" : NULL;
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
  const char *judgement = mark_judgement(mark);
  if (!judgement || *judgement != '?') return 0;
  return judgement[1] == '?' ? BLUNDER : judgement[1] == '!' ? DOUBTFUL : MISTAKE;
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

bool review_annotate(Game *game, NodeId id, const Position *position, const Appraisal *appraisal,
                     Error *error) {
  if (!remove_old_review(game, id, position, appraisal, error)) return false;
  const char *mark = mark_for(appraisal->loss);
  if (!mark) return true;
  const Note *users = game_node(game, id)->notes;
  while (users && !(users->kind == NOTE_MARK && mark_judgement(users->text)))
    users = users->earlier;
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
