#include "session/saving.h"

#include <string.h>

#include "output/page/page.h"
#include "output/values.h"
#include "session/rescue.h"
#include "stolb/record/record.h"
#include "stolb/variants/position.h"

static const char *const EXTENSIONS[FILE_OTHER] = {".stolb", ".epd", ".svg", ".html"};

FileKind file_kind(const char *name) {
  if (path_has_extension(name, ".pgn")) return FILE_GAMES;
  FileKind kind = FILE_GAMES;
  while (kind < FILE_OTHER && !path_has_extension(name, EXTENSIONS[kind])) kind++;
  return kind;
}

bool check_file_kind(const char *name, FileKind kind, Error *error) {
  if (strcmp(name, "-") != 0 && (file_kind(name) == kind || file_kind(name) == FILE_OTHER))
    return true;
  if (kind == FILE_OTHER)
    return fail(error, ERROR_USAGE, "%s: that name is for another kind of file", name);
  return fail(error, ERROR_USAGE, "%s: this writes a %s file, so name one", name, EXTENSIONS[kind]);
}

/* Only the game that was saved last may write over that save. Other content has the identity 0. */
static SavedFile *find_saver(Session *session, const char *name, uint64_t game, Saver *saver,
                             Error *error) {
  *saver = (Saver){.audience = session_audience(session), .in_parts = session->part};
  if (!target_find(&saver->target, name, error)) return NULL;
  uint64_t key = target_key(&saver->target);
  SavedFile *file = session->files;
  while (file && file->key != key) file = file->next;
  if (!file) {
    if (!(file = allocate(sizeof *file + strlen(name) + 1, error))) return NULL;
    *file = (SavedFile){session->files, key};
    stpcpy(file->name, name);
    session->files = file;
  }
  if (!game || game != file->game) file->written.expendable = 0;
  file->game = game;
  saver->written = &file->written;
  return file;
}

/* The game's origin, if that is an entry of this file. */
static Origin *origin_in(const Game *game, const Target *target) {
  Origin *origin = game_origin(game);
  return origin && origin->entry && !target_is_stream(target) &&
                 path_same_file(origin->file, target->path.text)
             ? origin
             : NULL;
}

bool session_saver(Session *session, const char *name, bool replace, Saver *saver, Error *error) {
  if (!find_saver(session, name, 0, saver, error)) return false;
  saver->replace = replace;
  return true;
}

bool session_end_parts(Session *session, Error *error) {
  bool ended = true;
  session->part = 0;
  for (SavedFile *file = session->files; file; file = file->next) {
    Saver saver = {.written = &file->written, .audience.notices = session->notices};
    if (file->written.repeated)
      ended &= target_find(&saver.target, file->name, error) && saver_write(&saver, "", 0, error);
    file->written.repeated = file->written.recalled = file->written.recalled_lines = 0;
    file->part = 0;
  }
  return ended;
}

/* `origin` is NULL unless this is the entry that the game came from. */
static bool replace_entry(Revision *revision, Saver *saver, long entry, Origin *origin,
                          const Game *game, const char *text, Error *error) {
  Replacement replacement = {entry, origin ? origin->fingerprint : 0,
                             !origin || (origin->record && origin->record != game_identity(game))};
  Revision *deferred = origin && origin->is_game == revision->is_game ? origin->revision : NULL;
  char loss[160];
  TRANSLATED_IF(true, snprintf(loss, sizeof loss,
                               origin ? _("the moves and notes of entry %ld%s") : _("entry %ld%s"),
                               entry, deferred ? _(" and others like it") : ""));
  if (origin) saver->written->expendable = 0;
  saver->replace |= deferred && deferred->may_drop;
  /* Only the locked file can tell if the entry is this game's last save. If not, a copy is kept. */
  bool asks = replacement.drops && (saver->replace || !saver->written->expendable);
  if (asks && !saver_confirm(saver, loss, &replacement.drops, error)) return false;
  if (deferred) {
    deferred->may_drop |= asks && !saver->replace && !replacement.drops;
    return revision_add(deferred, replacement, text, error);
  }
  bool replaced =
      revision_add(revision, replacement, text, error) && revision_commit(revision, saver, error);
  revision_close(revision);
  if (replaced && origin) {
    origin->fingerprint = saver->written->expendable;
    origin->record = origin->is_game && game_has_record(game) ? game_identity(game) : 0;
  }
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

/* NULL after an error. */
static json_t *render(FileKind kind, const Game *game, const Diagram *diagram, bool in_place,
                      Error *error) {
  if (kind == FILE_GAMES) return json_game(game, error);
  TextStream stream;
  if (!text_stream_open(&stream, error)) return NULL;
  if (kind == FILE_DIAGRAM) diagram_write_svg(stream.out, diagram);
  if (kind == FILE_POSITIONS) write_position(stream.out, game, diagram, in_place);
  bool written =
      kind != FILE_PAGE || TRANSLATED_IF(true, page_write(stream.out, game, diagram->seat, error));
  json_t *text = text_stream_close(&stream);
  if (written && (text || fail_memory(error))) return text;
  json_decref(text);
  return NULL;
}

static bool check_options(const Saving *saving, FileKind kind, Error *error) {
  if (kind == FILE_OTHER)
    return fail(error, ERROR_USAGE,
                "%s: the name must end in .stolb for the game, .epd for the position, .svg for a "
                "diagram or .html for a page",
                saving->name);
  if (saving->append && (saving->replace || saving->entry))
    return fail(error, ERROR_USAGE, "give only one of append=on and %s",
                saving->replace ? "replace=on" : "entry=");
  return kind < FILE_DIAGRAM || !(saving->append || saving->entry) ||
         fail(error, ERROR_USAGE,
              saving->append ? N_("%s: a %s cannot be appended to") : N_("%s: a %s has no entries"),
              saving->name, kind == FILE_PAGE ? _("page") : _("diagram"));
}

/* A diagram or a page can always be made again, but its file cannot hold a second one. */
static bool prepare_picture(const Session *session, SavedFile *file, Saver *saver, Error *error) {
  if (file->part && file->part != session->part)
    return fail(error, ERROR_USAGE,
                "%s can show only one entry, and 'each' has saved another there",
                saver->target.name);
  file->part = session->part;
  saver->replace = true;
  saver->in_parts = false;
  return true;
}

bool session_save(Session *session, Saving *saving, const Game *game, const Diagram *diagram,
                  Error *error) {
  Saver saver;
  SavedFile *file = find_saver(session, saving->name, game_identity(game), &saver, error);
  if (!file) return false;
  saver.replace = saving->replace;
  Origin *origin = origin_in(game, &saver.target);
  FileKind loaded = !origin ? FILE_OTHER : origin->is_game ? FILE_GAMES : FILE_POSITIONS;
  FileKind kind = file_kind(saving->name) == FILE_OTHER ? loaded : file_kind(saving->name);
  /* What is saved must load again. */
  if (!check_options(saving, kind, error) ||
      !(kind < FILE_DIAGRAM ? position_check(game_start(game), error)
                            : prepare_picture(session, file, &saver, error)))
    return false;
  if (origin && kind == loaded && !saving->append && !saving->entry &&
      (!saving->replace || origin->revision))
    saving->entry = origin->entry;
  bool in_place = origin && saving->entry == origin->entry;
  Revision revision = {kind == FILE_GAMES, saving->encoding ? saving->encoding
                                           : origin         ? origin->encoding
                                                            : session->encoding};
  json_auto_t *rendered = render(kind, game, diagram, in_place, error);
  if (!rendered || !alarm_check(&session->alarm, error)) return false;
  const char *text = json_string_value(rendered);
  bool is_whole = !saving->entry && (!saving->append || target_is_stream(&saver.target));
  bool saved = is_whole         ? saver_write(&saver, text, strlen(text), error)
               : saving->append ? revision_append(&revision, &saver, text, error)
                                : replace_entry(&revision, &saver, saving->entry,
                                                in_place ? origin : NULL, game, text, error);
  if (saved && is_whole && origin) origin->entry = 0;
  if (saved && kind < FILE_DIAGRAM && !session->part)
    rescue_note_saved(session, game, kind == FILE_GAMES);
  return saved;
}
