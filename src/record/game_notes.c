/* What a game says besides its moves: tags, comments, marks and verdicts. */
#include <stdlib.h>
#include <string.h>

#include "record/game_store.h"
#include "stolb/variants/notation.h"

enum { LONGEST_MARK = 8 };

const char *const DERIVED_TAG_NAMES[DERIVED_TAGS] = {"Rules", "Position", "Result", "Termination"};

int derived_tag(const char *name) {
  int tag = 0;
  while (tag < DERIVED_TAGS && !text_same(name, DERIVED_TAG_NAMES[tag])) tag++;
  return tag;
}

static bool matches(const Note *note, NoteKind kind, const char *name) {
  return note->kind == kind && (!name || text_same(note->name, name));
}

bool game_add_note(Game *game, NodeId id, NoteKind kind, const char *name, const char *text,
                   Error *error) {
  Node *node = game_edit(game, id, error);
  if (!node) return false;
  size_t size = sizeof(Note) + strlen(name) + strlen(text) + 2;
  Note *note = malloc(size);
  if (!note) return fail_memory(error);
  game->extra_bytes += size;
  char *own_name = (char *)(note + 1), *own_text = stpcpy(own_name, name) + 1;
  stpcpy(own_text, text);
  *note = (Note){node->notes, 1, kind, own_name, own_text};
  node->notes = note;
  return true;
}

const Note *game_find_note(const Game *game, NodeId id, NoteKind kind, const char *name) {
  const Note *note = game_node(game, id)->notes;
  while (note && !matches(note, kind, name)) note = note->earlier;
  return note;
}

/* Takes out the note before `later`, or the node's newest if that is NULL. */
static bool unlink_note(Game *game, NodeId id, Note *later, Error *error) {
  if (later ? !game_edit_note(game, later, error) : !game_edit(game, id, error)) return false;
  Note **link = later ? &later->earlier : &game->nodes.items[id].notes, *dropped = *link;
  *link = note_retain(dropped->earlier);
  note_release(dropped);
  return true;
}

bool game_drop_note(Game *game, NodeId id, const Note *dropped, Error *error) {
  Note *later = NULL;
  for (Note *note = game_node(game, id)->notes; note != dropped; note = note->earlier) later = note;
  return unlink_note(game, id, later, error);
}

bool game_drop_notes(Game *game, NodeId id, NoteKind kind, const char *name, Error *error) {
  for (Note *later = NULL, *note; (note = later ? later->earlier : game_node(game, id)->notes);)
    if (!matches(note, kind, name))
      later = note;
    else if (!unlink_note(game, id, later, error))
      return false;
  return true;
}

bool game_notes(const Game *game, NodeId id, NoteKind kind, NoteList *notes, Error *error) {
  size_t size = 0;
  for (const Note *note = game_node(game, id)->notes; note; note = note->earlier)
    size += note->kind == kind;
  if (!array_make_room(notes, size, error)) return false;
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
  if (mark[mark_length(mark)] || strlen(mark) > LONGEST_MARK)
    return fail(error, ERROR_MALFORMED, "a mark is one such as !, ?, !? or $14");
  return game_drop_notes(game, id, NOTE_MARK, NULL, error) &&
         replace_note(game, id, NOTE_MARK, "", mark, error);
}

bool game_strip(Game *game, Error *error) {
  NodeId id = ROOT;
  do {
    for (NoteKind kind = NOTE_INTRO; kind < NOTE_VERDICT; kind++)
      if (!game_drop_notes(game, id, kind, NULL, error)) return false;
    while (game_node(game, id)->sibling)
      if (!game_remove(game, game_node(game, id)->sibling, error)) return false;
  } while ((id = game_node(game, id)->child));
  return true;
}

size_t tag_name_length(const char *text) {
  const char *end = text;
  for (const char *next = text;;) {
    uint32_t c = utf8_next(&next);
    if (is_control(c) || is_quote(c) || c == NOT_UTF8 || letter_index("[]{}\\", (int)c) >= 0) break;
    if (!is_space(c)) end = next;
  }
  return text_spaces(text) ? 0 : (size_t)(end - text);
}

bool game_set_tag(Game *game, const char *name, const char *text, Error *error) {
  size_t length = tag_name_length(name);
  if (length == 0 || name[length] || strchr(":=,", name[length - 1]) || length > MAX_TAG_NAME)
    return fail(error, ERROR_USAGE, "a tag's name is 1 to %d bytes, with no quotes or brackets",
                MAX_TAG_NAME);
  if (derived_tag(name) < DERIVED_TAGS)
    return fail(error, ERROR_USAGE, "the %s tag follows from the game, and cannot be set", name);
  int others = 0;
  for (const Note *note = game_node(game, ROOT)->notes; note; note = note->earlier)
    others += note->kind == NOTE_TAG && !matches(note, NOTE_TAG, name);
  if (others >= MAX_TAGS) return fail(error, ERROR_LIMIT, "a game has at most %d tags", MAX_TAGS);
  /* The origin's id goes too, or saving to that entry would bring it back. */
  if (game->origin && text_same(name, "Id") && !*text) game->origin->id = NULL;
  return replace_note(game, ROOT, NOTE_TAG, name, text, error);
}

const char *game_id(const Game *game) {
  const Note *tag = game_find_note(game, ROOT, NOTE_TAG, "Id");
  if (!tag) tag = game_find_note(game, ROOT, NOTE_TAG, "Event");
  return tag ? tag->text : NULL;
}

static bool copy_node(Game *copy, const Game *game, NodeId id, NoteList *notes, Error *error) {
  NodeId same = ROOT;
  if (id != ROOT && !game_new_node(copy, ROOT, (Move){0}, &same, error)) return false;
  copy->nodes.items[same] = game->nodes.items[id];
  copy->nodes.items[same].notes = NULL;
  for (NoteKind kind = NOTE_TAG; kind <= NOTE_VERDICT; kind++) {
    if (!game_notes(game, id, kind, notes, error)) return false;
    for (size_t i = 0; i < notes->size; i++)
      if (!game_add_note(copy, same, kind, notes->items[i]->name, notes->items[i]->text, error))
        return false;
  }
  return true;
}

Game *game_copy(const Game *game, Error *error) {
  CLOSED_BY(game_release_at) Game *copy = game_new(&game->start, error);
  if (!copy) return NULL;
  SCOPED NoteList notes = {0};
  for (NodeId id = ROOT; id < game->nodes.size; id++)
    if (!copy_node(copy, game, id, &notes, error)) return NULL;
  copy->identity = game->identity;
  game_set_origin(copy, game->origin);
  return game_retain(copy);
}
