/* The rules of Tavreli, one at a time. */
#include <stdlib.h>

#include "tavreli.h"

static int height(const Grid *grid, int file, int rank) { return grid->towers[file][rank].height; }

/* The piece under so many others; NULL if there is none. */
static GridPiece *piece_at(const Grid *grid, int file, int rank, int depth) {
  const GridTower *tower = &grid->towers[file][rank];
  if (depth >= tower->height) return NULL;
  return (GridPiece *)&grid->pieces[tower->pieces[tower->height - 1 - depth]];
}

static GridPiece *top(const Grid *grid, int file, int rank) {
  return piece_at(grid, file, rank, 0);
}
static int moves_as(const GridPiece *piece) {
  return piece->turned ? piece->second : piece->letter;
}
static int sign(int number) { return (number > 0) - (number < 0); }
static int ahead(bool white) { return white ? 1 : -1; }

static bool owns(const Grid *grid, bool white, int file, int rank) {
  return height(grid, file, rank) && top(grid, file, rank)->white == white;
}

static bool way_is_clear(const Grid *grid, GridMove way) {
  int dx = sign(way.to_file - way.file), dy = sign(way.to_rank - way.rank);
  for (int x = way.file + dx, y = way.rank + dy; x != way.to_file || y != way.to_rank;
       x += dx, y += dy)
    if (height(grid, x, y)) return false;
  return true;
}

static bool attacks(const Grid *grid, GridMove way) {
  const GridPiece *piece = top(grid, way.file, way.rank);
  int dx = abs(way.to_file - way.file), dy = abs(way.to_rank - way.rank);
  bool straight = (dx == 0) != (dy == 0), diagonal = dx == dy && dx > 0, jump = dx * dy == 2;
  switch (moves_as(piece)) {
  case 'K': return (straight || diagonal) && dx < 2 && dy < 2;
  case 'Q': return (straight || diagonal) && way_is_clear(grid, way);
  case 'R': return straight && way_is_clear(grid, way);
  case 'B': return diagonal && way_is_clear(grid, way);
  case 'N': return jump;
  case 'H': return jump || ((straight || diagonal) && way_is_clear(grid, way));
  default: return dx == 1 && way.to_rank - way.rank == ahead(piece->white);
  }
}

static bool is_attacked(const Grid *grid, bool by_white, int file, int rank) {
  for (int x = 0; x < 8; x++)
    for (int y = 0; y < 8; y++)
      if (owns(grid, by_white, x, y) && attacks(grid, (GridMove){x, y, file, rank})) return true;
  return false;
}

static bool in_check(const Grid *grid, bool white) {
  for (int x = 0; x < 8; x++)
    for (int y = 0; y < 8; y++)
      if (owns(grid, white, x, y) && top(grid, x, y)->letter == 'K')
        return is_attacked(grid, !white, x, y);
  abort();
}

static bool is_en_passant(const Grid *grid, GridMove move) {
  return moves_as(top(grid, move.file, move.rank)) == 'P' && move.to_file == grid->passed_file &&
         move.to_rank == (grid->white ? 5 : 2) && attacks(grid, move);
}

static bool is_castling(const Grid *grid, GridMove move) {
  return top(grid, move.file, move.rank)->letter == 'K' && abs(move.to_file - move.file) == 2 &&
         move.to_rank == move.rank;
}

static bool may_castle(const Grid *grid, GridMove move) {
  int rank = move.rank, corner = move.to_file > move.file ? 7 : 0;
  if (!top(grid, move.file, rank)->unmoved || height(grid, corner, rank) != 1 ||
      !top(grid, corner, rank)->unmoved ||
      !way_is_clear(grid, (GridMove){move.file, rank, corner, rank}))
    return false;
  for (int i = 0; i <= 2; i++)
    if (is_attacked(grid, !grid->white, move.file + i * sign(corner - move.file), rank))
      return false;
  return true;
}

static bool ratnik_may_go(const Grid *grid, GridMove move) {
  bool onto_enemy = owns(grid, !grid->white, move.to_file, move.to_rank);
  if (move.to_file != move.file)
    return (onto_enemy && attacks(grid, move)) || is_en_passant(grid, move);
  int steps = (move.to_rank - move.rank) * ahead(grid->white),
      between = move.rank + ahead(grid->white);
  if (onto_enemy || steps != 2) return !onto_enemy && steps == 1;
  return top(grid, move.file, move.rank)->unmoved &&
         (!height(grid, move.file, between) ||
          (grid->leap && owns(grid, grid->white, move.file, between)));
}

/* All the rules but that of check. */
static bool may_go(const Grid *grid, GridMove move) {
  const GridPiece *target = top(grid, move.to_file, move.to_rank);
  if (target && (target->letter == 'K' || (target->white == grid->white && !grid->stack)))
    return false;
  if (is_castling(grid, move)) return may_castle(grid, move);
  return moves_as(top(grid, move.file, move.rank)) == 'P' ? ratnik_may_go(grid, move)
                                                          : attacks(grid, move);
}

static void carry(Grid *grid, GridMove move) {
  GridTower *from = &grid->towers[move.file][move.rank],
            *to = &grid->towers[move.to_file][move.to_rank];
  if (to->height) top(grid, move.to_file, move.to_rank)->turned = false;
  from->height = (uint8_t)(from->height - move.count);
  for (int i = 0; i < move.count; i++) {
    uint8_t piece = from->pieces[from->height + i];
    grid->pieces[piece].unmoved = false;
    to->pieces[to->height++] = piece;
  }
}

static void turn_ratniks(Grid *grid) {
  for (int file = 0; file < 8; file++)
    for (int rank = 0; rank < 8; rank += 7)
      if (owns(grid, rank == 7, file, rank) && top(grid, file, rank)->letter == 'P')
        top(grid, file, rank)->turned = true;
}

Grid grid_after(const Grid *grid, GridMove move) {
  Grid after = *grid;
  bool doubles =
      moves_as(top(grid, move.file, move.rank)) == 'P' && abs(move.to_rank - move.rank) == 2;
  if (is_en_passant(grid, move))
    carry(&after, (GridMove){move.to_file, move.rank, move.to_file, move.to_rank, 1});
  if (is_castling(grid, move))
    carry(&after, (GridMove){move.to_file == 6 ? 7 : 0, move.rank, move.to_file == 6 ? 5 : 3,
                             move.rank, 1});
  carry(&after, move);
  turn_ratniks(&after);
  after.passed_file = doubles && way_is_clear(grid, move) ? move.file : -1;
  after.white = !grid->white;
  after.turns++;
  return after;
}

/* Adds the moves of each part along one way, until the list has `most`. */
static int add_parts(const Grid *grid, GridMove move, GridMove *moves, int size, int most) {
  int whole = height(grid, move.file, move.rank);
  for (move.count = grid->split ? 1 : whole; move.count <= whole && size < most; move.count++) {
    Grid after = grid_after(grid, move);
    if (!in_check(&after, grid->white)) moves[size++] = move;
  }
  return size;
}

static int moves_without_limit(const Grid *grid, GridMove *moves, int most) {
  int size = 0;
  for (int from = 0; from < 64; from++)
    for (int to = 0; to < 64 && size < most && owns(grid, grid->white, from / 8, from % 8); to++) {
      GridMove move = {from / 8, from % 8, to / 8, to % 8};
      if (may_go(grid, move)) size = add_parts(grid, move, moves, size, most);
    }
  return size;
}

static bool at_limit(const Grid *grid) { return grid->limit && grid->turns >= grid->limit; }

int grid_moves(const Grid *grid, GridMove moves[GRID_MOVES]) {
  return at_limit(grid) ? 0 : moves_without_limit(grid, moves, GRID_MOVES);
}

bool grid_may_take_en_passant(const Grid *grid) {
  GridMove moves[GRID_MOVES];
  for (int i = grid->passed_file < 0 ? 0 : moves_without_limit(grid, moves, GRID_MOVES); i-- > 0;)
    if (is_en_passant(grid, moves[i])) return true;
  return false;
}

const char *grid_ending(const Grid *grid) {
  GridMove move;
  if (moves_without_limit(grid, &move, 1)) return at_limit(grid) ? "limit" : "";
  return in_check(grid, grid->white) ? "mate" : "stalemate";
}

static Tally tally_move(const Grid *grid, GridMove move, const Grid *after) {
  const GridPiece *heir = piece_at(grid, move.file, move.rank, move.count);
  return (Tally){{[NODES] = 1,
                  [CAPTURES] = owns(grid, !grid->white, move.to_file, move.to_rank) ||
                               is_en_passant(grid, move),
                  [SPLITS] = heir != NULL,
                  [RELEASES] = heir && heir->white != grid->white,
                  [ENDINGS] = *grid_ending(after) != '\0'}};
}

Tally grid_tally(const Grid *grid, int depth) {
  Tally sum = {0};
  GridMove moves[GRID_MOVES];
  for (int i = grid_moves(grid, moves); i-- > 0;) {
    Grid after = grid_after(grid, moves[i]);
    Tally below = depth > 1 ? grid_tally(&after, depth - 1) : tally_move(grid, moves[i], &after);
    for (int kind = 0; kind < KINDS; kind++) sum.of[kind] += below.of[kind];
  }
  return sum;
}
