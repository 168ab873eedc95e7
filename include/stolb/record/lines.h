/* The lines of a file, and a window that looks ahead in them. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "stolb/base/notice.h"

/* A stretch of a file's bytes. The end is -1 if it is not known. */
typedef struct Span {
  int64_t start, end;
} Span;

typedef struct Line {
  char *text; /* in UTF-8, with no line end; NULL at the end of the file */
  long number;
  Span span;
  bool recoded;     /* the file has one byte for each character of the text */
  bool after_blank; /* in a window: an empty line comes before it */
  bool faulty;      /* in a window: it cannot be read, and the text says why */
  ErrorKind fault;
} Line;

typedef struct Lines {
  /* Sets `last`, whose text holds until the next call. An error does not name its place. */
  bool (*next)(struct Lines *self, Error *error);
  const char *name;
  Line last;
  bool failed; /* nothing more can be read; after any other error, the next line can */
  Notices notices;
} Lines;

/* The lines that are not empty, numbered from 0. Start it zeroed, with `lines` set. */
typedef struct Window {
  Lines *lines;
  Line *items;
  size_t size, capacity;
  size_t first;     /* the number of items[0] */
  size_t forgotten; /* how many of the items */
} Window;

/* Reads on as far as needed. The line's text holds until the line is forgotten. */
bool window_line(Window *window, size_t index, Line *line, Error *error);
void window_forget_before(Window *window, size_t index);
void window_close(Window *window);
/* Where a place in the line's text is in the file. */
int64_t line_offset(const Line *line, const char *place);
