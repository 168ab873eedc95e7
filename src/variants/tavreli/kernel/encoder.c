/* A position of Tavreli as the inputs of a net, which corrects the hand-written evaluation. */
#include "variants/inference.h"
#include "variants/tavreli/search/terms.h"

enum { KINDS_OF_MEN = NO_KIND, BURIED_SEEN = 3, AREAS = 16, RANKS = MAX_SIDE };

/* The first index tells the side to move, 0, from the other. */
typedef struct Layout {
  char top[2][KINDS_OF_MEN][SQUARES];
  char second_piece[2][KINDS_OF_MEN][RANKS]; /* of a ratnik on top */
  char height[2][3][SQUARES];
  char heir[2][2][KINDS_OF_MEN][AREAS];                       /* whether it is a prisoner */
  char buried[2][2][KINDS_OF_MEN][BURIED_SEEN][KINDS_OF_MEN]; /* how deep, and under what top */
  char attacked[2][KINDS_OF_MEN][7][2][3]; /* the stake, if it is guarded, the least attacker */
  char siege[2][KINDS_OF_MEN][4][3];       /* attacks round the volkhv, and the safest check */
  char pressure[2][MOST_PRESSURE + 1];
  char boxed[2][9];
  char castling[2][3];
} Layout;

ALWAYS_INLINE void encode_tower(const Position *position, Square square, TowerInputs *inputs) {
  const Board *board = board_of(position);
  int height = board->height[square], slot = board->top[square];
  if (!height) return;
  Man top = board->men[slot];
  int side = man_colour(top) != position->turn.side;
  Square seen = position->turn.side == WHITE ? square : square ^ 56;
  tower_inputs_add(inputs, INPUT(top[side][man_kind(top)][seen]));
  if (man_kind(top) == PAWN)
    tower_inputs_add(inputs, INPUT(second_piece[side][man_underside(top)][square_rank(seen)]));
  if (height == 1) return;
  tower_inputs_add(inputs, INPUT(height[side][at_most(height, 4) - 2][seen]));
  for (int depth = 0; depth < at_most(height - 1, BURIED_SEEN); depth++) {
    Man man = board->men[slot = board->below[slot]];
    int prisoner = man_colour(man) != man_colour(top);
    int area = square_rank(seen) / 2 * 4 + square_file(seen) / 2;
    if (depth == 0) tower_inputs_add(inputs, INPUT(heir[side][prisoner][man_kind(man)][area]));
    tower_inputs_add(inputs, INPUT(buried[side][prisoner][man_kind(man)][depth][man_kind(top)]));
  }
}

static void add_attacked(const Board *board, Bitboard towers, int side, const SideInfo sides[2],
                         Inputs *inputs) {
  const SideInfo *own = &sides[side], *other = &sides[!side];
  Bitboard by_minor = other->attacks_of[KNIGHT] | other->attacks_of[BISHOP];
  FOR_EACH_BIT (square, towers & other->attacks) {
    int stake = grade((tavreli_stake(board, square, board->height[square]) + 1) / 2, 6);
    int least = bits_have(other->attacks_of[PAWN], square) ? 0 : 2 - bits_have(by_minor, square);
    inputs_add(inputs, INPUT(attacked[side][man_kind(board_top(board, square))][stake]
                                     [bits_have(own->attacks, square)][least]));
  }
}

static void add_siege(Square enemy_king, int side, const SideInfo sides[2], Inputs *inputs) {
  const SideInfo *own = &sides[side];
  for (Kind kind = QUEEN; kind <= HELGI; kind++) {
    int hits = at_most(bits_count(own->attacks_of[kind] & tavreli_masks[enemy_king].king), 3);
    int check = (own->checks_of[kind] != 0) + ((own->checks_of[kind] & ~sides[!side].attacks) != 0);
    if (hits || check) inputs_add(inputs, INPUT(siege[side][kind][hits][check]));
  }
  inputs_add(inputs, INPUT(pressure[side][own->terms[KING_PRESSURE]]));
  inputs_add(inputs, INPUT(boxed[side][own->terms[KING_BOXED]]));
}

static void encode_others(const Position *position, Inputs *inputs) {
  const Board *board = board_of(position);
  SideInfo sides[2];
  count_terms(position, sides);
  inputs->size = 0;
  inputs->base[0] = (float)score_of_terms(sides) / SCORE_SCALE;
  inputs->base[seat_of(BLACK, WHITE)] = 0;
  for (int side = 0; side < 2; side++) {
    Colour colour = side ? opponent(position->turn.side) : position->turn.side;
    add_attacked(board, board->owned[colour], side, sides, inputs);
    add_siege(board_king(board, opponent(colour)), side, sides, inputs);
    inputs_add(inputs,
               INPUT(castling[side][bits_count(board->unmoved & rank_for(colour, 1) & CORNERS)]));
  }
}

static void list_inputs(const NetState *state, const Position *position, Inputs *inputs) {
  (void)state;
  encode_others(position, inputs);
  inputs_add_towers(inputs, position, encode_tower);
}

static void find_strengths(NetState *state, const Position *position, float strengths[COLOURS]) {
  Inputs others;
  encode_others(position, &others);
  net_strengths(state, position, encode_tower, &others, strengths);
}

const Encoder FOR_THIS_KERNEL(tavreli_encoder) = {sizeof(Layout), list_inputs, find_strengths};
const Scorer FOR_THIS_KERNEL(tavreli_scorer) = {static_score};
