#include "lua/variant/board.h"

_Static_assert(sizeof(Board) <= sizeof((Undo *)0)->board && sizeof(Board) % 8 == 0,
               "the defaults can copy it and hash it");

/* Opens a gap at that place among the tokens, which is in the cell's tower; or with a count below
   0, closes the one before that place. */
static void resize(Board *board, Cell cell, int place, int count) {
  int cells = board_cells(board), total = board->starts[cells];
  memmove(board->tokens + place + count, board->tokens + place, (size_t)(total - place));
  if (count < 0) memset(board->tokens + total + count, 0, (size_t)-count);
  while (cell++ < cells) board->starts[cell] = (uint8_t)(board->starts[cell] + count);
}

void board_carry(Board *board, Cell from, Cell to, int count, bool goes_under) {
  Token part[MAX_PIECES];
  memcpy(part, board_token(board, from, count - 1), (size_t)count);
  resize(board, from, board->starts[from + 1], -count);
  int place = board->starts[goes_under ? to : to + 1];
  resize(board, to, place, count);
  memcpy(board->tokens + place, part, (size_t)count);
}

ColourSet board_colours(const Board *board, bool on_top) {
  ColourSet colours = 0;
  for (Cell cell = 0; cell < board_cells(board); cell++)
    for (int depth = 0; depth < board_height(board, cell) && !(on_top && depth); depth++)
      colours |= 1U << token_colour(*board_token(board, cell, depth));
  return colours;
}

Shape board_shape(const Position *position) {
  const Board *board = board_of(position);
  Shape shape = {board->files, board->ranks};
  for (int rank = 0, cell = 0; rank < board->ranks; rank++)
    for (int file = 0; file < board->files; file++, cell++) {
      if (!board_is_wall(board, cell)) set_add(&shape.open, square_of(file, rank));
      if (board_height(board, cell)) set_add(&shape.occupied, square_of(file, rank));
    }
  return shape;
}

const Piece *board_piece(const Variant *variant, Token token) {
  const Piece *piece = variant->pieces;
  while (*piece->text && token_of(piece->kind, piece->colour) != token) piece++;
  return *piece->text ? piece : NULL;
}

/* Where there is one kind, the owner's piece is drawn in capitals. */
Pile board_pile(const Position *position, Square square) {
  const Board *board = board_of(position);
  Cell cell = cell_of(board, square);
  Pile pile;
  pile.height = file_of(square) < board->files && rank_of(square) < board->ranks
                    ? board_height(board, cell)
                    : 0;
  for (int level = 0; level < pile.height; level++)
    pile.pieces[level] =
        *board_piece(variant_of(position), board->tokens[board->starts[cell] + level]);
  if (pile.height && !variant_of(position)->has_piece_kinds)
    pile.pieces[pile.height - 1].glyph &= ~('a' - 'A');
  return pile;
}

bool board_clear(Position *position, int files, int ranks, Error *error) {
  (void)error;
  *board_of(position) = (Board){(uint8_t)files, (uint8_t)ranks};
  return true;
}

bool board_place(Position *position, Square square, const Pile *pile, Error *error) {
  Board *board = board_of(position);
  Cell cell = cell_of(board, square);
  int height = pile ? pile->height : 0, growth = height - board_height(board, cell);
  if (board->starts[board_cells(board)] + growth > MAX_PIECES)
    return fail(error, ERROR_LIMIT, "a board holds at most %d pieces", MAX_PIECES);
  resize(board, cell, board->starts[cell + 1], growth);
  board->walls[cell / 8] =
      (uint8_t)((board->walls[cell / 8] & ~(1U << cell % 8)) | (unsigned)!pile << cell % 8);
  for (int level = 0; level < height; level++) {
    Piece piece = pile->pieces[level];
    Token token = board->tokens[board->starts[cell] + level] = token_of(piece.kind, piece.colour);
    if (!board_piece(variant_of(position), token))
      return fail(error, ERROR_ILLEGAL, "%s has no such piece for %s",
                  _(variant_of(position)->name), colour_object(piece.colour));
  }
  return true;
}
