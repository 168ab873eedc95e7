#include "output/layout.h"

#include <limits.h>
#include <stdarg.h>
#include <string.h>

enum { WIDEST = 80, NARROWEST = 30 };

int view_width(const View *view) { return (view->width >= NARROWEST ? view->width : WIDEST) - 1; }

/* Black is drawn blue, and white in the terminal's own colour, so both show on any background. */
const char *colour_code(Colour colour) {
  static const char *const CODES[] = {"\033[1m", "\033[1;31m", "\033[1;34m", "\033[1;32m"};
  return CODES[colour];
}

int colour_columns(void) { return utf8_length(colour_name(GREEN)); }

LongText shown_names(const char *text, const char *letters) {
  LongText result = {""};
  for (size_t used = 0, length; *text && used < sizeof result.text; text += length) {
    length = strspn(text, letters) ? strspn(text, letters) : strcspn(text, letters);
    SCOPED char *run = text_start(text, length, IGNORED);
    used +=
        snprintf(result.text + used, sizeof result.text - used, "%s", run ? shown_name(run) : "");
  }
  return result;
}

void view_printf(const View *view, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vfprintf(view->out, _(format), arguments);
  va_end(arguments);
}

void view_line(const View *view, const char *label, const char *text) {
  fputs(label, view->out);
  text_write_escaped(view->out, text, "");
  fputc('\n', view->out);
}

static void write_span(const View *view, const char *text, const char *end) {
  while (text < end) {
    char character[5] = "";
    utf8_encode(utf8_next(&text), character);
    if (strchr("\n\t", *character))
      fputs(character, view->out);
    else
      text_write_escaped(view->out, character, "");
  }
}

void view_text(const View *view, const char *text) { write_span(view, text, strchr(text, '\0')); }

/* Where to end a row: after the last word that fits, or after the first if none does. */
static const char *row_end(const char *text, int room) {
  const char *end = NULL;
  for (const char *next = text; room >= 0 || !end; room--) {
    if (!*next || *next == '\n') return next;
    if (*next == ' ' && next > text && next[-1] != ' ') end = next;
    utf8_next(&next);
  }
  return end;
}

/* Wraps one line of the text, and returns the next. Later rows line up with its first word. */
static const char *wrap_line(const View *view, int width, int indent, const char *text) {
  indent += (int)strspn(text, " ");
  for (text += strspn(text, " ");;) {
    const char *end = row_end(text, width - indent);
    fprintf(view->out, "%*s", indent, "");
    write_span(view, text, end);
    fputc('\n', view->out);
    text = end + strspn(end, " ");
    if (!*text || *text == '\n') return text + (*text == '\n');
  }
}

void view_paragraph(const View *view, int indent, const char *text) {
  int width = view_width(view) < WIDEST ? view_width(view) : WIDEST - 1;
  while (*text) text = wrap_line(view, width, indent, text);
}

void view_page(const View *view, const char *text) {
  while (*text) text = wrap_line(view, view->width ? view->width : INT_MAX, 0, text);
}
