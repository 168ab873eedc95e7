/* A learned evaluation: a network with one hidden layer, updated as moves are made, as in NNUE.

   A game describes a position, as the side to move sees it, by a list of inputs. Each input has a
   row of weights, and the rows add up to the hidden layer. That is clipped, squared and weighed
   into a strength for each seat, and a softmax makes chances of those. The sums are of integers, so
   every kernel gives the same bits. */
#pragma once

#include "stolb/base/machine.h"
#include "stolb/variants/values.h"

enum {
  NET_WIDTH = 128,
  NET_ONE = 1024, /* weights are in these parts, and less than 4 in size, so no output overflows */
  MAX_WEIGHT = 4 * NET_ONE - 1,
  MAX_TOWER_INPUTS = 9,
  MAX_INPUTS = 512,
};

typedef struct NetRow {
  int16_t of[NET_WIDTH];
} NetRow;

/* The first units of the hidden layer also go straight to the strengths, one to each seat. */
typedef struct Net {
  uint64_t meaning;     /* of its inputs, as their Encoder has it */
  uint8_t stands_alone; /* if 0, the net corrects the hand-written evaluation */
  uint8_t unused[47];
  uint64_t source; /* the fingerprint of the variant that it learned */
  NetRow outputs[COLOURS];
  NetRow inputs[];
} Net;

/* The outputs, and then the inputs. */
static inline NetRow *net_rows(const Net *net) {
  return (NetRow *)((const char *)net + offsetof(Net, outputs));
}

/* Seats count from the side to move. */
static inline int seat_of(Colour colour, Colour mover) { return (colour - mover) & (COLOURS - 1); }

static inline ColourSet seats_of(const Position *position) {
  return (position->players | position->players << COLOURS) >> position->turn.side &
         ((1U << COLOURS) - 1);
}

typedef struct Inputs {
  float base[COLOURS]; /* by seat: the hand-written strengths, unless the net stands alone */
  int size;
  uint16_t rows[MAX_INPUTS];
} Inputs;

/* The inputs that depend on one square alone. */
typedef struct TowerInputs {
  uint16_t size;
  uint16_t rows[MAX_TOWER_INPUTS];
} TowerInputs;

/* The sum of the towers' rows, as one side sees them. It catches up only when it is needed. */
typedef struct Accumulator {
  NetRow sum;
  Bitboard stale; /* the squares whose towers may differ from those in the sum */
  TowerInputs towers[SQUARES];
} Accumulator;

/* A net, following one position as it changes. */
typedef struct NetState {
  const Net *net;
  const struct Encoder *encoder;
  uint8_t sixths[1 << FACES]; /* the chance that a throw holds one of these faces */
  Accumulator by_mover[COLOURS];
} NetState;

/* What a game's net/encoder.c defines. The game is on. */
typedef struct Encoder {
  int rows;
  int first_rows;    /* that nets of format 1 have; later inputs come after those */
  uint64_t meaning;  /* a hash of the inputs of some positions, which test_net.c checks */
  bool stands_alone; /* said of a new net */
  /* Lists all the inputs afresh. */
  void (*inputs)(const NetState *state, const Position *position, Inputs *inputs);
  /* By seat. */
  void (*strengths)(NetState *state, const Position *position, float strengths[COLOURS]);
} Encoder;

/* The state must be zero. */
void net_state_open(NetState *state, const Net *net, const Position *position, Kernel kernel);

/* Call it whenever a move is made or unmade. Only encoders for 8x8 sum their inputs so. */
static inline void net_state_touch(NetState *state, Bitboard squares) {
  UNROLL
  for (Colour colour = 0; colour < COLOURS; colour++) state->by_mover[colour].stale |= squares;
}

/* Close to exp(x) for x up to 0, never 0, and the same with every C library. */
static inline double soft_exp(double x) {
  double part = (x < -20 ? -20 : x) / 64, power = 1 + part + part * part / 2;
  UNROLL
  for (int i = 0; i < 6; i++) power *= power;
  return power;
}

/* The strengths and the chances are both by seat, or both by colour. */
static inline void net_softmax(const float strengths[COLOURS], ColourSet seats,
                               double chances[COLOURS]) {
  float most = strengths[bits_first(seats)];
  FOR_EACH_BIT (seat, seats) most = strengths[seat] > most ? strengths[seat] : most;
  double total = 0;
  for (int seat = 0; seat < COLOURS; seat++) chances[seat] = 0;
  FOR_EACH_BIT (seat, seats) total += chances[seat] = soft_exp(strengths[seat] - most);
  for (int seat = 0; seat < COLOURS; seat++) chances[seat] /= total;
}

/* By colour. */
static inline void net_chances(NetState *state, const Position *position, double chances[COLOURS]) {
  float strengths[COLOURS];
  double by_seat[COLOURS];
  state->encoder->strengths(state, position, strengths);
  net_softmax(strengths, seats_of(position), by_seat);
  UNROLL
  for (Colour colour = 0; colour < COLOURS; colour++)
    chances[colour] = by_seat[seat_of(colour, position->turn.side)];
}
