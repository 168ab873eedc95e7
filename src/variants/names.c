/* The smallest pieces of notation: colours, squares, faces and rolls. */
#include <stdlib.h>
#include <string.h>

#include "stolb/variants/notation.h"

const char *colour_key(Colour colour) {
  static const char *const NAMES[] = {"white", "red", "black", "green"};
  return NAMES[colour];
}

const char *colour_name(Colour colour) { return shown_name(colour_key(colour)); }
const char *colour_object(Colour colour) { return in_context("object", colour_key(colour)); }

const char *colour_letter(Colour colour) {
  static const char *const LETTERS[] = {"w", "r", "b", "g"};
  return LETTERS[colour];
}

const char *letter_colour_name(const char *letter) {
  return colour_name(letter_index(COLOUR_LETTERS, *letter));
}

const char *colour_tag(Colour colour) {
  static const char *const TAGS[] = {"White", "Red", "Black", "Green"};
  return TAGS[colour];
}

const char *face_name(Face face) {
  static const char *const NAMES[] = {"king", "queen", "rook", "bishop", "knight", "pawn"};
  return NAMES[face];
}

ShortText colours_text(ColourSet colours) {
  ShortText result = {0};
  int length = 0;
  FOR_EACH_BIT (colour, colours) result.text[length++] = COLOUR_LETTERS[colour];
  return result;
}

ShortText square_text(Square square) {
  int rank = rank_of(square) + 1;
  return (ShortText){{(char)('a' + file_of(square)), (char)(rank < 10 ? '0' + rank : '1'),
                      (char)(rank < 10 ? 0 : '0' + rank - 10)}};
}

ShortText roll_text(const Dice *dice, Roll roll) {
  ShortText result = {"-"};
  int length = 0;
  FOR_EACH_BIT (face, roll_faces(roll))
    for (int i = 0; i < roll_count(roll, face); i++) result.text[length++] = dice->letters[face];
  return result;
}

LongText pile_text(const Pile *pile) {
  LongText result;
  char *out = stpcpy(result.text, "");
  for (int i = 0; i < pile->height; i++) out = stpcpy(out, pile->pieces[i].text);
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
  for (Colour colour = 0; colour < COLOURS; colour++) {
    *colours = 1U << colour;
    if (strcmp(letters, colour_key(colour)) == 0) return true;
  }
  *colours = 0;
  for (; letter_index(COLOUR_LETTERS, *letters) >= 0; letters++)
    *colours |= 1U << letter_index(COLOUR_LETTERS, *letters);
  if (*colours && !*letters) return true;
  return fail(error, ERROR_MALFORMED, "'%s' is not a colour: they are w, r, b and g",
              excerpt(text).text);
}

bool colour_parse(const char *text, Colour *colour, Error *error) {
  ColourSet colours;
  if (!colours_parse(text, &colours, error)) return false;
  *colour = bits_first(colours);
  return !bits_several(colours) ||
         fail(error, ERROR_MALFORMED, "'%s' is more than one colour", excerpt(text).text);
}

bool square_parse(const char *text, Shape shape, Square *square, Error *error) {
  Excerpt word = excerpt(text);
  const char *name = fold_word(&word);
  if (!is_letter(name[0]) || !name[1] || name[1 + strspn(name + 1, DIGITS)])
    return fail(error, ERROR_MALFORMED, "'%s' is not a square, such as d4", excerpt(text).text);
  int file = name[0] - 'a',
      rank = name[1] == '0' || strlen(name) > 3 ? -1 : (int)strtol(name + 1, NULL, 10) - 1;
  if (file >= shape.files || rank < 0 || rank >= shape.ranks)
    return fail(error, ERROR_ILLEGAL, "%s is off the board, which runs from a1 to %s", name,
                square_text(square_of(shape.files - 1, shape.ranks - 1)).text);
  *square = square_of(file, rank);
  return true;
}

/* A Latin C looks like the Russian bishop. */
Face face_of_letter(int folded) { return folded == 'c' ? BISHOP : letter_index("kqrbnp", folded); }

Face dice_face(const Dice *dice, int folded) {
  for (Face face = 0; dice->letters[face]; face++)
    if ((int)ascii_lower((uint32_t)dice->letters[face]) == folded) return face;
  return folded == 'c' ? dice_face(dice, 'b') : -1;
}

bool looks_like_roll(const char *text) {
  Excerpt word = excerpt(text);
  const char *letters = fold_word(&word);
  return *letters && !letters[strspn(letters, "kqrbnpc" DIGITS)];
}

bool faces_parse(const char *text, const Dice *dice, int counts[MAX_FACES], Error *error) {
  Excerpt word = excerpt(text);
  const char *letters = fold_word(&word);
  memset(counts, 0, MAX_FACES * sizeof *counts);
  Face face;
  while ((face = dice_face(dice, *letters)) >= 0) {
    counts[face]++;
    if (!*++letters) return true;
  }
  error_set(error, ERROR_MALFORMED, "'%s' is not a word of faces: they are", excerpt(text).text);
  for (int i = 0; dice->letters[i]; i++)
    error_append(error, "%s %c", list_separator(i, !dice->letters[i + 1], _(" and")),
                 dice->letters[i]);
  return false;
}

bool roll_parse(const char *text, const Dice *dice, Roll *roll, Error *error) {
  Excerpt word = excerpt(text);
  *roll = 0;
  if (strcmp(fold_word(&word), "-") == 0) return true;
  if (!dice->count) return fail_diceless(error);
  int counts[MAX_FACES], size = 0;
  if (!faces_parse(text, dice, counts, error)) return false;
  for (Face face = 0; face < MAX_FACES; face++) {
    size += counts[face];
    *roll = (Roll)(*roll + counts[face] * roll_of(face));
  }
  return size <= MAX_DICE || fail_roll_size(dice, size, error);
}
