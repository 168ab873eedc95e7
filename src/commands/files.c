/* Saving and loading. */
#include "commands/files.h"

#include "commands/view.h"
#include "io/saver.h"

bool call_open_collection(const Call *call, const char *name, Collection *collection) {
  const Session *session = call->session;
  collection_init(collection, &session->position.rules, &session->presets);
  return reader_open(&collection->reader, name, call_option(call, "encoding"), session->notices,
                     call->error);
}

Game *entry_game(const Entry *entry, Error *error) {
  if (entry->game) return game_retain(entry->game);
  Game *game = game_new(&entry->epd.position, error);
  if (!game || !entry->epd.id || game_set_tag(game, "Id", entry->epd.id, error)) return game;
  game_release(game);
  return NULL;
}

bool save_file(const char *name, bool append, const Game *game, const Diagram *diagram,
               Error *error) {
  bool as_game = path_has_extension(name, ".stolb"), as_picture = path_has_extension(name, ".svg");
  if (!as_game && !as_picture && !path_has_extension(name, ".epd"))
    return fail(
        error, ERROR_USAGE,
        "%s: the name must end in .stolb for the game, .epd for the position or .svg for a diagram",
        name);
  if (as_picture && append)
    return fail(error, ERROR_USAGE, "%s: a diagram cannot be appended to", name);
  Saver saver;
  if (!saver_open(&saver, name, append, error)) return false;
  if (as_picture) diagram_write_svg(saver.out, diagram);
  if (!as_picture && !as_game)
    epd_write(saver.out, &(Epd){.position = *diagram->position, .id = diagram->caption});
  return saver_close(&saver, !as_game || game_write(saver.out, game, error), error);
}

static bool run_save(Call *call) {
  bool append = false;
  Diagram diagram = session_diagram(call->session);
  result_text(call->result, "file", call->words[0]);
  result_text(call->result, "position", position_text(diagram.position).text);
  return call_switch(call, "append", &append) &&
         save_file(call->words[0], append, call->session->now.game, &diagram, call->error);
}

static void render_save(const View *view, const Call *call) {
  if (view->interactive) view_line(view, "saved ", field_text(call->result, "file"));
}

/* Reads to the end, to count the entries and to check them all. */
static bool find_entry(Call *call, Collection *collection, long wanted, Game **game) {
  for (const Entry *entry;;) {
    if (!control_proceed(&call->session->control, collection_progress(collection), call->error) ||
        !collection_next(collection, &entry, call->error))
      return false;
    if (!entry) break;
    if (entry->number == wanted && !(*game = entry_game(entry, call->error))) return false;
  }
  long entries = collection->entry.number;
  const char *name = collection->reader.name;
  if (entries == 0)
    return fail(call->error, ERROR_MALFORMED, "%s: the file holds no position and no game", name);
  if (!*game)
    return fail(call->error, ERROR_USAGE, "%s: there is no entry %ld, as the file has %ld", name,
                wanted, entries);
  result_count(call->result, "entry", (Count)wanted);
  result_count(call->result, "entries", (Count)entries);
  result_text(call->result, "id", game_id(*game));
  result_text(call->result, "rules", rules_text(&game_start(*game)->rules).text);
  if (entries > 1)
    notice(&call->session->notices, "%s: loaded entry %ld of %ld entries; 'list' shows them all",
           name, wanted, entries);
  return true;
}

static bool run_load(Call *call) {
  uint64_t wanted = 1;
  if (call->words[1] && !number_parse(call->words[1], (Range){"the entry", 1, INT64_MAX, false},
                                      &wanted, call->error))
    return false;
  Collection collection;
  Game *game = NULL;
  bool loaded = call_open_collection(call, call->words[0], &collection) &&
                find_entry(call, &collection, (long)wanted, &game) &&
                session_load(call->session, game, call->error);
  game_release(game);
  collection_close(&collection);
  return loaded;
}

const Command FILE_COMMANDS[] = {
    {"save", "FILE [append=on|off]", 1, 1, run_save, render_save, .heading = "Files",
     .summary = "save the game (.stolb), the position (.epd) or a diagram (.svg)",
     .details =
         "The file is replaced, unless append=on. A save that fails leaves the old file whole.",
     .examples = "save game.stolb\nsave positions.epd append=on\nsave diagram.svg"},
    {"load", "FILE [N] [encoding=NAME]", 1, 2, run_load,
     .summary = "load a game or a position, with its rules",
     .details = "N picks an entry of a collection. A game stands at the end of its main line.",
     .examples = "save game.stolb\nload game.stolb 1"},
    {0},
};
