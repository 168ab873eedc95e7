/* What a game says besides its moves: tags, comments, marks and verdicts. */
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "stolb/array.h"
#include "stolb/game.h"

enum { LONGEST_MARK = 8 };

const char *const DERIVED_TAG_NAMES[DERIVED_TAGS] = {"Rules", "Position", "Result", "Termination"};

int derived_tag(const char *name) {
  int tag = 0;
  while (tag < DERIVED_TAGS && strcasecmp(name, DERIVED_TAG_NAMES[tag]) != 0) tag++;
  return tag;
}

static bool matches(const Note *note, NoteKind kind, const char *name) {
  return note->kind == kind && (!name || strcasecmp(note->name, name) == 0);
}

const Note *game_new_note(Game *game, const Note *earlier, NoteKind kind, const char *name,
                          const char *text, Error *error) {
  Note *note = game_allocate(game, sizeof *note + strlen(name) + strlen(text) + 2, error);
  if (!note) return NULL;
  char *name_copy = (char *)(note + 1), *text_copy = stpcpy(name_copy, name) + 1;
  stpcpy(text_copy, text);
  *note = (Note){earlier, kind, name_copy, text_copy};
  return note;
}

bool game_add_note(Game *game, NodeId id, NoteKind kind, const char *name, const char *text,
                   Error *error) {
  const Note *note = game_new_note(game, game_node(game, id)->notes, kind, name, text, error);
  Node *node = note ? game_edit(game, id, error) : NULL;
  if (node) node->notes = note;
  return node;
}

const Note *game_find_note(const Game *game, NodeId id, NoteKind kind, const char *name) {
  const Note *note = game_node(game, id)->notes;
  while (note && !matches(note, kind, name)) note = note->earlier;
  return note;
}

bool game_drop_notes(Game *game, NodeId id, NoteKind kind, const char *name, Error *error) {
  if (!game_find_note(game, id, kind, name)) return true;
  const Note *kept = NULL, **link = &kept;
  for (const Note *note = game_node(game, id)->notes; note; note = note->earlier) {
    if (matches(note, kind, name)) continue;
    Note *copy = game_allocate(game, sizeof *copy, error);
    if (!copy) return false;
    *copy = (Note){NULL, note->kind, note->name, note->text};
    *link = copy;
    link = &copy->earlier;
  }
  Node *node = game_edit(game, id, error);
  if (node) node->notes = kept;
  return node;
}

bool game_notes(const Game *game, NodeId id, NoteKind kind, NoteList *notes, Error *error) {
  size_t size = 0;
  for (const Note *note = game_node(game, id)->notes; note; note = note->earlier)
    size += note->kind == kind;
  if (!array_reserve(&notes->items, &notes->capacity, size, sizeof(const Note *), error))
    return false;
  notes->size = size;
  for (const Note *note = game_node(game, id)->notes; note; note = note->earlier)
    if (note->kind == kind) notes->items[--size] = note;
  return true;
}

static bool replace_note(Game *game, NodeId id, NoteKind kind, const char *name, const char *text,
                         Error *error) {
  return game_drop_notes(game, id, kind, name, error) &&
         (!*text || game_add_note(game, id, kind, name, text, error));
}

bool game_set_comment(Game *game, NodeId id, const char *text, Error *error) {
  return replace_note(game, id, NOTE_COMMENT, "", text, error);
}

bool game_set_mark(Game *game, NodeId id, const char *mark, Error *error) {
  if (id == ROOT) return fail(error, ERROR_ILLEGAL, "there is no move to mark");
  bool numbered = mark[0] == '$' && mark[1] && !mark[1 + strspn(mark + 1, "0123456789")];
  if ((!numbered && mark[strspn(mark, MARK_CHARACTERS)]) || strlen(mark) > LONGEST_MARK)
    return fail(error, ERROR_MALFORMED, "a mark is one such as !, ?, !? or $14");
  return replace_note(game, id, NOTE_MARK, "", mark, error);
}

bool game_set_tag(Game *game, const char *name, const char *text, Error *error) {
  size_t length = strspn(name, TAG_NAME_CHARACTERS);
  if (length == 0 || name[length] || length > MAX_TAG_NAME)
    return fail(error, ERROR_USAGE, "a tag's name is 1 to %d Latin letters, digits, _ and -",
                MAX_TAG_NAME);
  if (derived_tag(name) < DERIVED_TAGS)
    return fail(error, ERROR_USAGE, "the %s tag follows from the game, and cannot be set", name);
  int others = 0;
  for (const Note *note = game_node(game, ROOT)->notes; note; note = note->earlier)
    others += note->kind == NOTE_TAG && !matches(note, NOTE_TAG, name);
  if (others >= MAX_TAGS) return fail(error, ERROR_LIMIT, "a game has at most %d tags", MAX_TAGS);
  return replace_note(game, ROOT, NOTE_TAG, name, text, error);
}

const char *game_id(const Game *game) {
  const Note *tag = game_find_note(game, ROOT, NOTE_TAG, "Id");
  if (!tag) tag = game_find_note(game, ROOT, NOTE_TAG, "Event");
  return tag ? tag->text : NULL;
}

Outcome game_outcome(const Game *game, NodeId id, const Position *position) {
  if (position_has_moves(position) && game_find_note(game, id, NOTE_VERDICT, "time"))
    return (Outcome){ENDING_TIME, position_leaders(position)};
  return position_outcome(position);
}
