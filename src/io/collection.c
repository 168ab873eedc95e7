#include "io/collection.h"

#include <stdlib.h>
#include <string.h>

#include "stolb/text.h"

void collection_init(Collection *collection, const Rules *rules, const Presets *presets) {
  *collection = (Collection){.rules = *rules, .presets = presets};
  collection->scanner.lines = &collection->reader.lines;
}

void collection_close(Collection *collection) {
  game_release(collection->entry.game);
  free(collection->scanner.text.items);
  reader_close(&collection->reader);
  *collection = (Collection){.failed = true};
}

double collection_progress(const Collection *collection) {
  const Reader *reader = &collection->reader;
  return reader->file_size > 0 ? (double)reader->bytes_read / (double)reader->file_size : 0;
}

/* Empty, a comment, or a spreadsheet's empty row. */
static bool is_blank(const char *line) {
  while (text_spaces(line) || *line == ';' || *line == ',')
    line += text_spaces(line) ? text_spaces(line) : 1;
  return !*line || *line == '#' || *line == '%';
}

static bool has_binary_controls(const char *line) {
  for (; *line; line++)
    if ((unsigned char)*line < ' ' && !is_space((unsigned char)*line) && *line != '\033')
      return true;
  return false;
}

/* Skips any title, and finds out what the file holds. */
static bool sniff(Collection *collection, Error *error) {
  Reader *reader = &collection->reader;
  long title = 0, title_lines = 0;
  char *line;
  for (;;) {
    if (!reader_next(reader, &line, error)) return false;
    if (!line) break;
    bool is_position = looks_like_board(line);
    if (!is_position && !holds_count_field(line) && is_blank(line)) continue;
    collection->holds_games = !is_position && looks_like_game(line);
    if (is_position || collection->holds_games || holds_count_field(line)) break;
    if (has_binary_controls(line))
      return fail(error, ERROR_MALFORMED, "%s: this is a binary file, not text", reader->name);
    if (title_lines++ == 0) title = reader->lines.number;
  }
  if (title && !line)
    return fail(error, ERROR_MALFORMED,
                "%s:%ld: this is neither a position nor a game, and none follows", reader->name,
                title);
  if (title)
    notice(&reader->notices, "%s:%ld: skipped %ld line%s as a title", reader->name, title,
           title_lines, title_lines > 1 ? "s" : "");
  reader_put_back(reader, line);
  collection->sniffed = true;
  return true;
}

static bool next_position(Collection *collection, bool *found, Error *error) {
  Reader *reader = &collection->reader;
  char *line;
  do {
    collection->failed = !reader_next(reader, &line, error);
    if (collection->failed) return false;
  } while (line && is_blank(line));
  *found = line;
  collection->entry.line = reader->lines.number;
  return !line ||
         epd_parse(line, &collection->rules, collection->presets, &collection->entry.epd, error) ||
         fail_in(reader, error);
}

static bool next_game(Collection *collection, bool *found, Error *error) {
  Entry *entry = &collection->entry;
  bool read =
      game_read(&collection->scanner, collection->presets, &entry->game, &entry->line, error);
  collection->failed = collection->scanner.failed;
  *found = !read || entry->game;
  if (!entry->game) return read;
  NodeId end = game_line_end(entry->game, ROOT);
  if (!game_position(entry->game, end, &entry->epd.position, error)) return false;
  if (game_node(entry->game, end)->roll)
    entry->epd.position.turn.roll = game_node(entry->game, end)->roll;
  entry->epd.id = game_id(entry->game);
  return true;
}

bool collection_next(Collection *collection, const Entry **entry, Error *error) {
  *entry = NULL;
  game_release(collection->entry.game);
  collection->entry.game = NULL;
  collection->entry.epd.id = NULL;
  if (collection->failed) return true;
  collection->failed = !collection->sniffed && !sniff(collection, error);
  if (collection->failed) return false;
  bool found = false;
  bool read = collection->holds_games ? next_game(collection, &found, error)
                                      : next_position(collection, &found, error);
  collection->entry.number += found;
  if (read && found) *entry = &collection->entry;
  return read;
}
