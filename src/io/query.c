#include "stolb/io/query.h"

#include <string.h>

#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"

Pose position_pose(const Position *position) {
  return (Pose){variant_of(position), position_shape(position).occupied,
                position_pose_key(position), position->turn.side};
}

bool position_has_pose(const Position *position, const Pose *pose) {
  return variant_of(position) == pose->variant && position->turn.side == pose->side &&
         set_equal(position_shape(position).occupied, pose->occupied) &&
         key_equal(position_pose_key(position), pose->key);
}

long entry_find_pose(const Entry *entry, const Pose *pose) {
  if (!entry->game) return position_has_pose(&entry->epd.position, pose) ? 0 : NO_FIT;
  Position position = *game_start(entry->game);
  const Node *node = game_node(entry->game, ROOT);
  while (!position_has_pose(&position, pose)) {
    if (!node->child) return NO_FIT;
    node = game_node(entry->game, node->child);
    position_play(&position, node->move);
  }
  return node->ply;
}

/* Each field is " ;NAME VALUE". */
static void visit_fields(const char *fields, TagVisitor *visit, void *host) {
  SCOPED char *copy = fields ? strdup(fields) : NULL;
  for (char *rest = copy, *value; (value = strsep(&rest, ";"));) {
    value = text_trim(value);
    const char *name = strsep(&value, " ");
    if (*name) visit(host, name, value ? value : "");
  }
}

void entry_tags(const Entry *entry, TagVisitor *visit, void *host) {
  if (!entry->game && entry->epd.id) visit(host, "Id", entry->epd.id);
  if (!entry->game) visit_fields(entry->epd.fields, visit, host);
  for (const Note *note = entry->game ? game_node(entry->game, ROOT)->notes : NULL; note;
       note = note->earlier)
    if (note->kind == NOTE_TAG) visit(host, note->name, note->text);
}

Verdict entry_verdict(const Entry *entry) {
  const Position *end = &entry->epd.position;
  return entry->game ? game_verdict(entry->game, game_line_end(entry->game, ROOT), end)
                     : position_verdict(end);
}

LongText entry_derived_tag(const Entry *entry, int tag) {
  const Position *start = entry->game ? game_start(entry->game) : &entry->epd.position;
  if (tag == TAG_RULES) return rules_text(&start->rules);
  if (tag == TAG_POSITION) return position_text(start);
  Verdict verdict = entry_verdict(entry);
  const char *reason = verdict.given_termination ? verdict.given_termination : verdict.reason;
  ShortText letters = verdict_letters(verdict);
  const char *result = verdict.over && !verdict.winners ? verdict.given_result : letters.text;
  LongText text;
  snprintf(text.text, sizeof text.text, "%s", tag == TAG_RESULT ? result : reason ? reason : "");
  return text;
}

typedef struct TagTest {
  const char *condition;
  size_t longest; /* of the names that fit so far */
  bool holds;
} TagTest;

/* The text after NAME:, if no longer name has fitted; or else NULL. */
static const char *wanted_text(TagTest *test, const char *name) {
  const char *rest = text_after_any_case(test->condition, name);
  if (!rest || *rest != ':' || strlen(name) < test->longest) return NULL;
  test->holds &= strlen(name) == test->longest;
  test->longest = strlen(name);
  return rest + 1;
}

static void test_tag(void *host, const char *name, const char *text) {
  TagTest *test = host;
  const char *wanted = wanted_text(test, name);
  test->holds |= wanted && text_contains_any_case(text, wanted);
}

/* A result that was typed as a score is kept as letters. */
static bool is_result_as_score(const Entry *entry, const char *wanted) {
  ColourSet players = entry->epd.position.players, second = players & (players - 1);
  int lead;
  size_t length = score_length(wanted, &lead);
  if (!length || wanted[length] || bits_count(players) != 2) return false;
  ShortText winners = colours_text(lead > 0 ? players ^ second : lead < 0 ? second : players);
  return strcmp(winners.text, entry_derived_tag(entry, TAG_RESULT).text) == 0;
}

bool entry_has_tag(const Entry *entry, const char *condition) {
  TagTest test = {condition};
  entry_tags(entry, test_tag, &test);
  for (int tag = 0; tag < DERIVED_TAGS; tag++) {
    const char *wanted = wanted_text(&test, DERIVED_TAG_NAMES[tag]);
    test.holds |= wanted && (text_contains_any_case(entry_derived_tag(entry, tag).text, wanted) ||
                             (tag == TAG_RESULT && is_result_as_score(entry, wanted)));
  }
  return test.holds;
}
