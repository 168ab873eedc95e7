#include "stolb/verify/conformance.h"

#include <math.h>

#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"
#include "stolb/variants/rules.h"

/* Every other position keeps the model's options. */
static Position with_random_options(const Position *model, Rng *rng) {
  Position changed = *model;
  changed.turn.roll = 0;
  for (const RuleOption *option = variant_of(model)->options; option->key; option++) {
    int values = 0;
    while (option->values[values]) values++;
    if (values && rng_int(rng, 2))
      ((uint8_t *)&changed.rules)[option->offset] = (uint8_t)(option->first + rng_int(rng, values));
  }
  Position start;
  position_start(&start, &changed.rules);
  return rng_int(rng, 2) && position_settle(&start, IGNORED) && position_settle(&changed, IGNORED)
             ? changed
             : *model;
}

static bool reads_back(const Position *position) {
  Position read;
  return position_parse(position_text(position).text, &position->rules, &read, IGNORED) &&
         position_equal(&read, position) && read.players == position->players;
}

static const char *move_fault(const Position *position, Move move, Key *digest) {
  MoveText text = move_text(position, move);
  Move read;
  if (!move_parse(text.text, position, &read, IGNORED) || !move_equal(read, move) ||
      !looks_like_move(text.text) || move_length(text.text) != strlen(text.text))
    return N_("the move's text does not read back");
  Position after = *position;
  Undo undo;
  position_make(&after, move, &undo);
  if (!reads_back(&after)) return N_("the move leads to a position that cannot be set up");
  *digest =
      variant_of(position)->key(&after, key_with(*digest, position_outcome(&after).winners), false);
  position_unmake(&after, move.step, &undo);
  return position_equal(&after, position)
             ? NULL
             : N_("unmaking the move does not bring the position back");
}

/* The digest covers all that the rules say about the position. */
static bool examine(const Position *position, Conformance *report, Key *digest, Error *error) {
  SCOPED MoveList moves = {0};
  if (!position_moves(position, &moves, error)) return false;
  double chances[COLOURS], total = 0;
  variant_of(position)->evaluate(position, chances);
  *digest = (Key){0};
  FOR_EACH_BIT (colour, position->players) {
    total += chances[colour];
    *digest = key_with(*digest, (uint64_t)position_score(position, colour));
  }
  report->at = *position;
  report->move = (MoveText){0};
  report->fault = !reads_back(position) ? N_("the position cannot be set up from its text")
                  : position->players && fabs(total - 1) > 1e-9
                      ? N_("the chances do not add up to 1")
                      : NULL;
  for (size_t i = 0; i < moves.size && !report->fault; i++) {
    report->move = move_text(position, moves.items[i]);
    report->fault = move_fault(position, moves.items[i], digest);
    report->moves += !report->fault;
  }
  return position_is_sound(position, error);
}

bool conform(const Position *model, uint64_t positions, uint64_t seed, const Control *control,
             Conformance *report, Error *error) {
  Rng rng = rng_stream(seed, 0);
  Position earlier;
  Key known = {0};
  for (*report = (Conformance){0}; report->positions < positions; report->positions++) {
    Position start = with_random_options(model, &rng), position;
    Key digest, again = known;
    variant_of(model)->sample(&start, &rng, &position);
    if (!control_proceed(control, (double)report->positions / (double)positions, error) ||
        !examine(&position, report, &digest, error))
      return false;
    /* A rule that keeps a state shows it when it comes back to a position. */
    uint64_t moves = report->moves;
    if (!report->fault && report->positions && !examine(&earlier, report, &again, error))
      return false;
    if (!report->fault && !key_equal(again, known)) {
      report->fault =
          N_("the rules are not repeatable: they said otherwise of this position before");
      report->move = (MoveText){0};
    }
    report->moves = moves;
    if (report->fault) break;
    earlier = position;
    known = digest;
  }
  return true;
}
