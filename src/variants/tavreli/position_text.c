/* Towers, boards and positions as text: BOARD SIDE CASTLING PASSED TURNS, or a chess FEN. Letter
   case tells a piece's colour. */
#include "stolb/variants/notation.h"
#include "variants/tavreli/position.h"

#define EXAMPLE "4k3/8/8/3(p=qN)4/8/8/4(PQ)3/R3K3 b Q - 12"
#define PIECE_LETTERS KIND_LETTERS "kqrbnph"
#define BOARD_CHARACTERS PIECE_LETTERS DIGITS "=~()./"

/* The rights in the order of their text, and their corners. */
#define CASTLING_LETTERS "KQkq"
static const Square CASTLING_CORNERS[] = {7, 0, 63, 56};

static char letter_of(Colour colour, Kind kind) {
  return PIECE_LETTERS[colour == WHITE ? kind : NO_KIND + kind];
}

static Piece piece_of(Man man, bool unmoved) {
  Colour colour = man_colour(man);
  char letter = letter_of(colour, man_kind(man));
  Piece piece = {(uint8_t)colour, man, unmoved, letter, {letter}};
  if (man_is_turned(man)) piece.text[1] = '~';
  if (man_kind(man) == PAWN && !unmoved) {
    piece.text[1] = '=';
    piece.text[2] = letter_of(colour, man_underside(man));
  }
  return piece;
}

Pile tavreli_pile(const Position *position, Square square) {
  Tower tower = tavreli_board_tower(board_of(position), square);
  Pile pile;
  pile.height = tower.height;
  for (int level = 0; level < tower.height; level++)
    pile.pieces[level] = piece_of(tower.men[level], level == 0 && tower.unmoved);
  return pile;
}

LongText tavreli_text(const Position *position) {
  const Board *board = board_of(position);
  char castling[sizeof CASTLING_LETTERS] = "-", *out = castling;
  for (int i = 0; i < LENGTH(CASTLING_CORNERS); i++)
    if (bits_have(board->unmoved, CASTLING_CORNERS[i])) *out++ = CASTLING_LETTERS[i];
  return text_format(
      "%s %s %s %s %u", board_text(position).text, colour_letter(position->turn.side), castling,
      board->passed == NO_SQUARE ? "-" : square_text(board->passed).text, position->turn.counter);
}

/* The man that a letter names, with no underside; or NO_MAN. */
static Man man_of_letter(char letter) {
  int index = letter_index(PIECE_LETTERS, letter);
  return index < 0 ? NO_MAN : man_of(index < NO_KIND ? WHITE : BLACK, index % NO_KIND, NO_KIND);
}

static bool is_second_piece(Kind kind) { return kind != KING && kind != PAWN && kind != NO_KIND; }

static bool fail_unexpected(const char *text, Error *error) {
  const char *after = text;
  utf8_next(&after);
  return fail(error, ERROR_MALFORMED,
              "unexpected '%.*s'; the pieces are K, Q, R, B, N, P and H, and ratniks such as P=Q "
              "and Q~, with black's in lower case",
              (int)(after - text), text);
}

/* A ratnik that has moved is written with its second piece, as in P=Q. */
static bool read_moved_ratnik(const char **text, Colour colour, Man *man, Error *error) {
  Man second = man_of_letter((*text)[2]);
  if (man_colour(second) != colour || !is_second_piece(man_kind(second)))
    return fail(error, ERROR_MALFORMED, "the second piece after '%.2s' must be one of %s", *text,
                colour == WHITE ? "RNBQH" : "rnbqh");
  *man = man_of(colour, PAWN, man_kind(second));
  *text += strlen("P=Q");
  return true;
}

/* Reads one man on to the top of the square's tower. */
static bool read_man(const char **text, Square square, Tower *tower, Error *error) {
  Man plain = man_of_letter(**text);
  if (plain == NO_MAN) return fail_unexpected(*text, error);
  if (tower->height == MAX_MEN) return fail_crowded(error);
  Colour colour = man_colour(plain);
  Kind kind = man_kind(plain);
  Man *man = &tower->men[tower->height++];
  if (kind == PAWN && (*text)[1] == '=') return read_moved_ratnik(text, colour, man, error);
  bool marked = is_second_piece(kind) && (*text)[1] == '~';
  *text += 1 + marked;
  *man = marked || kind == HELGI ? man_of(colour, kind, PAWN) : plain;
  if (kind != PAWN) return true;
  *man = ratnik_of(colour, square);
  if (tower->height == 1) tower->unmoved = bits_have(rank_for(colour, 2), square);
  return true;
}

static bool read_men(const char **text, Square square, Tower *tower, Error *error) {
  while (**text && !strchr("()/", **text) && !is_digit(**text))
    if (!read_man(text, square, tower, error)) return false;
  return true;
}

/* One man, or several in brackets. */
static bool read_tower(const char **text, Square square, Tower *tower, Error *error) {
  if (**text != '(') return read_man(text, square, tower, error);
  ++*text;
  if (!read_men(text, square, tower, error)) return false;
  if (tower->height == 0 || **text != ')')
    return fail(error, ERROR_MALFORMED, "a tower is pieces between ( and ), such as (p=qN)");
  ++*text;
  return true;
}

static bool read_whole_tower(const char *text, Square square, Tower *tower, Error *error) {
  if (strcmp(text, ".") == 0) return true;
  if (!(*text == '(' ? read_tower : read_men)(&text, square, tower, error)) return false;
  if (*text) return fail_unexpected(text, error);
  return tower->height || fail(error, ERROR_MALFORMED, "write its pieces from the bottom up");
}

bool tavreli_put(Position *position, Square square, const char *text, Error *error) {
  Board *board = board_of(position);
  Tower tower = {0};
  SCOPED char *plain = text_plain(text, error);
  if (!plain || !read_whole_tower(text_trim(plain), square, &tower, error))
    return fail_at(error, "tower '%s'", excerpt(text).text);
  if (board_men(board) - board->height[square] + tower.height > SLOTS) return fail_crowded(error);
  tower.unmoved |= bits_have(board->unmoved & CORNERS, square);
  tavreli_board_put(board, square, &tower);
  return true;
}

static bool read_rank(const char **text, Board *board, int rank, Error *error) {
  int file = 0;
  while (**text && **text != '/') {
    int gap = **text == '.' ? 1 : is_digit(**text) ? **text - '0' : 0;
    if (is_digit(**text) && is_digit((*text)[1]))
      return fail(error, ERROR_MALFORMED, "two digits in a row");
    if (!gap && **text != '(' && man_of_letter(**text) == NO_MAN)
      return fail_unexpected(*text, error);
    if (file + (gap ? gap : 1) > MAX_SIDE)
      return fail(error, ERROR_MALFORMED, "more than %d squares", MAX_SIDE);
    if (gap) {
      ++*text;
      file += gap;
      continue;
    }
    Tower tower = {0};
    if (!read_tower(text, square_at(file, rank), &tower, error)) return false;
    if (board_men(board) + tower.height > MAX_MEN) return fail_crowded(error);
    tavreli_board_put(board, square_at(file++, rank), &tower);
  }
  return file == MAX_SIDE || fail(error, ERROR_MALFORMED, "%d squares, not %d", file, MAX_SIDE);
}

bool tavreli_board_parse(const char *text, Board *board, Error *error) {
  int ranks = 1;
  for (const char *c = text; *c; c++) ranks += *c == '/';
  if (ranks != MAX_SIDE)
    return fail(error, ERROR_MALFORMED,
                "a board has 8 ranks with / between them, as in '%s'; this has %d", EXAMPLE, ranks);
  tavreli_board_clear(board);
  for (int rank = MAX_SIDE - 1; rank >= 0; rank--, text++)
    if (!read_rank(&text, board, rank, error))
      return error->kind == ERROR_MALFORMED && fail_at(error, "rank %d", rank + 1);
  return true;
}

static bool read_side(const char *text, Turn *turn, Error *error) {
  Colour side;
  if (!colour_parse(text, &side, error) || (side != WHITE && side != BLACK))
    return fail(error, ERROR_MALFORMED, "the side to move is w or b, not '%s'", excerpt(text).text);
  turn->side = (uint8_t)side;
  return true;
}

static bool read_castling(const char *text, Bitboard *corners, Error *error) {
  const char *next = text;
  for (int i = 0; i < LENGTH(CASTLING_CORNERS); i++) {
    if (*next != CASTLING_LETTERS[i]) continue;
    *corners |= square_bit(CASTLING_CORNERS[i]);
    next++;
  }
  return !*next || strcmp(text, "-") == 0 ||
         fail(error, ERROR_MALFORMED, "castling is -, or letters of KQkq in that order, not '%s'",
              excerpt(text).text);
}

static bool grant_castling(Board *board, Bitboard corners, Error *error) {
  Bitboard possible = tavreli_board_castling_corners(board);
  for (int i = 0; i < LENGTH(CASTLING_CORNERS); i++) {
    Square corner = CASTLING_CORNERS[i], home = square_at(4, square_rank(corner));
    if (bits_have(corners & ~possible, corner))
      return fail(error, ERROR_ILLEGAL,
                  "the castling right %c needs the volkhv alone on %s, and its ratoborets at the "
                  "bottom of %s",
                  CASTLING_LETTERS[i], square_text(home).text, square_text(corner).text);
  }
  board->unmoved |= corners;
  return true;
}

static bool read_passed(const char *text, Board *board, Error *error) {
  Square passed = NO_SQUARE;
  if (strcmp(text, "-") != 0 && !square_parse(text, (Shape){MAX_SIDE, MAX_SIDE}, &passed, error))
    return fail(error, ERROR_MALFORMED, "the passed square is - or a square such as e3, not '%s'",
                excerpt(text).text);
  board->passed = (uint8_t)passed;
  return true;
}

/* A FEN ends with the halfmove clock, which is ignored, and the move number. Some have 0 for 1. */
static bool read_counter(const char *turns, const char *move_number, Turn *turn, Error *error) {
  if (!counter_parse(turns, &turn->counter, error)) return false;
  if (!move_number) return true;
  uint32_t number;
  if (!counter_parse(move_number, &number, error)) return false;
  turn->counter = 2 * (number - (number > 0)) + (turn->side == BLACK);
  return turn->counter <= MAX_TURNS ||
         fail(error, ERROR_LIMIT, "move %u is past %d turns", number, MAX_TURNS);
}

bool tavreli_parse(const char *typed, Position *position, Error *error) {
  SCOPED char *text = text_plain(typed, error);
  if (!text) return false;
  enum { BOARD, SIDE, CASTLING, PASSED, TURNS, MOVE_NUMBER, SURPLUS, FIELDS };
  const char *fields[FIELDS] = {"", "w", "-", "-", "0"}, *field;
  char *rest = text;
  for (int i = 0; i < FIELDS && (field = strtok_r(rest, " ", &rest)); i++) fields[i] = field;
  Board *board = board_of(position);
  Bitboard corners = 0;
  if (!tavreli_board_parse(fields[BOARD], board, error) ||
      !read_side(fields[SIDE], &position->turn, error) ||
      !read_castling(fields[CASTLING], &corners, error) ||
      !read_passed(fields[PASSED], board, error) ||
      !read_counter(fields[TURNS], fields[MOVE_NUMBER], &position->turn, error))
    return false;
  if (fields[SURPLUS])
    return fail(error, ERROR_MALFORMED, "unexpected '%s' after BOARD SIDE CASTLING PASSED TURNS",
                excerpt(fields[SURPLUS]).text);
  return tavreli_check(position, error) && grant_castling(board, corners, error) &&
         tavreli_settle(position, error);
}

bool tavreli_looks_like_board(const char *line) {
  Excerpt start = excerpt(line);
  text_fold(start.text);
  const char *word = text_trim(start.text);
  size_t length = strspn(word, BOARD_CHARACTERS);
  const char *slash = memchr(word, '/', length);
  if (!slash) return length > 2 * MAX_SIDE && memchr(word, '(', length) && !word[length];
  return strcspn(word, PIECE_LETTERS) < length || text_starts(word, "8/8/8/");
}
