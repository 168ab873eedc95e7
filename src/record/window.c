#include <stdlib.h>
#include <string.h>

#include "stolb/base/text.h"
#include "stolb/record/lines.h"

static bool read_line(Window *window, Error *error) {
  Lines *lines = window->lines;
  Error fault;
  bool read, after_blank = false;
  while ((read = lines->next(lines, &fault)) && lines->last.text &&
         !lines->last.text[text_spaces(lines->last.text)])
    after_blank = true;
  if (!read && lines->failed) {
    *error = fault;
    return false;
  }
  Line line = lines->last;
  line.after_blank = after_blank;
  line.faulty = !read;
  if (line.faulty) line.fault = fault.kind;
  const char *text = read ? line.text : fault.message;
  lines->failed = !array_grow(window, error) || (text && !(line.text = text_copy(text, error)));
  if (!lines->failed) window->items[window->size++] = line;
  return !lines->failed;
}

bool window_line(Window *window, size_t index, Line *line, Error *error) {
  while (window->first + window->size <= index)
    if (!read_line(window, error)) return false;
  *line = window->items[index - window->first];
  return true;
}

void window_forget_before(Window *window, size_t index) {
  while (window->first + window->forgotten < index && window->forgotten < window->size)
    free(window->items[window->forgotten++].text);
  if (window->forgotten == 0 || 2 * window->forgotten < window->size) return;
  window->first += window->forgotten;
  window->size -= window->forgotten;
  memmove(window->items, window->items + window->forgotten, window->size * sizeof(Line));
  window->forgotten = 0;
}

void window_close(Window *window) {
  window_forget_before(window, SIZE_MAX);
  free(window->items);
}

int64_t line_offset(const Line *line, const char *place) {
  if (!place || !*place) return line->span.end;
  int64_t offset = line->span.start + (place - line->text);
  for (const char *byte = line->text; line->recoded && byte < place; byte++)
    offset -= ((unsigned char)*byte & 0xC0) == 0x80;
  return offset;
}
