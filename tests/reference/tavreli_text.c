/* The twin's own reading and writing of canonical texts. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "stolb/variants/notation.h"
#include "stolb/variants/rules.h"
#include "tavreli.h"

static const char *read_piece(const char *text, int file, GridPiece *piece) {
  char letter = (char)toupper(text[0]);
  *piece = (GridPiece){.white = letter == text[0], .letter = letter};
  if (text[1] == '~') {
    *piece = (GridPiece){piece->white, 'P', letter, .turned = true};
    return text + 2;
  }
  if (text[1] == '=') {
    piece->second = (char)toupper(text[2]);
    return text + 3;
  }
  if (letter == 'P') *piece = (GridPiece){piece->white, 'P', "RNBQHBNR"[file], .unmoved = true};
  return text + 1;
}

static const char *read_board(const char *text, Grid *grid) {
  int square = 0, pieces = 0;
  for (bool in_tower = false; *text != ' ';) {
    if (isalpha(*text)) {
      GridTower *tower = &grid->towers[square % 8][7 - square / 8];
      tower->pieces[tower->height++] = (uint8_t)pieces;
      text = read_piece(text, square % 8, &grid->pieces[pieces++]);
      square += !in_tower;
      continue;
    }
    square += isdigit(*text) ? *text - '0' : *text == ')';
    in_tower = *text++ == '(';
  }
  return text;
}

static bool is_unmoved(const Grid *grid, int file, int rank) {
  const GridTower *tower = &grid->towers[file][rank];
  return tower->height && grid->pieces[tower->pieces[0]].unmoved;
}

static const char *read_castling(const char *text, Grid *grid) {
  for (; *text != ' '; text++) {
    if (*text == '-') continue;
    int rank = isupper(*text) ? 0 : 7, corner = toupper(*text) == 'K' ? 7 : 0;
    grid->pieces[grid->towers[4][rank].pieces[0]].unmoved = true;
    grid->pieces[grid->towers[corner][rank].pieces[0]].unmoved = true;
  }
  return text;
}

Grid grid_of(const Position *position) {
  LongText rules = rules_full_text(&position->rules), whole = position_text(position);
  Grid grid = {strstr(rules.text, "split=on"), strstr(rules.text, "stack=on"),
               strstr(rules.text, "leap=on"), position->rules.limit};
  const char *side = read_board(whole.text, &grid) + 1;
  const char *passed = read_castling(side + 2, &grid) + 1;
  grid.white = *side == 'w';
  grid.passed_file = *passed == '-' ? -1 : *passed - 'a';
  grid.turns = (uint32_t)strtoul(strchr(passed, ' '), NULL, 10);
  return grid;
}

static char *write_piece(char *out, GridPiece piece) {
  int (*cased)(int) = piece.white ? toupper : tolower;
  if (piece.turned) return out + sprintf(out, "%c~", cased(piece.second));
  *out++ = (char)cased(piece.letter);
  return piece.letter == 'P' && !piece.unmoved ? out + sprintf(out, "=%c", cased(piece.second))
                                               : out;
}

static char *write_rank(char *out, const Grid *grid, int rank) {
  for (int file = 0, gap = 0; file < 8; file++) {
    const GridTower *tower = &grid->towers[file][rank];
    gap = tower->height ? 0 : gap + 1;
    if (gap > 1) out--;
    if (gap) *out++ = (char)('0' + gap);
    if (tower->height > 1) *out++ = '(';
    for (int i = 0; i < tower->height; i++) out = write_piece(out, grid->pieces[tower->pieces[i]]);
    if (tower->height > 1) *out++ = ')';
  }
  return out;
}

static char *write_castling(char *out, const Grid *grid) {
  const char *start = out;
  for (int i = 0; i < 4; i++)
    if (is_unmoved(grid, 4, i / 2 * 7) && is_unmoved(grid, i % 2 ? 0 : 7, i / 2 * 7))
      *out++ = "KQkq"[i];
  if (out == start) *out++ = '-';
  return out;
}

LongText grid_text(const Grid *grid) {
  LongText result;
  char *out = result.text;
  for (int rank = 7; rank >= 0; rank--) out = stpcpy(write_rank(out, grid, rank), rank ? "/" : " ");
  out = write_castling(stpcpy(out, grid->white ? "w " : "b "), grid);
  if (grid_may_take_en_passant(grid))
    sprintf(out, " %c%d %u", 'a' + grid->passed_file, grid->white ? 6 : 3, grid->turns);
  else
    sprintf(out, " - %u", grid->turns);
  return result;
}

ShortText grid_move_text(const Grid *grid, GridMove move) {
  const GridTower *tower = &grid->towers[move.file][move.rank];
  if (grid->pieces[tower->pieces[tower->height - 1]].letter == 'K' &&
      abs(move.to_file - move.file) == 2)
    return move.to_file == 6 ? (ShortText){"0-0"} : (ShortText){"0-0-0"};
  ShortText result;
  char *out = result.text + sprintf(result.text, "%c%c", 'a' + move.file, '1' + move.rank);
  if (move.count < tower->height) out += sprintf(out, "(%d)", move.count);
  sprintf(out, "-%c%c", 'a' + move.to_file, '1' + move.to_rank);
  return result;
}
