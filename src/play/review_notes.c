/* A review knows its own notes by their words, since a saved game keeps nothing else. Without dice
   a mistake has two comments, such as

     review: 12.5% worse than c1-d2
     review: better line c1-d2 d8-e7 b1-c3; refutation d8-h4 g2-g3 */
#include "play/review_notes.h"

#include <math.h>
#include <string.h>

#include "play/appraise.h"
#include "stolb/base/words.h"
#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"

#define MISTAKE 0.08
#define BLUNDER 0.16
#define MATES ", which mates"
#define AS_MARKED ", as marked"
#define AS_GIVEN ", as given"
#define BETTER_LINE "review: better line"
#define REFUTATION "; refutation"

const char *mark_for(double loss) {
  return loss >= BLUNDER ? "??" : loss >= MISTAKE ? "?" : loss >= DOUBTFUL ? "?!" : NULL;
}

/* What a review's first comment says. */
typedef struct Remark {
  double loss;
  Move best;
  bool mates;
  bool stood;     /* the move had the same mark already, as the user's */
  bool was_given; /* the better move was a variation already, and so is the user's */
} Remark;

static double marked_loss(double loss, bool mates) { return mates ? fmax(loss, DOUBTFUL) : loss; }

const char *appraisal_mark(const Appraisal *appraisal) {
  return mark_for(marked_loss(appraisal->loss, appraisal->missed_mate));
}

/* A review's own mark is named so. A saved game has lost the name; there the mark is the review's
   if it is the one that the review's comment calls for, unless the comment says that it stood. */
static bool is_own_mark(const Note *mark, Remark remark) {
  const double rounding = 0.0005;
  const char *lower = mark_for(marked_loss(remark.loss - rounding, remark.mates)),
             *higher = mark_for(marked_loss(remark.loss + rounding, remark.mates));
  return *mark->name || (!remark.stood && ((lower && strcmp(mark->text, lower) == 0) ||
                                           (higher && strcmp(mark->text, higher) == 0)));
}

static bool skip(const char **text, const char *words) {
  bool starts = text_starts(*text, words);
  if (starts) *text += strlen(words);
  return starts;
}

/* A user's comment may start with the same word. */
static bool read_remark(const Note *note, const Position *position, Remark *remark) {
  char percent[8];
  SCOPED char *best = NULL;
  int length = 0;
  if (note->kind != NOTE_COMMENT ||
      sscanf(note->text, "review: %7[0-9.]%% worse than %m[^, ]%n", percent, &best, &length) != 2)
    return false;
  const char *rest = note->text + length;
  remark->mates = skip(&rest, MATES);
  remark->stood = skip(&rest, AS_MARKED);
  remark->was_given = skip(&rest, AS_GIVEN);
  remark->loss = 0;
  if (*rest ||
      (strcmp(percent, "0.0") != 0 && !decimal_parse(percent, "loss", 100, &remark->loss, IGNORED)))
    return false;
  remark->loss /= 100;
  return move_parse(best, position, &remark->best, IGNORED);
}

bool translate_remark(const Game *game, NodeId id, const Note *note, LongText *translation) {
  if (!language_is_translating() || id == ROOT) return false;
  Position before = game_position(game, game_node(game, id)->parent);
  Remark remark;
  return read_remark(note, &before, &remark) &&
         snprintf(translation->text, sizeof translation->text, _("review: %.1f%% worse than %s%s"),
                  100 * remark.loss, move_record_text(&before, remark.best).text,
                  remark.mates ? _(", which mates") : "") > 0;
}

static const Note *find_remark(const Game *game, NodeId id, const Position *position,
                               Remark *remark) {
  const Note *comment = game_node(game, id)->notes;
  while (comment && !read_remark(comment, position, remark)) comment = comment->earlier;
  return comment;
}

/* Reads as many moves as there are, each after a space. */
static ExpectedLine read_line(const char **text, Position position) {
  ExpectedLine line = {0};
  for (int length; line.size < MAX_LINE_MOVES; *text += length) {
    SCOPED char *word = NULL;
    if (sscanf(*text, "%*[ ]%m[^; ]%n", &word, &length) != 1 ||
        !move_parse(word, &position, &line.moves[line.size], IGNORED))
      break;
    position_play(&position, line.moves[line.size++]);
  }
  return line;
}

const Note *recorded_lines(const Game *game, NodeId id, ExpectedLine *better,
                           ExpectedLine *refutation) {
  Position before = game_position(game, game_node(game, id)->parent);
  for (const Note *note = game_node(game, id)->notes; note; note = note->earlier) {
    const char *text = note->text;
    if (note->kind != NOTE_COMMENT || !skip(&text, BETTER_LINE)) continue;
    ExpectedLine line = read_line(&text, before), reply = {0};
    if (skip(&text, REFUTATION)) reply = read_line(&text, game_position(game, id));
    if (*text || !line.size) continue;
    *better = line;
    *refutation = reply;
    return note;
  }
  return NULL;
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
  Remark remark;
  if (find_remark(game, id, &position, &remark))
    return (Mistake){marked_loss(remark.loss, remark.mates), true, remark.best};
  for (const Note *note = game_node(game, id)->notes; note; note = note->earlier)
    if (note->kind == NOTE_MARK) mistake.loss = fmax(mistake.loss, loss_for(note->text));
  return mistake;
}

/* Among the node and its younger siblings. */
static NodeId find_move(const Game *game, NodeId id, Move move) {
  while (id && !move_equal(game_node(game, id)->move, move)) id = game_node(game, id)->sibling;
  return id;
}

/* A variation that the user has changed, remarked on or promoted is the user's. */
static bool remove_bare_variation(Game *game, NodeId played, const ExpectedLine *line,
                                  Error *error) {
  NodeId first = find_move(game, game_node(game, played)->sibling, line->moves[0]), id = first;
  for (int i = 0; i < line->size; i++, id = game_node(game, id)->child) {
    const Node *node = game_node(game, id);
    if (!id || !move_equal(node->move, line->moves[i]) || node->notes || node->roll ||
        (i > 0 && node->sibling))
      return true;
  }
  return id || game_remove(game, first, error);
}

static bool remove_old_review(Game *game, const Appraisal *appraisal, Error *error) {
  NodeId id = appraisal->node;
  Remark old;
  const Note *comment = find_remark(game, id, &appraisal->position, &old);
  if (!comment) return game_drop_notes(game, id, NOTE_MARK, "review", error);
  if (!game_drop_note(game, id, comment, error)) return false;
  const Note *mark = game_node(game, id)->notes;
  while (mark && !(mark->kind == NOTE_MARK && is_own_mark(mark, old))) mark = mark->earlier;
  if (mark && !game_drop_note(game, id, mark, error)) return false;
  ExpectedLine better = {1, {old.best}}, refutation;
  comment = recorded_lines(game, id, &better, &refutation);
  return (!comment || game_drop_note(game, id, comment, error)) &&
         (old.was_given || remove_bare_variation(game, id, &better, error));
}

static char *write_line(char *out, const char *label, Position position, const ExpectedLine *line) {
  out = stpcpy(out, label);
  for (const Move *move = line->moves; move < line->moves + line->size; move++) {
    out = stpcpy(stpcpy(out, " "), move_record_text(&position, *move).text);
    position_play(&position, *move);
  }
  return out;
}

/* With dice there are no lines, as the next move depends on its roll. */
static bool add_lines(Game *game, const Appraisal *appraisal, Error *error) {
  if (appraisal->position.rules.dice.count) return true;
  char comment[2 * (MAX_LINE_MOVES + 1) * sizeof(MoveText)];
  Position after = appraisal->position;
  position_play(&after, appraisal->move);
  char *end = write_line(comment, BETTER_LINE, appraisal->position, &appraisal->rival);
  if (appraisal->refutation.size) write_line(end, REFUTATION, after, &appraisal->refutation);
  return game_add_note(game, appraisal->node, NOTE_COMMENT, "", comment, error);
}

static bool add_variation(Game *game, const Appraisal *appraisal, Error *error) {
  const ExpectedLine *line = &appraisal->rival;
  NodeId id = game_node(game, appraisal->node)->parent;
  for (int i = 0; i < line->size; i++)
    if (!game_play(game, id, line->moves[i], &id, error)) return false;
  return true;
}

bool review_annotate(Game *game, const Appraisal *appraisal, Error *error) {
  if (!remove_old_review(game, appraisal, error)) return false;
  const char *mark = appraisal_mark(appraisal);
  if (!mark) return true;
  const Note *users = game_node(game, appraisal->node)->notes;
  while (users && !(users->kind == NOTE_MARK && mark_judgement(users->text)))
    users = users->earlier;
  char comment[2 * sizeof(MoveText)];
  int tenths = (int)nearbyint(1000 * appraisal->loss);
  Remark remark = {tenths / 1000.0, appraisal->rival.moves[0], appraisal->missed_mate};
  NodeId parent = game_node(game, appraisal->node)->parent;
  remark.was_given = find_move(game, game_node(game, parent)->child, remark.best);
  snprintf(comment, sizeof comment, "review: %d.%d%% worse than %s%s%s%s", tenths / 10, tenths % 10,
           move_record_text(&appraisal->position, remark.best).text, remark.mates ? MATES : "",
           users && is_own_mark(users, remark) ? AS_MARKED : "", remark.was_given ? AS_GIVEN : "");
  return (users || game_add_note(game, appraisal->node, NOTE_MARK, "review", mark, error)) &&
         game_add_note(game, appraisal->node, NOTE_COMMENT, "", comment, error) &&
         add_lines(game, appraisal, error) &&
         (remark.was_given || add_variation(game, appraisal, error));
}
