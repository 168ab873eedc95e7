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

/* The columns that a line may fill. */
int view_width(const View *view);
/* A line of the user's text. */
void view_line(const View *view, const char *label, const char *text);
/* The same for text that may have several lines, and tabs. */
void view_text(const View *view, const char *text);
/* Wraps a paragraph, or several with line breaks between. */
void view_paragraph(const View *view, int indent, const char *text);
/* Text that is laid out already. Only a line that is wider than the terminal is wrapped. */
void view_page(const View *view, const char *text);
