#include "commands/layout.h"

#include <limits.h>
#include <string.h>

#include "stolb/diagram.h"

enum { WIDEST = 80, NARROWEST = 30 };

static int usable_width(const View *view) {
  return (view->width >= NARROWEST ? view->width : WIDEST) - 1;
}

/* Returns the new column. */
static int end_line(const View *view) {
  fputc('\n', view->out);
  return 0;
}

void view_line(const View *view, const char *label, const char *text) {
  fputs(label, view->out);
  text_write_escaped(view->out, text, "");
  fputc('\n', view->out);
}

static void write_span(const View *view, const char *text, const char *end) {
  while (text < end) {
    Excerpt character = {0};
    uint32_t c = utf8_next(&text);
    utf8_encode(c, character.text);
    if (c == '\n' || c == '\t')
      fputc((int)c, view->out);
    else
      text_write_escaped(view->out, character.text, "");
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
    end_line(view);
    text = end + strspn(end, " ");
    if (!*text || *text == '\n') return text + (*text == '\n');
  }
}

void view_paragraph(const View *view, int indent, const char *text) {
  int width = usable_width(view) < WIDEST ? usable_width(view) : WIDEST - 1;
  while (*text) text = wrap_line(view, width, indent, text);
}

void view_page(const View *view, const char *text) {
  while (*text) text = wrap_line(view, view->width ? view->width : INT_MAX, 0, text);
}

/* The parts of a move's text: [ROLL:]FACE FROM [(COUNT)] -TO. */
typedef struct Parts {
  const char *text;
  int roll; /* the length of each part, with all that comes before it */
  int tower, part;
} Parts;

static Parts parts_of(const json_t *moves, size_t index) {
  const char *text = json_string_value(json_array_get(moves, index));
  const char *colon = strchr(text, ':');
  int roll = colon ? (int)(colon + 1 - text) : 0, part = (int)strcspn(text, "-");
  return (Parts){text, roll, text[part] ? roll + (int)strlen("Nb1") : part, part};
}

/* Where the run of moves that share their first `length` characters with move `first` ends. */
static size_t run_end(const json_t *moves, size_t first, int length) {
  size_t end = first + 1;
  while (end < json_array_size(moves) &&
         strncmp(parts_of(moves, end).text, parts_of(moves, first).text, (size_t)length) == 0)
    end++;
  return end;
}

/* One tower's moves with one face, as "Qd4-a1 a4 a7". Every part of a tower has the same targets,
   so they are listed once: "Qd4(1..3)-a1 a4", where 3 is the whole tower. Returns the next move. */
static size_t write_group(const json_t *moves, size_t first, LongText *group) {
  Parts parts = parts_of(moves, first);
  size_t targets = run_end(moves, first, parts.part + 1) - first,
         end = run_end(moves, first, parts.tower);
  char *out = mempcpy(group->text, parts.text, (size_t)parts.tower);
  if (targets > 0 && end - first > targets)
    out += snprintf(out, sizeof "(1..64)" + 20, "(1..%zu)", (end - first) / targets);
  for (size_t i = first; i < first + targets && parts.text[parts.part]; i++)
    out = stpcpy(stpcpy(out, i == first ? "-" : " "), strchr(parts_of(moves, i).text, '-') + 1);
  *out = '\0';
  return end;
}

/* Breaks at a space if the group is wider than a line. Returns the new column. */
static int put_group(const View *view, int column, const char *group) {
  int width = usable_width(view), tower = (int)strcspn(group, "-");
  fprintf(view->out, "%s%.*s%s", view->colour ? "\033[1m" : "", tower, group,
          view->colour ? COLOUR_RESET : "");
  column += tower;
  for (group += tower; *group; group += strlen(" a1")) {
    if (column + (int)strlen(" a1") > width) column = fprintf(view->out, "\n   ") - 1;
    column += fprintf(view->out, "%.3s", group);
  }
  return column;
}

void view_moves(const View *view, const json_t *moves) {
  int column = 0;
  for (size_t next = 0, face_end = 0; next < json_array_size(moves);) {
    bool new_face = next >= face_end;
    if (new_face) face_end = run_end(moves, next, parts_of(moves, next).roll + 1);
    LongText group;
    next = write_group(moves, next, &group);
    if (column > 0 && (new_face || column + 3 + (int)strlen(group.text) > usable_width(view)))
      column = end_line(view);
    if (column > 0) column += fprintf(view->out, "   ");
    column = put_group(view, column, group.text);
  }
  fprintf(view->out, "%s%zu move%s\n", column ? "\n" : "", json_array_size(moves),
          json_array_size(moves) == 1 ? "" : "s");
}
