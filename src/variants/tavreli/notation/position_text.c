/* Writing positions: BOARD SIDE CASTLING PASSED TURNS. */
#include <string.h>

#include "variants/tavreli/notation/notation.h"

static char letter_of(Colour colour, Kind kind) {
  return (char)(KIND_LETTERS[kind] + (colour == WHITE ? 0 : 'a' - 'A'));
}

static Piece piece_of(Man man, bool unmoved) {
  Colour colour = man_colour(man);
  char letter = letter_of(colour, man_kind(man));
  Piece piece = {(uint8_t)colour, letter, {letter}};
  if (man_is_turned(man)) piece.text[1] = '~';
  if (man_kind(man) == PAWN && !unmoved) {
    piece.text[1] = '=';
    piece.text[2] = letter_of(colour, man_underside(man));
  }
  return piece;
}

static Pile pile_of(const Board *board, Square square) {
  Tower tower = tavreli_board_tower(board, square);
  Pile pile = {.height = tower.height};
  for (int level = 0; level < tower.height; level++)
    pile.pieces[level] = piece_of(tower.men[level], level == 0 && tower.unmoved);
  return pile;
}

Pile tavreli_pile(const Position *position, Square square) {
  return pile_of(board_of(position), square);
}

static char *write_rank(char *out, const Board *board, int rank) {
  for (int file = 0; file < MAX_SIDE; file++) {
    Pile pile = pile_of(board, square_at(file, rank));
    if (pile.height == 1)
      out = stpcpy(out, pile.pieces[0].text);
    else if (pile.height > 1)
      out = stpcpy(stpcpy(stpcpy(out, "("), pile_text(&pile).text), ")");
    else if (file > 0 && is_digit(out[-1]))
      out[-1]++;
    else
      *out++ = '1';
  }
  return out;
}

LongText tavreli_board_text(const Board *board) {
  LongText result = {0};
  char *out = result.text;
  for (int rank = MAX_SIDE - 1; rank >= 0; rank--) {
    out = write_rank(out, board, rank);
    if (rank > 0) *out++ = '/';
  }
  return result;
}

static ShortText castling_text(const Board *board) {
  ShortText result = {"-"};
  int length = 0;
  for (int i = 0; i < LENGTH(CASTLING_CORNERS); i++)
    if (bits_have(board->unmoved, CASTLING_CORNERS[i])) result.text[length++] = CASTLING_LETTERS[i];
  return result;
}

LongText tavreli_text(const Position *position) {
  const Board *board = board_of(position);
  LongText result = tavreli_board_text(board);
  size_t length = strlen(result.text);
  ShortText passed = board->passed == NO_SQUARE ? (ShortText){"-"} : square_text(board->passed);
  snprintf(result.text + length, sizeof result.text - length, " %s %s %s %u",
           colour_letter(position->turn.side), castling_text(board).text, passed.text,
           position->turn.counter);
  return result;
}
