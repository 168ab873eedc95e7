/* The syntax of a move: [ROLL:] (pass | 0-0 | 0-0-0 | [FACE] [FROM] [(COUNT)] [STOP...] TO
   [=CHOICE]) [MARKS], with or without separators. It is read from the right, where it is least
   ambiguous. */
#include "variants/pattern.h"

#include <stdlib.h>
#include <string.h>

#include "stolb/variants/notation.h"

#define LETTERS "abcdefghijklmnopqrstuvwxyz"

/* Takes a square off the end of the text. */
static bool take_square(const char *text, size_t *length, int *file, int *rank) {
  size_t start = *length;
  while (start > 0 && is_digit(text[start - 1])) start--;
  if (start == 0 || start == *length || *length - start > 2 || !is_letter(text[start - 1]))
    return false;
  *file = text[start - 1] - 'a';
  int number = text[start] - '0';
  if (*length - start == 2) number = 10 * number + text[start + 1] - '0';
  /* A rank that starts with 0 is off every board. */
  *rank = text[start] == '0' ? LARGEST_SIDE : number - 1;
  *length = start - 1;
  return true;
}

static bool take_count(const char *text, size_t *length, int *count) {
  if (*length == 0 || text[*length - 1] != ')') return true;
  size_t start = *length - 1;
  while (start > 0 && is_digit(text[start - 1])) start--;
  if (start == 0 || text[start - 1] != '(' || start == *length - 1 || *length - start > 7)
    return false;
  *count = (int)strtol(text + start, NULL, 10);
  *length = start - 1;
  return true;
}

/* Reads what precedes the count: a face, an origin, both or neither. */
static bool read_mover(const char *text, size_t length, bool cyrillic_knight, Pattern *pattern) {
  bool face_and_rank = length == 2 && letter_index("kqrnp", text[0]) >= 0 && text[1] != '9';
  bool whole_origin =
      !face_and_rank && take_square(text, &length, &pattern->from_file, &pattern->from_rank);
  if (length == 0) return true;
  pattern->letter = text[0];
  pattern->face = piece_of_letter(text[0]);
  size_t used = length >= 2 && text[0] == 'k' && text[1] == 'p' ? 2 : 1;
  if (pattern->face == KING && used == 1) pattern->other_face = KNIGHT;
  if (pattern->face == KNIGHT && cyrillic_knight) pattern->other_face = KING;
  /* As in chess, a file or a rank alone may tell two towers apart: Nbd2, R1a3. */
  if (!whole_origin && length == used + 1) {
    pattern->from_file = letter_index("abcdefgh", text[used]);
    pattern->from_rank = letter_index("12345678", text[used]);
    used += pattern->from_file != UNSAID || pattern->from_rank != UNSAID;
  }
  /* Other dice have other faces, but those show only as a capital, or before a whole origin. */
  bool is_face =
      pattern->face != UNSAID || (pattern->lone_letter >= 'A' && pattern->lone_letter <= 'Z') ||
      is_digit(pattern->lone_letter) || (whole_origin && (is_letter(*text) || is_digit(*text)));
  return is_face && used == length;
}

/* Cuts off "ROLL:". In "N:c4" the colon is a capture sign, as Russian books write it. */
static char *take_roll(char *text, Pattern *pattern) {
  size_t faces = strspn(text, DIGITS);
  faces += strspn(text + faces, LETTERS);
  if (faces == 0 || text[faces] != ':' || faces >= sizeof pattern->roll.text) return text;
  char *rest = text + faces + 1;
  if (faces == 1 && strlen(rest) == 2) return text;
  if (strlen(rest) == 2 && strspn(text, "kqrbnpc") < faces) return text;
  memcpy(pattern->roll.text, text, faces);
  return rest;
}

/* Returns whether a lone character is the origin's file or rank, as in chess's "dxe5". A b or c
   is read as the bishop, with the file as a second reading if it was typed in lower case. */
static bool read_lone_origin(const char *move, const char *typed, Pattern *pattern) {
  int file = letter_index("abcdefgh", *move);
  pattern->from_rank = letter_index("12345678", *move);
  if (pattern->roll.text[0]) typed = strchr(typed, ':') + 1;
  pattern->lone_letter = typed[text_spaces(typed)];
  if (*move != 'b' && *move != 'c') {
    pattern->from_file = file;
    return file != UNSAID || pattern->from_rank != UNSAID;
  }
  if (pattern->lone_letter == *move && (move[1] == 'x' || move[1] == ':'))
    pattern->lone_file = file;
  return false;
}

/* As in chess: e8=Q, or e7e8q. */
static void take_choice(const char *text, size_t *length, Pattern *pattern) {
  if (*length < 3) return;
  bool has_sign = text[*length - 2] == '=';
  if (letter_index(has_sign ? LETTERS : "qrbnh", text[*length - 1]) < 0) return;
  pattern->choice = text[*length - 1];
  *length -= 1 + has_sign;
}

static bool take_separators(const char *text, size_t *length, int *count) {
  while (*length > 0 && letter_index("-x:", text[*length - 1]) >= 0) --*length;
  return take_count(text, length, count);
}

/* A square is a stop on the way if yet another one comes before it. */
static bool take_stops(const char *text, size_t *length, Pattern *pattern) {
  while (take_separators(text, length, &pattern->count)) {
    size_t rest = *length;
    int file, rank, count, other;
    if (pattern->count != UNSAID || pattern->stop_total == MAX_STOPS ||
        !take_square(text, &rest, &file, &rank))
      return true;
    size_t before = rest;
    if (!take_separators(text, &before, &count) || !take_square(text, &before, &other, &other))
      return true;
    pattern->stops[pattern->stop_total].file = file;
    pattern->stops[pattern->stop_total++].rank = rank;
    *length = rest;
  }
  return false;
}

/* With zeros, or with Latin or Cyrillic letters. */
static Castling read_castling(const char *text) {
  for (int rings = 1; rings <= 3; rings++) {
    uint32_t c = utf8_next(&text);
    if (c != '0' && c != 'o' && c != U'о' && c != U'О') break;
    if (!*text) return (Castling)(rings - 1);
    if (*text++ != '-') break;
  }
  return NO_CASTLING;
}

/* Marks may touch the move, and so may an x for mate or the * of an open result. A dash may not:
   it shows that the move goes on. */
static void cut_marks(char *text) {
  for (char *start = text; *start; start++) {
    const char *end = start;
    for (size_t length; *end != '-' || end[1] == '+' || end[1] == '/'; end += length)
      if (!(length = *end == 'x' || *end == '*' ? 1 : mark_length(end))) break;
    if (*end) continue;
    *start = '\0';
    return;
  }
}

bool pattern_parse(const char *text, Pattern *pattern) {
  *pattern = (Pattern){.face = UNSAID,
                       .other_face = UNSAID,
                       .from_file = UNSAID,
                       .from_rank = UNSAID,
                       .count = UNSAID,
                       .lone_file = UNSAID};
  LongText copy;
  if (!memccpy(copy.text, text, '\0', sizeof copy.text)) return false;
  text_fold(copy.text);
  bool cyrillic_knight = text_fold_pieces(copy.text);
  size_t length = 0;
  for (const char *c = copy.text; *c; c++)
    if (*c != ' ') copy.text[length++] = *c;
  copy.text[length] = '\0';
  cut_marks(copy.text);

  const char *move = take_roll(copy.text, pattern);
  /* The second is the Russian word, as its letters fold. */
  pattern->pass = strcmp(move, "pass") == 0 || strcmp(move, "pac") == 0;
  pattern->castling = read_castling(move);
  if (pattern->pass || pattern->castling) return true;
  length = strlen(move);
  take_choice(move, &length, pattern);
  if (!take_square(move, &length, &pattern->to_file, &pattern->to_rank)) return false;
  if (!take_stops(move, &length, pattern)) return false;
  if (length == 1 && read_lone_origin(move, text, pattern)) return true;
  return read_mover(move, length, cyrillic_knight, pattern);
}

bool looks_like_move(const char *word) {
  Pattern pattern;
  return pattern_parse(word, &pattern);
}
