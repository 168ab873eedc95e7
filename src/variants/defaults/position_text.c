/* Boards and positions as text. */
#include <string.h>

#include "stolb/variants/defaults.h"
#include "stolb/variants/notation.h"
#include "stolb/variants/position.h"

#define BOARD_CHARACTERS "wrbg0123456789*()./"

LongText default_text(const Position *position) {
  Turn turn = position->turn;
  return text_format("%s %c %s %u", board_text(position).text, COLOUR_LETTERS[turn.side],
                     roll_text(&position->rules.dice, turn.roll).text, turn.counter);
}

/* Letter case counts only where it tells two pieces apart. */
static const Piece *piece_of(const Variant *variant, char letter) {
  const Piece *alike = NULL;
  for (const Piece *piece = variant->pieces; *piece->text; piece++) {
    if (*piece->text == letter) return piece;
    if (ascii_lower((uint32_t)*piece->text) == ascii_lower((uint32_t)letter)) alike = piece;
  }
  return alike;
}

static LongText letters_of(const Variant *variant) {
  LongText list;
  char *out = list.text;
  for (const Piece *piece = variant->pieces; *piece->text; piece++)
    out = stpcpy(stpcpy(out, piece == variant->pieces ? "" : ", "), piece->text);
  return list;
}

static bool check_pieces(const char *text, const Variant *variant, Error *error) {
  int pieces = 0;
  for (; *text; text++) pieces += piece_of(variant, *text) != NULL;
  return pieces <= variant->most_pieces ||
         fail(error, ERROR_LIMIT,
              variant->has_piece_kinds ? N_("%d pieces: a board holds at most %d")
                                       : N_("%d checkers: a board holds at most %d"),
              pieces, variant->most_pieces);
}

/* Reads up to so many letters of pieces, and returns what follows them. */
static const char *read_pieces(const char *text, const Variant *variant, int most, Pile *pile) {
  pile->height = 0;
  for (const Piece *piece; pile->height < most && (piece = piece_of(variant, *text)); text++)
    pile->pieces[pile->height++] = *piece;
  return text;
}

/* Reads a tower, a wall or some empty squares. For a wall, the pile's height is -1. */
static bool read_squares(const char **text, const Variant *variant, Pile *pile, int *squares,
                         Error *error) {
  const char *start = *text;
  *squares = 1;
  *text = read_pieces(start + (*start == '('), variant, *start == '(' ? MAX_PIECES : 1, pile);
  if (*start == '(')
    return (pile->height > 0 && *(*text)++ == ')') ||
           fail(error, ERROR_MALFORMED, "a tower is letters of %s between ( and ), bottom first",
                letters_of(variant).text);
  if (pile->height > 0) return true;
  utf8_next(text);
  if (*start == '*') pile->height = -1;
  if (is_digit(*start)) *squares = *start - '0';
  if (is_digit(*start) && is_digit(**text)) {
    *squares = 10 * *squares + *(*text)++ - '0';
    if (*squares < 10 || *squares > variant->largest_side || is_digit(**text))
      return fail(error, ERROR_MALFORMED, "two digits in a row");
  }
  return letter_index("*.123456789", *start) >= 0 ||
         fail(error, ERROR_MALFORMED,
              "unexpected '%.*s'; a board holds %s, towers in ( ), * and 1 to %d",
              (int)(*text - start), start, letters_of(variant).text, variant->largest_side);
}

/* Reads a rank, and counts its squares. Only the first `files` of them are put on the board. */
static bool read_rank(const char **text, Position *position, int files, int rank, int *width,
                      Error *error) {
  const Variant *variant = variant_of(position);
  for (*width = 0; **text && **text != '/';) {
    Pile pile;
    int squares;
    if (!read_squares(text, variant, &pile, &squares, error))
      return fail_at(error, "rank %d", rank + 1);
    if (*width < files && pile.height &&
        !variant->place(position, square_of(*width, rank), pile.height < 0 ? NULL : &pile, error))
      return false;
    if ((*width += squares) > variant->largest_side)
      return fail(error, ERROR_MALFORMED, "rank %d: more than %d files", rank + 1,
                  variant->largest_side);
  }
  return true;
}

bool default_parse_board(const char *text, Position *position, Error *error) {
  const Variant *variant = variant_of(position);
  int ranks = 1, strangers = 0, files;
  for (const char *c = text; *c; c++) {
    ranks += *c == '/';
    strangers += is_letter(*c) && !piece_of(variant, *c);
  }
  if (ranks == TILE_SIDE && strangers > 1 && !text[strspn(text, "KQRBNPkqrbnp12345678/")])
    return fail(error, ERROR_MALFORMED, "this is a chess FEN, which needs the rules tavreli");
  if (!strangers && !check_pieces(text, variant, error)) return false;
  if (ranks < SMALLEST_SIDE || ranks > variant->largest_side)
    return fail(
        error, ERROR_MALFORMED,
        "a board has %d to %d ranks with / between them, as in '4/1(wbw)*1/4/b2w'; this has %d",
        SMALLEST_SIDE, variant->largest_side, ranks);
  if (!read_rank(&(const char *){text}, position, 0, ranks - 1, &files, error)) return false;
  if (files < SMALLEST_SIDE)
    return fail(error, ERROR_MALFORMED, "rank %d: a board has at least %d files", ranks,
                SMALLEST_SIDE);
  if (!variant->clear(position, files, ranks, error)) return false;
  for (int rank = ranks - 1, width; rank >= 0; rank--, text++) {
    if (!read_rank(&text, position, files, rank, &width, error)) return false;
    if (width != files)
      return fail(error, ERROR_MALFORMED, "rank %d has %d squares, and rank %d has %d", rank + 1,
                  width, ranks, files);
  }
  return true;
}

bool default_parse(const char *typed, Position *position, Error *error) {
  SCOPED char *text = text_plain(typed, error);
  if (!text) return false;
  enum { BOARD, SIDE, ROLL, COUNTER, SURPLUS, FIELDS };
  const char *fields[FIELDS] = {"", "w", "-", "0"}, *field;
  char *rest = text;
  for (int i = 0; i < FIELDS && (field = strtok_r(rest, " ", &rest)); i++) fields[i] = field;
  Colour side;
  if (!default_parse_board(fields[BOARD], position, error) ||
      !colour_parse(fields[SIDE], &side, error))
    return false;
  if (fields[SURPLUS])
    return fail(error, ERROR_MALFORMED, "unexpected '%s' after BOARD SIDE ROLL TURNS",
                excerpt(fields[SURPLUS]).text);
  position->turn.side = (uint8_t)side;
  return roll_parse(fields[ROLL], &position->rules.dice, &position->turn.roll, error) &&
         counter_parse(fields[COUNTER], &position->turn.counter, error) &&
         position_settle(position, error);
}

bool default_put(Position *position, Square square, const char *typed, Error *error) {
  const Variant *variant = variant_of(position);
  if (strcmp(typed, "*") == 0) return variant->place(position, square, NULL, error);
  SCOPED char *plain = text_plain(typed, error);
  if (!plain || !check_pieces(plain, variant, error)) return false;
  const char *text = text_trim(plain);
  Pile pile;
  const char *rest = read_pieces(text + (*text == '('), variant, MAX_PIECES, &pile);
  if (strcmp(text, ".") != 0 && (pile.height == 0 || strcmp(rest, *text == '(' ? ")" : "") != 0))
    return fail(error, ERROR_MALFORMED, "'%s' is not a tower: write its %s (%s) from the bottom up",
                excerpt(typed).text, variant->has_piece_kinds ? _("pieces") : _("colours"),
                letters_of(variant).text);
  return variant->place(position, square, &pile, error);
}

bool default_looks_like_board(const char *line) {
  Excerpt start = excerpt(line);
  text_fold(start.text);
  const char *word = text_trim(start.text);
  size_t length = strcspn(word, " {");
  if (strncmp(word, "fen ", length + 1) == 0 || strncmp(word, "position ", length + 1) == 0)
    return strchr(word, '/');
  const char *slash = memchr(word, '/', length);
  bool is_date = strspn(word, DIGITS "/") == length && length > 4 && is_digit(word[length - 1]) &&
                 is_digit(word[length - 2]);
  /* The first rank may be the broken one, if two more follow. */
  if (slash)
    return !is_date && (word + strspn(word, BOARD_CHARACTERS "kqnp") > slash ||
                        memrchr(word, '/', length) != slash);
  /* A turn number is made of a board's characters too, and so is a move such as b3. */
  bool numbered = is_digit(*word) && word[strspn(word, DIGITS)] == '.';
  if (strspn(word, BOARD_CHARACTERS) < length || length == 0 || numbered || starts_with_move(word))
    return false;
  /* No slash yet: a tall tower, or a lone rank before a side. */
  const char *side = word + length + strspn(word + length, " ");
  return (word[0] != '(' || !is_digit(word[1])) &&
         (memchr(word, '(', length) ||
          (letter_index(COLOUR_LETTERS, side[0]) >= 0 && !is_letter(side[1])));
}
