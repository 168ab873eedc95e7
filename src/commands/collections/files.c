/* Saving and loading. */
#include "commands/collections/files.h"

#include <string.h>

#include "commands/families.h"
#include "output/rows.h"
#include "session/rescue.h"
#include "stolb/variants/notation.h"
#include "stolb/variants/position.h"

bool call_open_collection(const Call *call, const char *name, Collection *collection) {
  const Session *session = call->session;
  collection_init(collection, &session->position.rules, &session->presets);
  return session_open_reader(session, &collection->reader, name, call_option(call, "encoding"),
                             call->error);
}

bool collection_check_any(const Collection *collection, Error *error) {
  return collection->entry.number > 0 ||
         fail(error, ERROR_MALFORMED, "%s: the file holds no position and no game",
              collection->reader.name);
}

bool call_sift(Call *call, Collection *collection, Sieve *sieve) {
  double started = clock_seconds();
  if (!collection_sift(collection, sieve, &call->session->control, call->error) ||
      !collection_check_any(collection, call->error))
    return false;
  result_count(call->result, "entries", (Count)collection->entry.number);
  result_count(call->result, "unreadable", (Count)sieve->unreadable);
  result_seconds(call->result, started);
  call->sink->has_error_rows |= sieve->unreadable > 0;
  return true;
}

bool call_saver(const Call *call, const char *name, FileKind kind, Saver *saver) {
  bool replace = false;
  return call_switch(call, "replace", &replace) && check_file_kind(name, kind, call->error) &&
         session_saver(call->session, name, replace, saver, call->error);
}

bool call_open_saver(const Call *call, const char *name, FileKind kind, Saver *saver) {
  return call_saver(call, name, kind, saver) && saver_open(saver, call->error);
}

/* Each is two squares, with or without a dash between. */
static bool read_arrows(const Call *call, Diagram *diagram) {
  const char *text = call_option(call, "arrows");
  if (text && !path_has_extension(call->words[0], ".svg"))
    return fail(call->error, ERROR_USAGE, "arrows= is for a diagram (.svg)");
  Shape shape = position_shape(&diagram->position);
  for (size_t length; text && *(text += strspn(text, ", ")); text += length) {
    length = strcspn(text, ", ");
    if (diagram->arrow_total == MOST_ARROWS)
      return fail(call->error, ERROR_LIMIT, "a diagram has at most %d arrows", MOST_ARROWS);
    Arrow *arrow = &diagram->arrows[diagram->arrow_total++];
    if (length != strlen("a1b2") && (length != strlen("a1-b2") || text[2] != '-'))
      return fail(call->error, ERROR_USAGE, "an arrow is two squares, as in b1-c3, not '%.*s'",
                  length < 40 ? (int)length : 40, text);
    if (!square_parse((char[]){text[0], text[1], 0}, shape, &arrow->from, call->error) ||
        !square_parse((char[]){text[length - 2], text[length - 1], 0}, shape, &arrow->to,
                      call->error))
      return false;
  }
  return true;
}

static bool run_save(Call *call) {
  Saving saving = {call->words[0], call_option(call, "encoding")};
  uint64_t entry = 0;
  Diagram diagram = session_diagram(call->session);
  result_text(call->result, "file", saving.name);
  result_text(call->result, "position", position_text(&diagram.position).text);
  if (!read_arrows(call, &diagram) || !call_switch(call, "append", &saving.append) ||
      !call_switch(call, "replace", &saving.replace) ||
      !call_number(call, (Range){"entry", 1, INT64_MAX}, &entry))
    return false;
  saving.entry = (long)entry;
  if (!session_save(call->session, &saving, call->session->now.game, &diagram, call->error))
    return false;
  if (saving.entry) result_count(call->result, "entry", (Count)saving.entry);
  return true;
}

static void render_save(const View *view, const Call *call) {
  const char *form = field_count(call->result, "entry") ? N_("saved entry {entry} of {file}\n")
                                                        : N_("saved {file}\n");
  if (view->interactive) view_fields(view, call->result, form);
}

/* Reads to the end, to count the entries and to tell of those that are not sound. */
static bool find_entry(Call *call, Collection *collection, long wanted, Game **game) {
  const Notices *notices = &call->session->notices;
  long bad = 0;
  for (const Entry *entry;;) {
    if (!control_proceed(&call->session->control, collection_progress(collection), call->error))
      return false;
    bool sound = collection_next(collection, &entry, call->error);
    if (sound && !entry) break;
    if (!sound && (collection_failed(collection) || collection->entry.number == wanted))
      return false;
    if (!sound && ++bad == 1)
      notice(notices, "entry %ld cannot be read: %s", collection->entry.number,
             error_text(call->error));
    if (sound && entry->number == wanted && !(*game = collection_game(collection, call->error)))
      return false;
  }
  if (bad > 1)
    notice(notices, "%s: nor can %ld more; 'list' shows them", collection->reader.name, bad - 1);
  return collection_check_any(collection, call->error) &&
         (*game || fail(call->error, ERROR_USAGE, "%s: there is no entry %ld, as the file has %ld",
                        collection->reader.name, wanted, collection->entry.number));
}

static bool load(Call *call, const char *name, const char *encoding, long wanted) {
  Session *session = call->session;
  CLOSED_BY(collection_close) Collection collection;
  CLOSED_BY(game_release_at) Game *game = NULL;
  collection_init(&collection, &session->position.rules, &session->presets);
  if (!session_open_reader(session, &collection.reader, name, encoding, call->error) ||
      !find_entry(call, &collection, wanted, &game) ||
      !session_load(session, game, game_line_end(game, ROOT), call->error))
    return false;
  long entries = collection.entry.number;
  rescue_note_saved(session, game, true);
  result_count(call->result, "entry", (Count)wanted);
  result_count(call->result, "entries", (Count)entries);
  result_text(call->result, "id", game_id(game));
  result_text(call->result, "rules", rules_text(&game_start(game)->rules).text);
  if (entries > 1)
    notice(&session->notices, "%s: loaded entry %ld of %ld entries; 'list' shows them all",
           collection.reader.name, wanted, entries);
  return true;
}

static bool run_load(Call *call) {
  uint64_t wanted = 1;
  return (!call->words[1] || number_parse(call->words[1], (Range){N_("the entry"), 1, INT64_MAX},
                                          &wanted, call->error)) &&
         load(call, call->words[0], call_option(call, "encoding"), (long)wanted);
}

/* A file that cannot be read keeps its number, and has an `error`. */
static void list_kept_game(const Call *call, const char *file, json_t *games) {
  json_t *row =
      json_pack("{s:i,s:o}", "entry", (int)json_array_size(games) + 1, "file", json_text(file));
  CLOSED_BY(collection_close) Collection collection;
  const Entry *entry = NULL;
  Error error;
  collection_init(&collection, &call->session->position.rules, &call->session->presets);
  if (reader_open(&collection.reader, file, NULL, (Audience){0}, &error) &&
      collection_next(&collection, &entry, &error) && collection_check_any(&collection, &error)) {
    result_text(row, "id", entry->epd.id);
    listing_fill(row, entry, NULL);
  } else {
    result_set(row, "error", json_error(&error));
  }
  result_append(games, row);
}

static bool run_resume(Call *call) {
  json_auto_t *files = rescue_list();
  size_t total = json_array_size(files);
  if (call->words[0] && text_same(call->words[0], "list")) {
    json_t *games = result_list(call->result, "games");
    for (size_t i = 0; i < total; i++) list_kept_game(call, item_text(files, i), games);
    return true;
  }
  if (total == 0) return fail(call->error, ERROR_IO, "no unsaved game has been kept");
  uint64_t number = 1;
  Range range = {N_("the number of a kept game"), 1, total};
  if (call->words[0] && !number_parse(call->words[0], range, &number, call->error)) return false;
  const char *file = item_text(files, number - 1);
  if (!load(call, file, UTF8, 1)) return false;
  result_text(call->result, "file", file);
  rescue_restore_versus(call->session, file);
  return true;
}

static void render_resume(const View *view, const Call *call) {
  RowLayout layout = {.brief = "moves result rules file"};
  json_t *games = json_object_get(call->result, "games");
  if (games && !json_array_size(games)) view_printf(view, "no unsaved game has been kept\n");
  FOR_EACH_ITEM (index, row, games) view_row(view, &layout, row);
  json_decref(layout.columns);
}

const Command FILE_COMMANDS[] = {
    {"save",
     "FILE [append=on|off] [entry=N] [replace=on|off] [arrows=FROM-TO,FROM-TO...] [encoding=NAME]",
     1, 1, run_save, render_save, .heading = N_("Files"),
     .summary = N_("save a game (.stolb), position (.epd), diagram (.svg), page (.html)"),
     .details = N_(
         "What was loaded from FILE goes back to its own entry, and entry=N picks another. "
         "Otherwise the file is replaced, unless append=on. If that would drop anything, "
         "the prompt asks first and a batch keeps the old file as FILE~; replace=on does neither. "
         "A save that fails leaves the old file whole. A page shows the game in a browser, after "
         "'review' with a graph. A diagram has an arrow for the last move, and those of arrows=."),
     .examples = "save game.stolb\nsave game.stolb entry=1\nsave positions.epd append=on\nsave "
                 "diagram.svg arrows=b1-c3\nsave game.html"},
    {"load", "FILE [N] [encoding=NAME]", 1, 2, run_load,
     .summary = N_("load a game or a position, with its rules"),
     .details = N_("N picks an entry of a collection. A game stands at the end of its main line."),
     .examples = "save game.stolb\nload game.stolb 1"},
    {"resume", "[N|list]", 0, 1, run_resume, render_resume,
     .summary = N_("load a game that the prompt left unsaved, with its 'versus'"),
     .details = N_("By default it is the latest, and otherwise the Nth latest. They are kept in "
                   "$XDG_STATE_HOME/stolb, by default ~/.local/state/stolb."),
     .examples = "resume list\nresume 1"},
    {0},
};
