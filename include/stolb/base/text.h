/* UTF-8 text: reading it as people type it, and writing it so that it stays text. */
#pragma once

#include <stdint.h>
#include <stdio.h>

#include "stolb/base/array.h"

enum { MAX_LINE = 1 << 20, NOT_UTF8 = 0x110000, BYTE_ORDER_MARK = 0xFEFF };

/* Texts are returned by value, so `square_text(s).text` can be an argument of printf. */
typedef struct ShortText {
  char text[24];
} ShortText;

typedef struct LongText {
  char text[1024];
} LongText;

LongText text_format(const char *format, ...) PRINTF_LIKE(1);
/* For qsort, of items that start with their text. */
int text_compare(const void *a, const void *b);

/* Decodes one character and steps past it. A stray byte is NOT_UTF8; the end is 0, and stays. */
uint32_t utf8_next(const char **text);
bool utf8_valid(const char *text);
int utf8_length(const char *text);
/* How many bytes the first characters take; all of them, if there are fewer. */
int utf8_span(const char *text, int characters);
/* What printf, which counts bytes, needs as a width to fill so many columns with the text. */
int utf8_width(const char *text, int columns);
/* Returns how many bytes it wrote, 4 at most. */
int utf8_encode(uint32_t character, char *bytes);

#define DIGITS "0123456789"

static inline bool is_digit(int c) { return c >= '0' && c <= '9'; }
static inline bool is_letter(int c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }
static inline uint32_t ascii_lower(uint32_t c) {
  return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c;
}
/* The place of a character among the letters, or -1. */
static inline int letter_index(const char *letters, int c) {
  for (int i = 0; letters[i]; i++)
    if (letters[i] == c) return i;
  return -1;
}

bool is_space(uint32_t character);
bool is_quote(uint32_t character);
bool is_dash(uint32_t character);
/* Characters that a terminal would obey, or that reorder or break the line around them. */
bool is_control(uint32_t character);

/* How many bytes of white space the text starts with. */
size_t text_any_spaces(const char *text);

/* The same, but quick if there is one plain space or none. */
static inline size_t text_spaces(const char *text) {
  size_t plain = *text == ' ';
  return text[plain] > ' ' && text[plain] < 0x7F ? plain : text_any_spaces(text);
}

/* Cuts the white space off the end, and returns the start past any there. */
char *text_trim(char *text);
/* The same words, in ASCII only, whatever the locale. */
bool text_same(const char *a, const char *b);
bool text_starts(const char *text, const char *prefix);
/* These know the letter case of every alphabet. The first gives what follows the prefix,
   or NULL. */
const char *text_after_any_case(const char *text, const char *prefix);
bool text_contains_any_case(const char *text, const char *part);

/* In place: ASCII letters to lower case, every kind of space and quote to ' ', dashes to '-'.
   "Kp", the Russian king in Latin letters, is one letter, and only its case tells. */
void text_fold(char *text);
/* After text_fold, in place: figurines, Russian piece names and Cyrillic look-alikes to Latin.
   Returns whether a Cyrillic K was read as the knight. */
bool text_fold_pieces(char *text);
/* A copy, which the caller frees, with its spaces, quotes and dashes folded, but not its letters.
 */
char *text_plain(const char *text, Error *error);

/* Writes controls as \u001b, a stray byte as U+FFFD, and each of `specials` after a backslash. */
void text_write_escaped(FILE *out, const char *text, const char *specials);
/* The length of the text before its first unescaped `closer`, or its end. */
size_t text_until(const char *text, char closer);
/* Undoes text_write_escaped in place, for the specials \ and `closer`. */
void text_unescape(char *text, char closer);

/* What stands before the space and the item, in a list such as "a, b or c". */
static inline const char *list_separator(int index, bool is_last, const char *conjunction) {
  return index == 0 ? "" : is_last ? conjunction : ",";
}

/* The start of a text, short enough to quote in a message. */
typedef struct Excerpt {
  char text[80];
} Excerpt;
Excerpt excerpt(const char *text);
