/* Listing the legal moves. They come out in the byte order of their texts, with no sorting. */
#include <stdlib.h>
#include <string.h>

#include "variants/kremlin/move.h"

/* Reflects in the a1-h8 diagonal, so that the bits run a1, a2, a3... as the squares' names do. */
static Bitboard transpose(Bitboard set) {
  static const struct {
    int shift;
    Bitboard mask;
  } SWAPS[] = {{28, UINT64_C(0x00000000F0F0F0F0)},
               {14, UINT64_C(0x0000CCCC0000CCCC)},
               {7, UINT64_C(0x00AA00AA00AA00AA)}};
  for (int i = 0; i < LENGTH(SWAPS); i++) {
    Bitboard differences = (set ^ set >> SWAPS[i].shift) & SWAPS[i].mask;
    set ^= differences | differences << SWAPS[i].shift;
  }
  return set;
}

static uint8_t transposed(Square square) {
  return (uint8_t)square_at(square_rank(square), square_file(square));
}

/* Counts go 1, 10 to 19, 2, 20 and so on; the whole tower, which has none written, goes last. */
static int next_count(int count, int height) {
  if (10 * count < height) return 10 * count;
  if (count >= 10 && (count % 10 == 9 || count + 1 == height)) count /= 10;
  return count == 9 ? height : count + 1;
}

static bool add_tower_moves(MoveList *moves, const Position *position, Move move, Bitboard targets,
                            Error *error) {
  int height = board_of(position)->height[move.step.from];
  size_t most = moves->size + (size_t)(height * bits_count(targets));
  if (!array_make_room(moves, most, error)) return false;
  targets = transpose(targets);
  for (int count = options_of(&position->rules)->split ? 1 : height;;
       count = next_count(count, height)) {
    move.step.count = (uint8_t)count;
    FOR_EACH_BIT (to, targets) {
      move.step.to = transposed(to);
      moves->items[moves->size++] = move;
    }
    if (count == height) return true;
  }
}

static bool add_roll_moves(MoveList *moves, const Position *position, Roll roll,
                           Bitboard reach[SQUARES][FACES], Error *error) {
  static const int ALPHABETICAL[FACES] = {BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK};
  size_t before = moves->size;
  for (const int *face = ALPHABETICAL; face < ALPHABETICAL + FACES; face++) {
    if (!roll_count(roll, *face)) continue;
    FOR_EACH_BIT (from, transpose(board_of(position)->owned[position->turn.side])) {
      Move move = move_with_face((Step){.from = transposed(from)}, *face, roll);
      if (!add_tower_moves(moves, position, move, reach[move.step.from][*face], error))
        return false;
    }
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
