/* Writing positions: BOARD SIDE CASTLING PASSED TURNS. */
#include <string.h>

#include "variants/tavreli/notation/notation.h"

static char letter_of(Colour colour, Kind kind) {
  return (char)(KIND_LETTERS[kind] + (colour == WHITE ? 0 : 'a' - 'A'));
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

static ShortText castling_text(const Board *board) {
  ShortText result = {"-"};
  int length = 0;
  for (int i = 0; i < LENGTH(CASTLING_CORNERS); i++)
    if (bits_have(board->unmoved, CASTLING_CORNERS[i])) result.text[length++] = CASTLING_LETTERS[i];
  return result;
}

LongText tavreli_text(const Position *position) {
  const Board *board = board_of(position);
  LongText result = board_text(position);
  size_t length = strlen(result.text);
  ShortText passed = board->passed == NO_SQUARE ? (ShortText){"-"} : square_text(board->passed);
  snprintf(result.text + length, sizeof result.text - length, " %s %s %s %u",
           colour_letter(position->turn.side), castling_text(board).text, passed.text,
           position->turn.counter);
  return result;
}
