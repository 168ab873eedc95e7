/* Random legal positions. Pieces are dropped rather than played into place, so that tall towers,
   pins and cornered volkhvs are common. Then a few moves are played. */
#include "variants/tavreli/make.h"

#define EDGES (FILE_A | FILE_H | UINT64_C(0xFF000000000000FF))

static bool one_in(Rng *rng, int times) { return rng_int(rng, times) == 0; }
static Colour random_side(Rng *rng) { return one_in(rng, 2) ? WHITE : BLACK; }

/* Puts a man on a square's tower, as a move would, unless the board is full. */
static void drop_man(Board *board, Square square, Man man, bool unmoved) {
  if (board_men(board) == MAX_MEN || bits_have(board->tops[KING], square)) return;
  Tower tower = tavreli_board_tower(board, square);
  if (tower.height == 0)
    tower.unmoved = unmoved;
  else
    tower.men[tower.height - 1] = man_covered(tower.men[tower.height - 1]);
  tower.men[tower.height++] = man_on_top(man, square);
  tavreli_board_put(board, square, &tower);
}

static Man random_man(Colour colour, Rng *rng) {
  Man ratnik = ratnik_of(colour, rng_int(rng, MAX_SIDE));
  if (one_in(rng, 3)) return ratnik;
  if (one_in(rng, 4) || man_underside(ratnik) == HELGI) return man_flipped(ratnik);
  return man_of(colour, man_underside(ratnik), NO_KIND);
}

/* The volkhv at home, with some of its ratoborets. */
static void drop_castlers(Board *board, Colour colour, Rng *rng) {
  drop_man(board, king_home(colour), man_of(colour, KING, NO_KIND), false);
  FOR_EACH_BIT (corner, CORNERS & rank_for(colour, 1))
    if (!one_in(rng, 4)) drop_man(board, corner, man_of(colour, ROOK, NO_KIND), true);
}

/* Unmoved ratniks, some with an enemy ratnik that waits to take en passant. */
static void drop_ratniks(Board *board, Colour colour, Rng *rng) {
  for (int left = rng_int(rng, 4); left > 0; left--) {
    Square home = rng_bit(rng, rank_for(colour, 2));
    Square waiting = rng_bit(rng, beside(square_bit(home + 2 * forward(colour))));
    drop_man(board, home, ratnik_of(colour, home), true);
    if (one_in(rng, 2)) drop_man(board, waiting, ratnik_of(opponent(colour), waiting), false);
  }
}

/* Few squares make tall towers. Two places are kept for the volkhvs. */
static void drop_crowd(Board *board, Rng *rng) {
  int men = 1 + rng_int(rng, one_in(rng, 2) ? 6 : 24);
  Bitboard squares = 0;
  for (int left = 1 + rng_int(rng, 2 * men); left > 0; left--)
    squares |= square_bit(rng_int(rng, SQUARES));
  Colour favourite = random_side(rng);
  for (; men > 0 && board_men(board) < MAX_MEN - 2; men--) {
    Colour colour = one_in(rng, 3) ? favourite : random_side(rng);
    drop_man(board, rng_bit(rng, squares), random_man(colour, rng), false);
  }
}

static void drop_king(Board *board, Colour colour, Rng *rng) {
  if (board_pieces(board, colour, KING)) return;
  const Bitboard places[] = {EVERY_SQUARE, EDGES, CORNERS, board_occupied(board)};
  drop_man(board, rng_bit(rng, places[rng_int(rng, 4)]), man_of(colour, KING, NO_KIND), false);
}

static void scatter(Board *board, Rng *rng) {
  tavreli_board_clear(board);
  FOR_EACH_BIT (colour, BOTH_SIDES) {
    if (one_in(rng, 4)) drop_castlers(board, colour, rng);
    if (one_in(rng, 2)) drop_ratniks(board, colour, rng);
  }
  drop_crowd(board, rng);
  drop_king(board, WHITE, rng);
  drop_king(board, BLACK, rng);
}

/* Whether a step ends the game or allows en passant, which few random steps do. */
static bool is_rare(Position *position, Step step) {
  Undo undo;
  tavreli_make(position, step, &undo);
  bool rare = board_of(position)->passed != NO_SQUARE || !tavreli_can_move(position);
  tavreli_unmake(position, step, &undo);
  return rare;
}

static void play_step(Position *position, bool seeks_rare, Rng *rng) {
  Step steps[MAX_STEPS];
  int size = tavreli_steps(position, steps);
  if (size == 0) return;
  int chosen = rng_int(rng, size);
  for (int tries = size; seeks_rare && tries > 0 && !is_rare(position, steps[chosen]); tries--)
    chosen = (chosen + 1) % size;
  Undo undo;
  tavreli_make(position, steps[chosen], &undo);
}

static void scatter_legally(Position *sample, Rng *rng) {
  do {
    scatter(board_of(sample), rng);
    sample->turn.side = (uint8_t)random_side(rng);
    tavreli_settle(sample, IGNORED);
  } while (board_of(sample)->illegal);
}

/* Often in the last turns before the limit. */
static uint32_t counter_before(uint64_t limit, Rng *rng) {
  return (uint32_t)(limit - 1 - rng_below(rng, one_in(rng, 2) || limit < 3 ? limit : 3));
}

/* One in eight comes from a random game, so that the full set of pieces is tried too. */
void tavreli_sample(const Position *model, Rng *rng, Position *sample) {
  Rules rules = model->rules, endless = rules;
  endless.limit = 0;
  position_start(sample, &endless);
  if (one_in(rng, 8))
    for (int left = rng_int(rng, 60); left > 0; left--) play_step(sample, false, rng);
  else
    scatter_legally(sample, rng);
  if (one_in(rng, 3)) play_step(sample, true, rng);
  sample->rules = rules;
  sample->turn.counter = rules.limit ? counter_before(rules.limit, rng) : 0;
}
