#include "io/change.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>

static bool open_collection(Collection *collection, const Destination *destination, int file,
                            Error *error) {
  Rules any = rules_default();
  collection_init(collection, &any, NULL);
  FILE *stream = file < 0 ? NULL : fdopen(file, "r");
  if (!stream) return fail_system(error, "read", destination->target.name);
  return reader_attach(&collection->reader, stream, destination->target.name, destination->encoding,
                       (Audience){.control = destination->control}, error) &&
         collection_sniff(collection, error);
}

bool change_open(Change *change, Destination *destination, int flags, Error *error) {
  *change = (Change){destination, target_lock(&destination->target, flags, error), .error = error};
  const Collection *collection = &change->collection;
  if (change->file < 0 || !open_collection(&change->collection, destination, change->file, error))
    return false;
  return collection->empty || collection->holds_games == destination->is_game ||
         fail(error, ERROR_MALFORMED, "%s: the file holds %s, and cannot take a %s",
              destination->target.name, destination->is_game ? "positions" : "games",
              destination->is_game ? "game" : "position");
}

void change_close(Change *change) {
  collection_close(&change->collection);
  free(change->line.items);
  free(change->bytes.items);
}

/* Each line of a file that was found to be in Windows-1251 is read by itself. So there UTF-8 serves
   for a line that the encoding lacks a character of, or that would pass for UTF-8. */
static bool encode_line(Change *change, const char *line, size_t size) {
  Reader *reader = &change->collection.reader;
  Buffer *encoded = &change->line;
  bool recoded = reader->encoding.name &&
                 encoding_encode(&reader->encoding, line, size, encoded, change->error);
  if (reader->decode_all && !recoded) return fail_at(change->error, "%s", reader->name);
  if (reader->decode_all || (recoded && !utf8_valid(encoded->items)))
    return buffer_add(&change->bytes, encoded->items, encoded->size, change->error);
  return buffer_add(&change->bytes, line, size, change->error);
}

bool change_encode(Change *change, const char *text) {
  const char *line_end = change->collection.reader.has_returns ? "\r\n" : "\n";
  change->bytes.size = 0;
  for (size_t size;; text += size + 1) {
    if (!encode_line(change, text, size = strcspn(text, "\n"))) return false;
    if (!text[size]) return true;
    if (!encode_line(change, line_end, strlen(line_end))) return false;
  }
}

const char *closing_needed(const Collection *collection) {
  return collection->holds_games && collection->entry.number > 0 &&
                 scanner_takes_more_tags(&collection->scanner)
             ? "*\n\n"
             : "";
}

bool destination_has_several(const Destination *destination, bool *several, Error *error) {
  *several = false;
  if (!destination->target.exists || target_is_stream(&destination->target)) return true;
  Collection collection;
  const Entry *entry = NULL;
  bool read = open_collection(&collection, destination,
                              open(destination->target.path.text, O_RDONLY | O_CLOEXEC), error) &&
              collection_skip(&collection, &entry, error) &&
              collection_skip(&collection, &entry, error);
  collection_close(&collection);
  /* What cannot be read may hold anything. */
  *several = entry || !read;
  return read || error->kind != ERROR_INTERRUPTED;
}
