/* Listing the legal moves. They come out in the byte order of their texts, with no sorting. */
#include <stdlib.h>
#include <string.h>

#include "variants/kremlin/move.h"

/* Lists the squares as their names sort, a1, a2, a3 and so on, and counts them. */
static int list_by_name(Bitboard set, uint8_t squares[SQUARES]) {
  int size = 0;
  for (Bitboard file = FILE_A; set; set &= ~file, file <<= 1)
    FOR_EACH_BIT (square, set & file) squares[size++] = (uint8_t)square;
  return size;
}

/* Counts go 1, 10 to 19, 2, 20 and so on; the whole tower, which has none written, goes last. */
static int next_count(int count, int height) {
  if (10 * count < height) return 10 * count;
  if (count >= 10 && (count % 10 == 9 || count + 1 == height)) count /= 10;
  return count == 9 ? height : count + 1;
}

static bool add_tower_moves(MoveList *moves, const Position *position, Move move, Bitboard targets,
                            Error *error) {
  uint8_t squares[SQUARES];
  int height = board_of(position)->height[move.step.from], total = list_by_name(targets, squares);
  if (!array_make_room(moves, moves->size + (size_t)(height * total), error)) return false;
  for (int count = smallest_part(position, move.step.from);; count = next_count(count, height)) {
    move.step.count = (uint8_t)count;
    for (int i = 0; i < total; i++) {
      move.step.to = squares[i];
      moves->items[moves->size++] = move;
    }
    if (count == height) return true;
  }
}

static bool add_roll_moves(MoveList *moves, const Position *position, Roll roll,
                           Bitboard reach[SQUARES][FACES], Error *error) {
  static const int ALPHABETICAL[FACES] = {BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK};
  size_t before = moves->size;
  uint8_t towers[SQUARES];
  int total = list_by_name(board_of(position)->owned[position->turn.side], towers);
  for (const int *face = ALPHABETICAL; face < ALPHABETICAL + FACES; face++)
    for (int i = 0; roll_count(roll, *face) && i < total; i++) {
      Move move = move_with_face((Step){.from = towers[i]}, *face, roll);
      if (!add_tower_moves(moves, position, move, reach[towers[i]][*face], error)) return false;
    }
  return moves->size > before || array_add(moves, move_pass(roll), error);
}

static int compare_rolls(const void *a, const void *b) {
  static const Dice CHESS_FACES = {FACE_LETTERS};
  return strcmp(roll_text(&CHESS_FACES, ((const Chance *)a)->roll).text,
                roll_text(&CHESS_FACES, ((const Chance *)b)->roll).text);
}

bool kremlin_moves(const Position *position, MoveList *moves, Error *error) {
  FaceSet forced = kremlin_forced_faces(position);
  Bitboard reach[SQUARES][FACES];
  FOR_EACH_BIT (from, board_of(position)->owned[position->turn.side])
    kremlin_targets(position, from, kremlin_faces(position), forced, reach[from]);
  Chance rolls[MAX_ROLLS];
  int roll_total = position_rolls(position, rolls);
  qsort(rolls, (size_t)roll_total, sizeof *rolls, compare_rolls);
  for (int i = 0; i < roll_total; i++)
    if (!add_roll_moves(moves, position, rolls[i].roll, reach, error)) return false;
  return true;
}
