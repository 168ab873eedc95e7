/* A position of Tavreli as the inputs of a net. */
#include "variants/inference.h"
#include "variants/tavreli/search/terms.h"

enum { KINDS_OF_MEN = NO_KIND, BURIED_SEEN = 3, AREAS = 16, RANKS = MAX_SIDE, FEW_TOWERS = 3 };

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
  /* Nets of format 1 end here. */
  char reserve[2][KINDS_OF_MEN][8]; /* the value of a tower's own pieces under its top */
  char prisoners[2][8];
  char mobility[2][24];
  char safe_checks[2][8];
  char flights[2][6][5];     /* squares round the volkhv that are attacked twice, and not at all */
  char approach[2][2][6][6]; /* of a knyaz or a helgi to the volkhv, if it tops a tower or not */
  char contacts[2][3][4];    /* checks beside the volkhv that are backed, and other such checks */
  char exposure[2][12];      /* squares on open lines to the volkhv */
  char hanging[2][8][3];     /* the largest stake that an exchange would lose, and how many would */
  char kings_apart[3][14];   /* and which side has more towers, once one has few */
} Layout;

static inline int value_grade(int value) {
  static const uint8_t GRADES[] = {0, 1, 2, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 6, 6, 6, 7};
  return GRADES[at_most(value, 16)];
}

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
  int own = board_own_value(board, square), captive = board->stakes[square] - own;
  tower_inputs_add(
      inputs, INPUT(reserve[side][man_kind(top)][value_grade(own - kind_value(man_kind(top)))]));
  if (captive) tower_inputs_add(inputs, INPUT(prisoners[side][value_grade(captive)]));
}

ALWAYS_INLINE void add_attacked(const Board *board, Bitboard towers, int side,
                                const AttackInfo sides[2], Inputs *inputs) {
  const AttackInfo *own = &sides[side], *other = &sides[!side];
  Bitboard by_minor = other->attacks_of[KNIGHT] | other->attacks_of[BISHOP];
  Bitboard lost = towers & ~board->tops[KING] &
                  ((other->attacks & ~own->attacks) | (other->twice & ~own->twice));
  int largest = 0;
  FOR_EACH_BIT (square, towers & other->attacks) {
    largest = max(largest, bits_have(lost, square) * board->stakes[square]);
    int stake = grade((board->stakes[square] + 1) / 2, 6);
    int least = !bits_have(other->attacks_of[PAWN], square) * (2 - bits_have(by_minor, square));
    inputs_add(inputs, INPUT(attacked[side][man_kind(board_top(board, square))][stake]
                                     [bits_have(own->attacks, square)][least]));
  }
  inputs_add_if(
      inputs, largest,
      INPUT(hanging[side][value_grade(largest)][at_most(bits_count(lost & (lost - 1)), 2)]));
}

ALWAYS_INLINE void add_siege(const Board *board, Bitboard towers, int side,
                             const AttackInfo sides[2], Inputs *inputs) {
  const AttackInfo *own = &sides[side];
  Square king = own->enemy_king;
  Bitboard zone = tavreli_masks[king].king, safe = ~sides[!side].attacks;
  UNROLL
  for (Kind kind = QUEEN; kind <= HELGI; kind++) {
    int hits = at_most(bits_count(own->attacks_of[kind] & zone), 3);
    int check = (own->checks_of[kind] != 0) + ((own->checks_of[kind] & safe) != 0);
    inputs_add_if(inputs, hits + check, INPUT(siege[side][kind][hits][check]));
  }
  inputs_add(inputs, INPUT(pressure[side][own->pressure]));
  inputs_add(inputs, INPUT(boxed[side][flights_denied(own)]));
  inputs_add(inputs, INPUT(safe_checks[side][at_most(bits_count(own->checks & safe), 7)]));
  Bitboard backed = own->checks & own->twice & ~sides[!side].twice;
  inputs_add_if(inputs, backed,
                INPUT(contacts[side][at_most(bits_count(backed & zone), 2)]
                              [at_most(bits_count(backed & ~zone), 3)]));
  inputs_add(inputs,
             INPUT(exposure[side][at_most(
                 bits_count(kind_attacks(QUEEN, WHITE, king, board_occupied(board))) / 2, 11)]));
  inputs_add(inputs, INPUT(flights[side][at_most(bits_count(zone & own->twice), 5)]
                                  [at_most(8 - flights_denied(own), 4)]));
  FOR_EACH_BIT (square, towers & (board->tops[QUEEN] | board->tops[HELGI]))
    inputs_add(inputs, INPUT(approach[side][bits_have(board->tall, square)]
                                     [at_most(abs(square_file(square) - square_file(king)), 5)]
                                     [at_most(abs(square_rank(square) - square_rank(king)), 5)]));
}

static void encode_others(const NetState *state, const Position *position, Inputs *inputs) {
  const Board *board = board_of(position);
  AttackInfo sides[2];
  int towers[2];
  find_attacks(sides, position);
  inputs->size = 0;
  inputs->base[0] = state->net->stands_alone ? 0 : (float)static_score(position) / SCORE_SCALE;
  inputs->base[seat_of(BLACK, WHITE)] = 0;
  UNROLL
  for (int side = 0; side < 2; side++) {
    Colour colour = side ? opponent(position->turn.side) : position->turn.side;
    towers[side] = bits_count(board->owned[colour]);
    add_attacked(board, board->owned[colour], side, sides, inputs);
    add_siege(board, board->owned[colour], side, sides, inputs);
    inputs_add(inputs, INPUT(mobility[side][at_most(sides[side].mobility / 4, 23)]));
    inputs_add(inputs,
               INPUT(castling[side][bits_count(board->unmoved & rank_for(colour, 1) & CORNERS)]));
  }
  inputs_add_if(inputs, at_most(towers[0], towers[1]) <= FEW_TOWERS,
                INPUT(kings_apart[(towers[0] > towers[1]) + (towers[0] >= towers[1])]
                                 [distance(sides[0].enemy_king, sides[1].enemy_king) - 1]));
}

static void list_inputs(const NetState *state, const Position *position, Inputs *inputs) {
  encode_others(state, position, inputs);
  inputs_add_towers(inputs, position, encode_tower);
}

static void find_strengths(NetState *state, const Position *position, float strengths[COLOURS]) {
  Inputs others;
  encode_others(state, position, &others);
  net_strengths(state, position, encode_tower, &others, strengths);
}

const Encoder FOR_THIS_KERNEL(tavreli_encoder) = {.rows = sizeof(Layout),
                                                  .first_rows = offsetof(Layout, reserve),
                                                  .meaning = 0x8e72069a072755de,
                                                  .stands_alone = true,
                                                  .inputs = list_inputs,
                                                  .strengths = find_strengths};
