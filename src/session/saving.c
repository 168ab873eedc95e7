#include "session/saving.h"

#include <string.h>

#include "output/page/page.h"
#include "output/values.h"
#include "stolb/io/collection.h"
#include "stolb/io/revision.h"
#include "stolb/variants/position.h"

typedef enum Kind { KIND_GAME, KIND_POSITION, KIND_PICTURE, KIND_PAGE, KINDS_OF_FILE } Kind;

static const char *const EXTENSIONS[KINDS_OF_FILE] = {".stolb", ".epd", ".svg", ".html"};

static uint64_t fingerprint_of(const Game *game) {
  TextStream stream;
  Error unwritten;
  if (!text_stream_open(&stream, &unwritten)) return 0;
  game_write(stream.out, game, &unwritten);
  json_t *text = text_stream_close(&stream);
  uint64_t fingerprint = fingerprint_with(0, json_string_value(text), json_string_length(text));
  json_decref(text);
  return fingerprint;
}

void session_note_saved(Session *session, const Game *game, const char *file) {
  if (!session->rescues) return;
  session->saved = fingerprint_of(game);
  stpcpy(session->saved_in.text, file);
}

bool session_is_saved(const Session *session) {
  return fingerprint_of(session->now.game) == session->saved;
}

/* The game's origin, if that is an entry of this file. */
static Origin *origin_in(const Game *game, const Target *target) {
  Origin *origin = game_origin(game);
  return origin && origin->entry && !target_is_stream(target) &&
                 path_same_file(origin->file, target->path.text)
             ? origin
             : NULL;
}

static bool open_saver(Session *session, const Destination *destination, bool replace, Saver *saver,
                       Error *error) {
  const Notices *notices = &session->notices;
  bool several = false;
  if (!replace && !destination_has_several(destination, &several, error)) return false;
  if (several && notices->confirm) {
    char question[200];
    snprintf(question, sizeof question, "%s holds several entries. Replace them all?",
             excerpt(destination->target.name).text);
    if (!notices->confirm(notices->host, question))
      return fail(error, ERROR_USAGE, "%s is as it was", destination->target.name);
  }
  if (!saver_open(saver, &destination->target, error)) return false;
  saver->keeps_old = several && !notices->confirm;
  saver->keeps_changed = !replace;
  return true;
}

bool session_open_saver(Session *session, const Saving *saving, const char *extension, Saver *saver,
                        Error *error) {
  Destination destination = {.control = &session->control};
  return saver_check_kind(saving->name, extension, error) &&
         target_find(&destination.target, saving->name, error) &&
         open_saver(session, &destination, saving->replace, saver, error);
}

bool session_close_saver(Session *session, Saver *saver, bool complete, Error *error) {
  Origin *origin = origin_in(session->now.game, &saver->target);
  if (!saver_close(saver, complete, error)) return false;
  if (origin) origin->entry = 0;
  /* The file that held the game may be the one that is gone. */
  if (path_same_file(session->saved_in.text, saver->target.path.text)) session->saved = 0;
  if (saver->keeps_old)
    notice(&session->notices,
           "%s held other entries, so the old file is kept as %s~; replace=on keeps none",
           saver->target.name, saver->target.path.text);
  return true;
}

static bool replace_entry(Destination *destination, long entry, Origin *origin, const char *text,
                          Error *error) {
  if (origin && origin->entry != entry) origin = NULL;
  Replacement replacement = {entry, origin, origin ? origin->fingerprint : 0};
  if (origin && origin->revision && origin->is_game == destination->is_game)
    return revision_add(origin->revision, replacement, text, error);
  Revision revision = {0};
  bool replaced = revision_add(&revision, replacement, text, error) &&
                  revision_commit(&revision, destination, &replacement.fingerprint, error);
  revision_close(&revision);
  if (replaced && origin) origin->fingerprint = replacement.fingerprint;
  return replaced;
}

/* A position keeps the fields of its line while it is unchanged, and its name through edits. */
static void write_position(FILE *out, const Game *game, const Diagram *diagram, bool in_place) {
  const Origin *origin = game_origin(game);
  Epd epd = {.position = diagram->position, .id = diagram->caption};
  if (origin && position_equal(&origin->position, &epd.position)) epd.fields = origin->fields;
  if (origin && in_place && !epd.id) epd.id = origin->id;
  epd_write(out, &epd);
}

static bool write_out(Session *session, const Saving *saving, Destination *destination,
                      Origin *origin, const char *text, Error *error) {
  if (saving->entry) return replace_entry(destination, saving->entry, origin, text, error);
  if (saving->append && !target_is_stream(&destination->target))
    return destination_append(destination, text, error);
  Saver saver;
  if (!open_saver(session, destination, saving->replace, &saver, error)) return false;
  fputs(text, saver.out);
  if (!session_close_saver(session, &saver, true, error)) return false;
  if (origin) origin->entry = 0;
  return true;
}

/* Whether a line of a position file can hold all of the game. */
static bool is_bare_position(const Game *game) {
  const Node *root = game_node(game, ROOT);
  return !root->child && (!root->notes || (!root->notes->earlier && game_id(game)));
}

static bool check_options(const Saving *saving, Kind kind, Error *error) {
  if (kind == KINDS_OF_FILE)
    return fail(error, ERROR_USAGE,
                "%s: the name must end in .stolb for the game, .epd for the position, .svg for a "
                "diagram or .html for a page",
                saving->name);
  if (saving->append + saving->replace + (saving->entry > 0) > 1)
    return fail(error, ERROR_USAGE, "give only one of append=on, replace=on and entry=");
  return kind < KIND_PICTURE || !(saving->append || saving->entry) ||
         fail(error, ERROR_USAGE, "%s: a %s %s", saving->name,
              kind == KIND_PAGE ? "page" : "diagram",
              saving->append ? "cannot be appended to" : "has no entries");
}

static Kind loaded_kind(const Origin *origin) {
  return origin->is_game ? KIND_GAME : KIND_POSITION;
}

/* KINDS_OF_FILE if neither the name nor the origin tells. */
static Kind kind_of(const char *name, const Origin *origin) {
  Kind kind = KIND_GAME;
  while (kind < KINDS_OF_FILE && !path_has_extension(name, EXTENSIONS[kind])) kind++;
  return kind == KINDS_OF_FILE && origin ? loaded_kind(origin) : kind;
}

/* NULL after an error. */
static json_t *render(Kind kind, const Game *game, const Diagram *diagram, bool in_place,
                      Error *error) {
  TextStream stream;
  if (!text_stream_open(&stream, error)) return NULL;
  if (kind == KIND_PICTURE) diagram_write_svg(stream.out, diagram);
  if (kind == KIND_POSITION) write_position(stream.out, game, diagram, in_place);
  bool written = kind == KIND_PAGE ? page_write(stream.out, game, diagram->seat, error)
                                   : kind != KIND_GAME || game_write(stream.out, game, error);
  json_t *text = text_stream_close(&stream);
  if (written && (text || fail_memory(error))) return text;
  json_decref(text);
  return NULL;
}

static void tell_of_dropped_game(Session *session, const Saving *saving, const Game *game) {
  if (game != session->now.game || !session->now.began_by_edit) return;
  session->now.began_by_edit = false;
  notice(&session->notices,
         "%s: an edit began a new game, so the moves and tags that entry %ld had are dropped",
         saving->name, saving->entry);
}

bool session_save(Session *session, Saving *saving, const Game *game, const Diagram *diagram,
                  Error *error) {
  Destination destination = {.control = &session->control, .in_series = saving->in_series};
  if (!target_find(&destination.target, saving->name, error)) return false;
  Origin *origin = origin_in(game, &destination.target);
  Kind kind = kind_of(saving->name, origin);
  /* What is saved must load again. */
  if (!check_options(saving, kind, error) ||
      (kind < KIND_PICTURE && !position_check(game_start(game), error)))
    return false;
  if (origin && kind == loaded_kind(origin) && !saving->append && !saving->replace &&
      !saving->entry)
    saving->entry = origin->entry;
  bool in_place = origin && saving->entry == origin->entry;
  saving->replace |= kind >= KIND_PICTURE;
  destination.is_game = kind == KIND_GAME;
  destination.encoding = origin ? origin->encoding : NULL;

  json_t *text = render(kind, game, diagram, in_place, error);
  bool saved =
      text && write_out(session, saving, &destination, origin, json_string_value(text), error);
  json_decref(text);
  if (saved && in_place && origin->is_game) tell_of_dropped_game(session, saving, game);
  if (saved && (kind == KIND_GAME || (kind == KIND_POSITION && is_bare_position(game))))
    session_note_saved(session, game, destination.target.path.text);
  return saved;
}
