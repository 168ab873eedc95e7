/* Text for people: made safe, and fitted to a terminal. */
#pragma once

#include "stolb/variants/colour.h"

/* How text is to look. */
typedef struct View {
  FILE *out;
  int width; /* of the terminal; 0 if the output is not one */
  bool colour;
  bool interactive;
} View;

/* The terminal code that starts a colour's text; COLOUR_RESET ends it. */
const char *colour_code(Colour colour);
#define COLOUR_RESET "\033[0m"

/* For "%*s": the text, filling so many columns. A negative number puts it at the left. */
#define PADDED(columns, text) utf8_width(text, columns), text
/* The columns that the longest colour's name takes. */
int colour_columns(void);
/* The text with each run of those letters as shown_name gives it. */
LongText shown_names(const char *text, const char *letters);

/* The columns that a line may fill. */
int view_width(const View *view);
/* It translates the format. */
void view_printf(const View *view, const char *format, ...) PRINTF_LIKE(2);
/* A line of the user's text. */
void view_line(const View *view, const char *label, const char *text);
/* The same for text that may have several lines, and tabs. */
void view_text(const View *view, const char *text);
/* Wraps a paragraph, or several with line breaks between. */
void view_paragraph(const View *view, int indent, const char *text);
/* Text that is laid out already. Only a line that is wider than the terminal is wrapped. */
void view_page(const View *view, const char *text);
