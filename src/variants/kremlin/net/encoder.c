/* A position of Kremlin checkers as the inputs of a net. Chances are in sixths. */
#include <math.h>

#include "variants/inference.h"
#include "variants/kremlin/net/attack_map.h"

enum { OTHERS = COLOURS - 1, MOST_COUNTED = 16, MOST_HELD = 23, LARGEST_LEAD = 4, EXACT_TURNS = 8 };

/* The first index is a seat. A second one of OTHERS counts on from it. */
typedef struct Layout {
  char place[COLOURS][2][SQUARES];        /* whether the tower is tall */
  char contents[COLOURS][5][5][6];        /* its free checkers, buried ones and prisoners */
  char captive[COLOURS][OTHERS][3][3];    /* its first prisoners: how many, and who lies below */
  char threat[COLOURS][OTHERS][5][4][4];  /* the attack's chance, the guard, and the stake */
  char capture[COLOURS][OTHERS][5][4][4]; /* a sixth of the best one: taken, freed, the guard */
  char towers[COLOURS][MOST_COUNTED + 1];
  char free[COLOURS][MOST_COUNTED + 1];
  char held[COLOURS][MOST_HELD + 1];
  char centre[COLOURS][3 + 7]; /* the squares that it has, or with three its chance of the last */
  char lead[COLOURS][8][2 * LARGEST_LEAD + 1]; /* by the turns that are left */
  char mover[COLOURS];                         /* by colour, for boards that are not symmetric */
  char faces_left[MAX_DICE + 1];
  char last_capture[7];
  char unused[COLOURS]; /* nets of format 1 have rows here */
  char turns_left[EXACT_TURNS + 12];
  /* Tall towers decide games, so these tell more about the fight for each, by its height. */
  char guard[COLOURS][4][7][MOST_ATTACKERS];
  char attack[COLOURS][4][6][MOST_ATTACKERS]; /* by the attacker's seat */
  char contest[COLOURS][4][6][7];             /* the chances of an attack and of the guard */
  char last_word[COLOURS][COLOURS]; /* how many still play, and which of them has the last turn */
} Layout;

static int seat_after(Colour colour, Colour other) { return seat_of(other, colour) - 1; }

/* With the board turned so that the mover's pawns go up. */
static Square square_seen(const Board *board, Square square, Colour mover) {
  int file = square_file(square), rank = square_rank(square);
  int back_file = board->files - 1 - file, back_rank = board->ranks - 1 - rank;
  return mover == WHITE   ? square
         : mover == RED   ? square_at(back_rank, file)
         : mover == BLACK ? square_at(back_file, back_rank)
                          : square_at(rank, back_file);
}

ALWAYS_INLINE void encode_tower(const Position *position, Square square, TowerInputs *inputs) {
  const Board *board = board_of(position);
  Tower tower = board_tower(board, square);
  if (!tower.height) return;
  Colour owner = tower_owner(tower);
  int seat = seat_of(owner, position->turn.side);
  tower_inputs_add(
      inputs,
      INPUT(place[seat][tower.height > 1][square_seen(board, square, position->turn.side)]));
  if (tower.height == 1) return;
  int free = tower_free(tower), prisoners = tower_prisoners(tower);
  tower_inputs_add(inputs, INPUT(contents[seat][grade(free, 5) - 1][grade(
                               tower.height - free - prisoners, 4)][grade(prisoners, 5)]));
  if (!prisoners) return;
  Tower rest = tower_rest(tower, free);
  int captives = tower_free(rest);
  int below = captives == rest.height ? 0 : 1 + (tower_colour(rest, captives) == owner);
  tower_inputs_add(
      inputs,
      INPUT(captive[seat][seat_after(owner, tower_owner(rest))][at_most(captives, 3) - 1][below]));
}

/* What the inputs that span squares draw on. */
typedef struct EncoderInfo {
  const Position *position;
  AttackMap attacks;
  const uint8_t *sixths;             /* by faces: the chance that a throw holds one of them */
  const uint8_t *next_roll[COLOURS]; /* the same, but a roll that is thrown counts as it is */
  int inside[SQUARES][COLOURS];      /* each colour's checkers in the tall towers */
} EncoderInfo;

/* The base-2 logarithm, joined by straight lines between the powers of 2. */
static float rough_log(int number) {
  int power = 31 - __builtin_clz((unsigned)number);
  return (float)((power - 1) * 1024 + (number << 10 >> power)) / 1024;
}

static void add_material(EncoderInfo *info, Colour colour, Inputs *inputs) {
  const Board *board = board_of(info->position);
  int seat = seat_of(colour, info->position->turn.side), towers = bits_count(board->owned[colour]);
  int free = towers, held = towers;
  FOR_EACH_BIT (square, board->owned[colour] & board->tall) {
    Tower tower = board_tower(board, square);
    tower_counts(tower, info->inside[square]);
    held += info->inside[square][colour] - 1;
    free += tower_free(tower) - 1;
  }
  inputs->base[seat] = 1.5F * rough_log(1 + held);
  inputs_add(inputs, INPUT(towers[seat][at_most(towers, MOST_COUNTED)]));
  inputs_add(inputs, INPUT(free[seat][at_most(free, MOST_COUNTED)]));
  inputs_add(
      inputs,
      INPUT(
          held[seat][held < MOST_COUNTED ? held : at_most((MOST_COUNTED + held) / 2, MOST_HELD)]));
}

/* For each face, its most tempting capture: the gain, and below that the input. 0 if it
   has none. */
typedef struct Captures {
  int32_t of[8];
} Captures;

/* The threats of one colour, as they are listed. */
typedef struct Threats {
  Colour colour;
  uint16_t *next_row;
  Captures best;
} Threats;

ALWAYS_INLINE void add_threat(const EncoderInfo *info, Threats *threats, Square square,
                              Colour owner, int taken, int freed) {
  static const uint8_t CHANCES[] = {0, 0, 1, 2, 3, 4, 4}, GUARDS[] = {0, 1, 1, 2, 3, 3, 3};
  static const int32_t FACE_BITS[8] = {1, 2, 4, 8, 16, 32};
  int seat = seat_of(threats->colour, info->position->turn.side),
      victim = seat_after(threats->colour, owner);
  int faces = (int)attack_map_faces(&info->attacks, threats->colour, square);
  int chance = info->next_roll[threats->colour][faces];
  int guard = info->sixths[attack_map_faces(&info->attacks, owner, square)];
  *threats->next_row =
      INPUT(threat[seat][victim][CHANCES[chance]][GUARDS[guard]][grade(taken, 4) - 1]);
  threats->next_row += chance > 0;
  int32_t capture =
      ((taken + freed) * (12 - guard) << 16) +
      INPUT(capture[seat][victim][grade(taken, 5) - 1][grade(freed, 3)][GUARDS[guard]]);
  for (int face = 0; face < 8; face++) {
    int32_t own = faces & FACE_BITS[face] ? capture : 0;
    threats->best.of[face] = own > threats->best.of[face] ? own : threats->best.of[face];
  }
}

static Captures add_threats(const EncoderInfo *info, Colour colour, Inputs *inputs) {
  const Board *board = board_of(info->position);
  Bitboard targets =
      info->attacks.by_more_than[0][colour] & board_occupied(board) & ~board->owned[colour];
  Threats threats = {colour, inputs->rows + inputs->size};
  FOR_EACH_BIT (owner, info->position->players & ~(1U << colour))
    FOR_EACH_BIT (square, targets & board->owned[owner] & ~board->tall)
      add_threat(info, &threats, square, owner, 1, 0);
  FOR_EACH_BIT (square, targets & board->tall) {
    Colour owner = tower_owner(board_tower(board, square));
    add_threat(info, &threats, square, owner, info->inside[square][owner],
               info->inside[square][colour]);
  }
  inputs->size = (int)(threats.next_row - inputs->rows);
  return threats.best;
}

/* A roll makes the best capture that it can, so a face counts only where no better one is thrown.
   Of equal captures, the earlier face's is the better. An input is listed once for each sixth of
   its chance; eight copies are always stored, and the size says how many count. */
static void add_captures(const EncoderInfo *info, Colour colour, Inputs *inputs) {
  static const int32_t FACE_NUMBERS[8] = {0, 1, 2, 3, 4, 5};
  Captures best = add_threats(info, colour, inputs), better = {0};
  UNROLL
  for (Face other = 0; other < FACES; other++)
    for (int face = 0; face < 8; face++)
      better.of[face] |= (best.of[other] + (other < FACE_NUMBERS[face]) > best.of[face]) << other;
  const uint8_t *sixths = info->next_roll[colour];
  int size = inputs->size;
  UNROLL
  for (Face face = 0; face < FACES; face++) {
    for (int i = 0; i < 8; i++) inputs->rows[size + i] = (uint16_t)best.of[face];
    size += (best.of[face] > 0) * (sixths[better.of[face] | 1 << face] - sixths[better.of[face]]);
  }
  inputs->size = size;
}

static void add_fight(const EncoderInfo *info, Square square, Inputs *inputs) {
  const AttackMap *attacks = &info->attacks;
  Tower tower = board_tower(board_of(info->position), square);
  Colour owner = tower_owner(tower), mover = info->position->turn.side;
  int seat = seat_of(owner, mover), height = grade(tower.height, 5) - 2;
  int guarded = info->sixths[attack_map_faces(attacks, owner, square)];
  inputs_add(inputs,
             INPUT(guard[seat][height][guarded][attack_map_backers(attacks, owner, square)]));
  FOR_EACH_BIT (colour, info->position->players & ~(1U << owner)) {
    int chance = info->next_roll[colour][attack_map_faces(attacks, colour, square)];
    if (!chance) continue;
    inputs_add(inputs, INPUT(attack[seat_of(colour, mover)][height][chance - 1]
                                   [attack_map_backers(attacks, colour, square)]));
    inputs_add(inputs, INPUT(contest[seat][height][chance - 1][guarded]));
  }
}

static void add_centre(const EncoderInfo *info, Colour colour, Inputs *inputs) {
  const Board *board = board_of(info->position);
  Bitboard own = board->owned[colour], spare = own & ~board->centre, reach[FACES];
  int progress = bits_count(own & board->centre);
  if (progress == 3) {
    FOR_EACH_BIT (square, own & board->centre & board->tall)
      if (options_of(&info->position->rules)->split && info->inside[square][colour] > 1)
        spare |= square_bit(square);
    kremlin_reach(info->position, colour, spare, dice_faces(&info->position->rules.dice), reach);
    progress += info->next_roll[colour][faces_reaching(reach, bits_first(board->centre & ~own))];
  }
  inputs_add(inputs, INPUT(centre[seat_of(colour, info->position->turn.side)][progress]));
}

/* The last turns count one by one. */
static int grade_turns(int left) {
  return left <= EXACT_TURNS ? left - 1 : (int)(2 * rough_log(at_most(left, 511))) + 2;
}

static void add_limit(const Position *position, Inputs *inputs) {
  int scores[COLOURS] = {0}, left = (int)(position->rules.limit - position->turn.counter),
      rivals = 0;
  FOR_EACH_BIT (colour, position->players) {
    scores[colour] = kremlin_score(position, colour);
    rivals += colour != position->turn.side && board_of(position)->owned[colour];
  }
  inputs_add(inputs, INPUT(turns_left[grade_turns(left)]));
  inputs_add(inputs, INPUT(last_word[rivals][(left + rivals) % (rivals + 1)]));
  FOR_EACH_BIT (colour, position->players) {
    int seat = seat_of(colour, position->turn.side), lead = LARGEST_LEAD;
    FOR_EACH_BIT (other, position->players & ~(1U << colour))
      lead = at_most(lead, scores[colour] - scores[other]);
    inputs->base[seat] += (float)scores[colour] / sqrtf((float)left);
    inputs_add(inputs, INPUT(lead[seat][(int)rough_log(at_most(2 * left - 1, 128))]
                                 [LARGEST_LEAD - at_most(-lead, LARGEST_LEAD)]));
  }
}

static void encode_others(const NetState *state, const Position *position, Inputs *inputs) {
  const Board *board = board_of(position);
  Turn turn = position->turn;
  uint8_t thrown[1 << FACES];
  EncoderInfo info;
  info.position = position;
  info.sixths = state->sixths;
  for (Colour colour = 0; colour < COLOURS; colour++) info.next_roll[colour] = state->sixths;
  if (turn.roll) {
    uint8_t rolled = (uint8_t)roll_faces(turn.roll);
    for (uint8_t faces = 0; faces < (uint8_t)(1 << FACES); faces++)
      thrown[faces] = faces & rolled ? 6 : 0;
    info.next_roll[turn.side] = thrown;
  }

  attack_map_fill(&info.attacks, position);
  inputs->size = 0;
  FOR_EACH_BIT (colour, position->players) add_material(&info, colour, inputs);
  FOR_EACH_BIT (colour, position->players) add_captures(&info, colour, inputs);
  FOR_EACH_BIT (square, board->tall) add_fight(&info, square, inputs);
  if (options_of(&position->rules)->citadel)
    FOR_EACH_BIT (colour, position->players) add_centre(&info, colour, inputs);
  if (position->rules.limit) add_limit(position, inputs);
  inputs_add(inputs, INPUT(mover[turn.side]));
  if (turn.roll) inputs_add(inputs, INPUT(faces_left[roll_size(turn.roll)]));
  Bitboard enemy = board_occupied(board) & ~board->owned[turn.side];
  if (!enemy || bits_several(enemy)) return;
  FaceSet faces = attack_map_faces(&info.attacks, turn.side, bits_first(enemy));
  inputs_add(inputs, INPUT(last_capture[info.next_roll[turn.side][faces]]));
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

const Encoder FOR_THIS_KERNEL(kremlin_encoder) = {.rows = sizeof(Layout),
                                                  .first_rows = offsetof(Layout, turns_left),
                                                  .meaning = 0x3a81e9778ae204f6,
                                                  .inputs = list_inputs,
                                                  .strengths = find_strengths};
