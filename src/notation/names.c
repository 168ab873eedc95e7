/* The smallest pieces of notation: colours, squares, faces, rolls and towers. */
#include <stdlib.h>
#include <string.h>

#include "stolb/notation.h"
#include "stolb/text.h"

const char *colour_name(int colour) {
  static const char *const NAMES[] = {"white", "red", "black", "green"};
  return NAMES[colour];
}

const char *colour_letter(int colour) {
  static const char *const LETTERS[] = {"w", "r", "b", "g"};
  return LETTERS[colour];
}

const char *letter_colour_name(const char *letter) {
  return colour_name(letter_index(COLOUR_LETTERS, *letter));
}

const char *colour_tag(int colour) {
  static const char *const TAGS[] = {"White", "Red", "Black", "Green"};
  return TAGS[colour];
}

const char *face_name(int face) {
  static const char *const NAMES[] = {"king", "queen", "rook", "bishop", "knight", "pawn"};
  return NAMES[face];
}

const char *ending_name(Ending ending) {
  static const char *const NAMES[] = {NULL, "capture", "citadel", "limit", "time"};
  return NAMES[ending];
}

ShortText colours_text(ColourSet colours) {
  ShortText result = {0};
  int length = 0;
  FOR_EACH_BIT (colour, colours) result.text[length++] = COLOUR_LETTERS[colour];
  return result;
}

ShortText square_text(int square) {
  return (ShortText){{(char)('a' + square_file(square)), (char)('1' + square_rank(square))}};
}

ShortText roll_text(Roll roll) {
  ShortText result = {"-"};
  int length = 0;
  for (int face = 0; face < FACES; face++)
    for (int i = 0; i < roll_count(roll, face); i++) result.text[length++] = FACE_LETTERS[face];
  return result;
}

LongText tower_text(Tower tower) {
  LongText result;
  for (int i = 0; i < tower.height; i++)
    result.text[i] = COLOUR_LETTERS[tower_colour(tower, tower.height - 1 - i)];
  result.text[tower.height] = '\0';
  return result;
}

/* Folds a short word into the excerpt's own buffer. One too long ends in dots, and is no name. */
static const char *fold_word(Excerpt *word) {
  text_fold(word->text);
  text_fold_pieces(word->text);
  return text_trim(word->text);
}

bool colours_parse(const char *text, ColourSet *colours, Error *error) {
  Excerpt word = excerpt(text);
  const char *letters = fold_word(&word);
  for (int colour = 0; colour < COLOURS; colour++) {
    *colours = 1U << colour;
    if (strcmp(letters, colour_name(colour)) == 0) return true;
  }
  *colours = 0;
  for (; letter_index(COLOUR_LETTERS, *letters) >= 0; letters++)
    *colours |= 1U << letter_index(COLOUR_LETTERS, *letters);
  if (*colours && !*letters) return true;
  return fail(error, ERROR_MALFORMED, "'%s' is not a colour: they are w, r, b and g",
              excerpt(text).text);
}

bool colour_parse(const char *text, int *colour, Error *error) {
  ColourSet colours;
  if (!colours_parse(text, &colours, error)) return false;
  *colour = bits_first(colours);
  return !bits_several(colours) ||
         fail(error, ERROR_MALFORMED, "'%s' is more than one colour", excerpt(text).text);
}

bool square_parse(const char *text, const Board *board, int *square, Error *error) {
  Excerpt word = excerpt(text);
  const char *name = fold_word(&word);
  if (!is_letter(name[0]) || !name[1] || name[1 + strspn(name + 1, DIGITS)])
    return fail(error, ERROR_MALFORMED, "'%s' is not a square, such as d4", excerpt(text).text);
  int file = name[0] - 'a', rank = name[1] - '1';
  if (file >= board->files || rank < 0 || rank >= board->ranks || name[2])
    return fail(error, ERROR_ILLEGAL, "%s is off the board, which runs from a1 to %s", name,
                square_text(square_at(board->files - 1, board->ranks - 1)).text);
  *square = square_at(file, rank);
  return true;
}

/* A Latin C looks like the Russian bishop. */
int face_of_letter(int folded) { return folded == 'c' ? BISHOP : letter_index("kqrbnp", folded); }

bool faces_parse(const char *text, int counts[FACES], Error *error) {
  Excerpt word = excerpt(text);
  const char *letters = fold_word(&word);

  memset(counts, 0, FACES * sizeof *counts);
  do {
    int face = face_of_letter(*letters);
    if (face < 0)
      return fail(error, ERROR_MALFORMED,
                  "'%s' is not a word of faces: they are K, Q, R, B, N and P", excerpt(text).text);
    counts[face]++;
  } while (*++letters);
  return true;
}

bool roll_parse(const char *text, const Rules *rules, Roll *roll, Error *error) {
  Excerpt word = excerpt(text);
  *roll = 0;
  if (strcmp(fold_word(&word), "-") == 0) return true;
  int counts[FACES], size = 0;
  if (!faces_parse(text, counts, error)) return false;
  for (int face = 0; face < FACES; face++) {
    size += counts[face];
    *roll = (Roll)(*roll + counts[face] * roll_of(face));
  }
  if (size <= MAX_DICE) return true;
  return fail(error, ERROR_ILLEGAL, "the roll has %d faces, and the rules have dice=%d", size,
              rules->dice);
}

bool tower_parse(const char *text, Tower *tower, Error *error) {
  char *folded = text_folded(text, error);
  if (!folded) return false;
  const char *letters = text_trim(folded);
  bool bracketed = *letters == '(';
  letters += bracketed;
  size_t height = strspn(letters, COLOUR_LETTERS);
  bool whole = height > 0 && strcmp(letters + height, bracketed ? ")" : "") == 0;
  *tower = (Tower){0};
  for (size_t i = 0; i < height && i < MAX_CHECKERS; i++)
    *tower = tower_cover(*tower, tower_of(letter_index(COLOUR_LETTERS, letters[i])));
  free(folded);
  if (!whole)
    return fail(error, ERROR_MALFORMED,
                "'%s' is not a tower: write its colours (w, r, b, g) from the bottom up",
                excerpt(text).text);
  return height <= MAX_CHECKERS ||
         fail(error, ERROR_LIMIT, "%zu checkers: a board holds at most %d", height, MAX_CHECKERS);
}
