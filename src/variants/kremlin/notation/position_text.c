/* Boards and positions as text. */
#include <string.h>

#include "stolb/variants/notation.h"
#include "variants/kremlin/notation/notation.h"
#include "variants/kremlin/position.h"

#define EXAMPLE "4/1(wbw)*1/4/b2w w N 12"
#define BOARD_CHARACTERS "wrbg0123456789*()./"

LongText kremlin_text(const Position *position) {
  LongText result = board_text(position);
  size_t length = strlen(result.text);
  Turn turn = position->turn;
  snprintf(result.text + length, sizeof result.text - length, " %c %s %u",
           COLOUR_LETTERS[turn.side], roll_text(turn.roll).text, turn.counter);
  return result;
}

/* One rank's squares, before the board's width is known. */
typedef struct Row {
  int width;
  unsigned walls;
  Tower towers[MAX_SIDE];
} Row;

static bool read_tower(const char **text, Tower *tower, Error *error) {
  bool bracketed = **text == '(';
  const char *letters = *text + bracketed;
  size_t height = bracketed ? strspn(letters, COLOUR_LETTERS) : 1;
  if (bracketed && (height == 0 || letters[height] != ')'))
    return fail(error, ERROR_MALFORMED, "a tower is colour letters between ( and ), such as (wbw)");
  for (size_t i = 0; i < height; i++)
    *tower = tower_cover(*tower, tower_of(letter_index(COLOUR_LETTERS, letters[i])));
  *text = letters + height + bracketed;
  return true;
}

static bool read_row(const char **text, Row *row, Error *error) {
  while (**text && **text != '/') {
    char c = **text;
    bool tower = c == '(' || letter_index(COLOUR_LETTERS, c) >= 0;
    if (is_digit(c) && is_digit((*text)[1]))
      return fail(error, ERROR_MALFORMED, "two digits in a row");
    if (!tower && letter_index("*.123456789", c) < 0) {
      const char *after = *text;
      utf8_next(&after);
      return fail(error, ERROR_MALFORMED,
                  "unexpected '%.*s'; a board holds w, r, b, g, towers such as (wb), * and 1 to 8",
                  (int)(after - *text), *text);
    }
    int file = row->width;
    row->width += is_digit(c) ? c - '0' : 1;
    if (row->width > MAX_SIDE) return fail(error, ERROR_MALFORMED, "more than %d files", MAX_SIDE);
    row->walls |= (unsigned)(c == '*') << file;
    if (!tower)
      ++*text;
    else if (!read_tower(text, &row->towers[file], error))
      return false;
  }
  return true;
}

static int count_of(const char *text, const char *characters) {
  int count = 0;
  for (; *text; text++) count += letter_index(characters, *text) >= 0;
  return count;
}

bool board_parse(const char *text, Board *board, Error *error) {
  int ranks = count_of(text, "/") + 1, checkers = count_of(text, COLOUR_LETTERS);
  if (ranks == MAX_SIDE && count_of(text, "kqnp") > 1 && !text[strspn(text, "kqrbnp12345678/")])
    return fail(error, ERROR_MALFORMED,
                "this is a chess FEN, which needs the rules tavreli; here a position has checkers, "
                "as in '" EXAMPLE "'");
  if (checkers > MAX_CHECKERS && !text[strspn(text, BOARD_CHARACTERS)])
    return fail(error, ERROR_LIMIT, "%d checkers: a board holds at most %d", checkers,
                MAX_CHECKERS);
  if (ranks < MIN_SIDE || ranks > MAX_SIDE)
    return fail(error, ERROR_MALFORMED,
                "a board has %d to %d ranks with / between them, as in '" EXAMPLE "'; this has %d",
                MIN_SIDE, MAX_SIDE, ranks);
  for (int rank = ranks - 1; rank >= 0; rank--, text++) {
    Row row = {0};
    if (!read_row(&text, &row, error)) return fail_at(error, "rank %d", rank + 1);
    if (rank == ranks - 1 && row.width < MIN_SIDE)
      return fail(error, ERROR_MALFORMED, "rank %d: a board has at least %d files", rank + 1,
                  MIN_SIDE);
    if (rank == ranks - 1) board_init(board, row.width, ranks);
    if (row.width != board->files)
      return fail(error, ERROR_MALFORMED, "rank %d has %d squares, and rank %d has %d", rank + 1,
                  row.width, ranks, board->files);
    for (int file = 0; file < row.width; file++) {
      board_put(board, square_at(file, rank), row.towers[file]);
      board_set_wall(board, square_at(file, rank), bits_have(row.walls, file));
    }
  }
  return true;
}

bool kremlin_parse(const char *typed, Position *position, Error *error) {
  SCOPED char *text = text_folded(typed, error);
  if (!text) return false;
  enum { BOARD, SIDE, ROLL, COUNTER, SURPLUS, FIELDS };
  const char *fields[FIELDS] = {"", "w", "-", "0"}, *field;
  char *rest = text;
  for (int i = 0; i < FIELDS && (field = strtok_r(rest, " ", &rest)); i++) fields[i] = field;
  Colour side;
  if (!board_parse(fields[BOARD], board_of(position), error) ||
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

bool tower_parse(const char *text, Tower *tower, Error *error) {
  SCOPED char *folded = text_folded(text, error);
  if (!folded) return false;
  const char *letters = text_trim(folded);
  bool bracketed = *letters == '(';
  letters += bracketed;
  size_t height = strspn(letters, COLOUR_LETTERS);
  bool whole = height > 0 && strcmp(letters + height, bracketed ? ")" : "") == 0;
  *tower = (Tower){0};
  for (size_t i = 0; i < height && i < MAX_CHECKERS; i++)
    *tower = tower_cover(*tower, tower_of(letter_index(COLOUR_LETTERS, letters[i])));
  if (!whole)
    return fail(error, ERROR_MALFORMED,
                "'%s' is not a tower: write its colours (w, r, b, g) from the bottom up",
                excerpt(text).text);
  return height <= MAX_CHECKERS ||
         fail(error, ERROR_LIMIT, "%zu checkers: a board holds at most %d", height, MAX_CHECKERS);
}

bool kremlin_looks_like_board(const char *line) {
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
