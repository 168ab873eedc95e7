#include "stolb/io/collection.h"

#include <stdlib.h>
#include <string.h>

#include "stolb/io/path.h"
#include "stolb/variants/notation.h"

void collection_init(Collection *collection, const Rules *rules, const Presets *presets) {
  *collection = (Collection){.rules = *rules, .presets = presets};
  collection->scanner.window.lines = &collection->reader.lines;
}

void collection_close(Collection *collection) {
  game_release(collection->entry.game);
  scanner_close(&collection->scanner);
  reader_close(&collection->reader);
  free(collection->texts.items);
  *collection = (Collection){.reader.lines.failed = true};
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

#define fail_on(collection, line, error)                                                           \
  fail_at(error, "%s:%ld", (collection)->reader.name, (line).number)

static bool starts_entry(Collection *collection, const char *line) {
  collection->holds_games = !looks_like_board(line) && !is_blank(line) && looks_like_game(line);
  return collection->holds_games || looks_like_board(line) || holds_count_field(line);
}

/* Leaves the scanner at the first entry. Comments that start with ; belong to a game below them. */
static bool skip_title(Collection *collection, long *title_lines, Error *error) {
  Scanner *scanner = &collection->scanner;
  long comments = 0;
  size_t index = 0;
  for (Line line;; index++) {
    if (!window_line(&scanner->window, index, &line, error)) return false;
    if (line.faulty) error_set(error, line.fault, "%s", line.text);
    if (line.faulty) return fail_on(collection, line, error);
    collection->empty = !line.text;
    if (!line.text || starts_entry(collection, line.text)) break;
    if (has_binary_controls(line.text))
      return fail(error, ERROR_MALFORMED, "%s: this is a binary file, not text",
                  collection->reader.name);
    if (is_blank(line.text)) {
      if (comments == 0) scanner->cursor.index = index + 1;
      continue;
    }
    if (++*title_lines == 1) collection->title = line.number;
    comments = line.text[text_spaces(line.text)] == ';' ? comments + 1 : 0;
    if (comments == 0) window_forget_before(&scanner->window, scanner->cursor.index = index + 1);
  }
  if (collection->holds_games) *title_lines -= comments;
  if (!collection->holds_games) scanner->cursor.index = index;
  return true;
}

bool collection_sniff(Collection *collection, Error *error) {
  if (collection->sniffed) return true;
  collection->sniffed = true;
  long lines = 0;
  Reader *reader = &collection->reader;
  reader->lines.failed = !skip_title(collection, &lines, error);
  if (lines > 0 && !reader->lines.failed && !collection->empty)
    notice(&reader->lines.notices,
           plural("%s:%ld: skipped %ld line as a title", "%s:%ld: skipped %ld lines as a title",
                  lines),
           reader->name, collection->title, lines);
  return !reader->lines.failed;
}

static bool open_position(Collection *collection, bool *found, Error *error) {
  Window *window = &collection->scanner.window;
  Cursor *cursor = &collection->scanner.cursor;
  do {
    window_forget_before(window, cursor->index);
    if (!window_line(window, cursor->index++, &cursor->line, error)) return false;
  } while (cursor->line.text && is_blank(cursor->line.text));
  *found = cursor->line.text;
  collection->entry.line = cursor->line.number;
  collection->entry.span = cursor->line.span;
  return true;
}

static bool open_entry(Collection *collection, bool *found, Error *error) {
  Entry *entry = &collection->entry;
  *found = false;
  game_release(entry->game);
  entry->game = NULL;
  entry->epd.id = entry->epd.fields = NULL;
  if (collection_failed(collection)) return true;
  if (!collection_sniff(collection, error)) return false;
  if (collection->holds_games ? !scanner_open_entry(&collection->scanner, found, error)
                              : !open_position(collection, found, error))
    return false;
  const Scanner *scanner = &collection->scanner;
  if (collection->holds_games) entry->line = scanner->line;
  /* A comment that was cut off may bear on the lines after it. */
  collection->can_resume = collection->holds_games && scanner->token.kind == TOKEN_TAG &&
                           scanner->token.start.line.span.start == scanner->span.start &&
                           scanner->unclosed_before <= scanner->token.start.index;
  entry->number += *found;
  return true;
}

static bool read_position(Collection *collection, Error *error) {
  Line line = collection->scanner.cursor.line;
  if (line.faulty) error_set(error, line.fault, "%s", line.text);
  return (!line.faulty && epd_parse(line.text, &collection->rules, collection->presets,
                                    &collection->entry.epd, &collection->texts, error)) ||
         fail_on(collection, line, error);
}

static bool read_game(Collection *collection, Error *error) {
  Entry *entry = &collection->entry;
  entry->game = game_read(&collection->scanner, &collection->rules, collection->presets, error);
  if (!entry->game) return false;
  entry->span = collection->scanner.span;
  NodeId end = game_line_end(entry->game, ROOT);
  entry->epd.position = game_position(entry->game, end);
  if (game_node(entry->game, end)->roll)
    entry->epd.position.turn.roll = game_node(entry->game, end)->roll;
  /* A copy, as a command may change the game's tags. */
  const char *id = game_id(entry->game);
  collection->texts.size = 0;
  if (id && !buffer_add(&collection->texts, id, strlen(id), error)) return false;
  entry->epd.id = id ? collection->texts.items : NULL;
  return true;
}

bool collection_next(Collection *collection, const Entry **entry, Error *error) {
  bool found;
  *entry = NULL;
  if (!open_entry(collection, &found, error)) return false;
  if (collection->empty && collection->title && !collection_failed(collection)) {
    collection->reader.lines.failed = true;
    return fail(error, ERROR_MALFORMED,
                "%s:%ld: this is neither a position nor a game, and none follows",
                collection->reader.name, collection->title);
  }
  if (found && !(collection->holds_games ? read_game : read_position)(collection, error))
    return false;
  *entry = found ? &collection->entry : NULL;
  return true;
}

bool collection_skip(Collection *collection, const Entry **entry, Error *error) {
  bool found;
  *entry = NULL;
  if (!open_entry(collection, &found, error) || !scanner_close_entry(&collection->scanner, error))
    return false;
  if (collection->holds_games) collection->entry.span = collection->scanner.span;
  *entry = found ? &collection->entry : NULL;
  return true;
}

bool collection_seek(Collection *collection, int64_t offset, long line_number, Error *error) {
  scanner_close(&collection->scanner);
  collection->scanner = (Scanner){.window.lines = &collection->reader.lines};
  return reader_seek(&collection->reader, offset, line_number, error);
}

static Origin *origin_of(const Collection *collection, Error *error) {
  const Reader *reader = &collection->reader;
  const Entry *entry = &collection->entry;
  FilePath file = {""};
  if (reader->file_size && !path_expand(reader->name, &file, error)) return NULL;
  const char *texts[] = {file.text, reader->encoding, entry->game ? NULL : entry->epd.id,
                         entry->epd.fields};
  size_t size = sizeof(Origin);
  for (int i = 0; i < LENGTH(texts); i++) size += texts[i] ? strlen(texts[i]) + 1 : 0;
  Origin *origin = allocate(size, error);
  if (!origin) return NULL;
  char *out = (char *)(origin + 1);
  for (int i = 0; i < LENGTH(texts); i++) {
    if (!texts[i]) continue;
    const char *copy = out;
    out = stpcpy(out, texts[i]) + 1;
    texts[i] = copy;
  }
  *origin = (Origin){
      .file = texts[0],
      .encoding = texts[1],
      .id = texts[2],
      .fields = texts[3],
      .entry = entry->number,
      .fingerprint = reader->file_size ? file_fingerprint(fileno(reader->file), entry->span) : 0,
      .record = entry->game && game_has_record(entry->game) ? game_identity(entry->game) : 0,
      .is_game = entry->game,
      .position = entry->game ? *game_start(entry->game) : entry->epd.position};
  return origin;
}

Game *collection_game(const Collection *collection, Error *error) {
  const Entry *entry = &collection->entry;
  CLOSED_BY(game_release_at)
  Game *game = entry->game ? game_retain(entry->game) : game_new(&entry->epd.position, error);
  bool named =
      game && (entry->game || !entry->epd.id || game_set_tag(game, "Id", entry->epd.id, error));
  Origin *origin = named ? origin_of(collection, error) : NULL;
  if (origin) game_set_origin(game, origin);
  return origin ? game_retain(game) : NULL;
}
