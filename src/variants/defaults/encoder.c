/* Any position as the inputs of a net, which corrects the game's own evaluation. A seat counts from
   the side to move, and the board is turned so that this side plays up it. */
#include "stolb/variants/defaults.h"
#include "stolb/variants/move.h"
#include "variants/inference.h"

enum { KINDS_SEEN = 4, GRADES = 5, MOST_COUNTED = 16 };

typedef struct Layout {
  char place[COLOURS][KINDS_SEEN][2][LARGEST_SIDE][LARGEST_SIDE]; /* whether its cover is thick */
  char contents[COLOURS][KINDS_SEEN][GRADES][GRADES]; /* its free pieces, and its prisoners */
  char heir[COLOURS][COLOURS][KINDS_SEEN][GRADES];    /* the first prisoner, and how deep it lies */
  char towers[COLOURS][MOST_COUNTED + 1];
  char held[COLOURS][MOST_COUNTED + 1];
  char mover[COLOURS];
  char choices[MOST_COUNTED + 1]; /* of the mover, without dice */
  char turns_left[GRADES + 2];
} Layout;

/* Returns the owner's pieces in it. */
static int add_tower(const Position *position, Shape shape, Square square, const Pile *pile,
                     Inputs *inputs) {
  Colour mover = position->turn.side, owner = pile_owner(pile);
  int across =
      mover == WHITE || mover == GREEN ? file_of(square) : shape.files - 1 - file_of(square);
  int up = mover == WHITE || mover == RED ? rank_of(square) : shape.ranks - 1 - rank_of(square);
  if (mover == RED || mover == GREEN) {
    int file = shape.ranks - 1 - up;
    up = shape.files - 1 - across;
    across = file;
  }
  const Piece *top = &pile->pieces[pile->height - 1];
  int seat = seat_of(owner, mover), kind = top->kind % KINDS_SEEN, free = 0, held = 0;
  while (free < pile->height && top[-free].colour == owner) free++;
  for (int i = 0; i < pile->height; i++) held += pile->pieces[i].colour == owner;
  inputs_add(inputs, INPUT(place[seat][kind][free > 1][up][across]));
  inputs_add(
      inputs,
      INPUT(contents[seat][kind][grade(free, GRADES) - 1][grade(pile->height - held, GRADES - 1)]));
  if (free < pile->height)
    inputs_add(inputs, INPUT(heir[seat][seat_of(top[-free].colour, mover)]
                                 [top[-free].kind % KINDS_SEEN][grade(free, GRADES) - 1]));
  return held;
}

static void list_inputs(const NetState *state, const Position *position, Inputs *inputs) {
  (void)state;
  Turn turn = position->turn;
  Shape shape = position_shape(position);
  int towers[COLOURS] = {0}, held[COLOURS] = {0};
  inputs->size = 0;
  FOR_EACH_SQUARE(square, shape.occupied) {
    Pile pile = position_pile(position, square);
    towers[pile_owner(&pile)]++;
    held[pile_owner(&pile)] += add_tower(position, shape, square, &pile, inputs);
  }
  double chances[COLOURS];
  variant_of(position)->evaluate(position, chances);
  FOR_EACH_BIT (colour, position->players) {
    int seat = seat_of(colour, turn.side);
    inputs->base[seat] = (float)log(chances[colour] + 1e-4);
    inputs_add(inputs, INPUT(towers[seat][at_most(towers[colour], MOST_COUNTED)]));
    inputs_add(inputs, INPUT(held[seat][at_most(held[colour], MOST_COUNTED)]));
  }
  inputs_add(inputs, INPUT(mover[turn.side]));
  Step steps[MAX_STEPS];
  if (!position->rules.dice.count)
    inputs_add(inputs, INPUT(choices[at_most(position_steps(position, 0, steps), MOST_COUNTED)]));
  else if (position->rules.limit)
    inputs_add(inputs,
               INPUT(turns_left[grade((int)(position->rules.limit - turn.counter), GRADES + 1)]));
}

static void find_strengths(NetState *state, const Position *position, float strengths[COLOURS]) {
  Inputs inputs;
  Units sum[ROW_VECTORS] = {0};
  list_inputs(state, position, &inputs);
  net_finish(state->net, position, sum, &inputs, strengths);
}

const Encoder DEFAULT_ENCODER = {
    .rows = sizeof(Layout), .meaning = 0x1, .inputs = list_inputs, .strengths = find_strengths};
