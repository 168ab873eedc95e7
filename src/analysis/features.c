/* What the evaluation weighs, for each player. Material appears twice: in checkers, and as the
   logarithm of the checkers held, in which the last few count for most. */
#include <math.h>

#include "stolb/evaluate.h"
#include "stolb/move.h"

/* What the best capture of a roll is expected to do. */
enum { TAKES, FREES, LOG_FREES, RISKS, LOSES, LOG_LOSES, EFFECTS };

/* In the order of FEATURES. Those before LOG_HELD are in checkers. */
enum {
  FREE,
  BURIED,
  TOWERS,
  PRISONERS,
  CAPTIVE,
  UNGUARDED,
  GUARDED,
  LOG_HELD,
  LOG_TOWERS,
  LOG_EXPOSED,
  BUNCHED,
  OUT,
  TO_MOVE,
  LEAD_BUNCHED,           /* with tall towers about, luck counts for more and a lead for less */
  LEAD_AT_STAKE,          /* likewise with a large capture in the air */
  NOW,                    /* the mover's capture */
  SOON = NOW + EFFECTS,   /* another's, of a tower whose owner moves after it */
  LATER = SOON + EFFECTS, /* or before it */
  CENTRE = LATER + EFFECTS,
  CENTRE_THREE,
  WINNING_THROW,
  LEAD_AT_LIMIT,
};
_Static_assert(LEAD_AT_LIMIT + 1 == FEATURE_COUNT, "every feature has a weight");

/* What all the features draw on. */
typedef struct Survey {
  const Position *position;
  const Evaluator *evaluator;
  Bitboard attacks[COLOURS][FACES], attacked[COLOURS];
  int held[COLOURS];
  uint8_t inside[SQUARES][COLOURS]; /* each colour's checkers in each tower */
  float guard[SQUARES]; /* for an attacked tower: the chance that its owner could recapture */
  double scale;         /* a checker counts for more as fewer are in play */
} Survey;

typedef struct Target {
  float gain;
  uint8_t square, owner, faces;
} Target;

void evaluator_init(Evaluator *evaluator, const Rules *rules) {
  int sides[1 << FACES] = {0}, all = rules_sides(rules);
  evaluator->chance[0] = 0;
  for (FaceSet faces = 1; faces < 1 << FACES; faces++) {
    sides[faces] = sides[faces & (faces - 1)] + rules->die[bits_first(faces)];
    double miss = 1;
    for (int i = 0; i < rules->dice; i++) miss *= (double)(all - sides[faces]) / all;
    evaluator->chance[faces] = 1 - miss;
  }
  for (int checkers = 0; checkers <= MAX_CHECKERS; checkers++)
    evaluator->worth[checkers] = log(1 + checkers);
}

static void count_material(Survey *survey, int owner, Features *features) {
  const Board *board = &survey->position->board;
  Bitboard singles = board->owned[owner] & ~board->tall;
  int towers = bits_count(singles), free = towers, held = towers, squares = towers, prisoners = 0;
  FOR_EACH_BIT (square, singles) survey->inside[square][owner] = 1;
  FOR_EACH_BIT (square, board->owned[owner] & board->tall) {
    Tower tower = board_tower(board, square);
    uint8_t *inside = survey->inside[square];
    for (Tower rest = tower; rest.height > 0; rest = tower_rest(rest, 1))
      inside[tower_owner(rest)]++;
    int on_top = tower_free(tower);
    towers++;
    free += on_top;
    held += inside[owner];
    squares += inside[owner] * inside[owner];
    prisoners += tower.height - inside[owner];
    /* The first prisoner is the one that a split brings back soonest. */
    if (on_top < tower.height) features->of[tower_colour(tower, on_top)][CAPTIVE]++;
  }
  double *own = features->of[owner];
  survey->held[owner] = held;
  own[FREE] = free;
  own[BURIED] = held - free;
  own[TOWERS] = towers;
  own[PRISONERS] = prisoners;
  own[LOG_HELD] = survey->evaluator->worth[held];
  own[LOG_TOWERS] = survey->evaluator->worth[towers];
  own[BUNCHED] = held ? (double)squares / (held * held) : 0;
  own[OUT] = !towers;
}

/* The chance that the colour's next roll holds one of the faces. */
static inline double chance_of(const Survey *survey, int colour, FaceSet faces) {
  Turn turn = survey->position->turn;
  if (turn.roll && colour == turn.side) return (roll_faces(turn.roll) & faces) != 0;
  return survey->evaluator->chance[faces];
}

/* What gaining, or losing, so many checkers does to the logarithm. */
static inline double log_change(const Survey *survey, int colour, int checkers) {
  const double *worth = survey->evaluator->worth + survey->held[colour];
  return worth[checkers] - worth[0];
}

/* Lists the towers that the colour attacks, the most tempting first, and charges their owners. */
static int list_targets(const Survey *survey, int colour, Target *targets, Features *features) {
  const Position *position = survey->position;
  int size = 0;
  FOR_EACH_BIT (owner, position->players & ~(1U << colour)) {
    double exposed = 0, guarded = 0, log_exposed = 0;
    FOR_EACH_BIT (square, survey->attacked[colour] & position->board.owned[owner]) {
      const uint8_t *inside = survey->inside[square];
      FaceSet faces = faces_reaching(survey->attacks[colour], square);
      double chance = chance_of(survey, colour, faces);
      exposed += chance * inside[owner];
      guarded += chance * inside[owner] * survey->guard[square];
      log_exposed += chance * log_change(survey, owner, -inside[owner]);
      Target target = {(float)(inside[owner] + inside[colour]) * (1 - survey->guard[square] / 2),
                       (uint8_t)square, (uint8_t)owner, (uint8_t)faces};
      int place = size++;
      for (; place > 0 && targets[place - 1].gain < target.gain; place--)
        targets[place] = targets[place - 1];
      targets[place] = target;
    }
    features->of[owner][UNGUARDED] += exposed - guarded;
    features->of[owner][GUARDED] += guarded;
    features->of[owner][LOG_EXPOSED] += log_exposed;
  }
  return size;
}

static void weigh_captures(const Survey *survey, int colour, Features *features) {
  Target targets[SQUARES];
  int size = list_targets(survey, colour, targets, features);
  int side = survey->position->turn.side, wait = (colour - side + COLOURS) % COLOURS;
  FaceSet better = 0;
  for (const Target *target = targets; target < targets + size; better |= target++->faces) {
    if (!(target->faces & ~better)) continue;
    double share =
        chance_of(survey, colour, better | target->faces) - chance_of(survey, colour, better);
    int when = wait == 0 ? NOW : wait < (target->owner - side + COLOURS) % COLOURS ? SOON : LATER;
    double *own = features->of[colour] + when, *victim = features->of[target->owner] + when;
    double scaled = share * survey->scale;
    int taken = survey->inside[target->square][target->owner],
        freed = survey->inside[target->square][colour];
    own[TAKES] += scaled * taken;
    own[FREES] += scaled * freed;
    own[LOG_FREES] += share * log_change(survey, colour, freed);
    own[RISKS] += scaled * survey->guard[target->square] * (1 + freed + taken);
    victim[LOSES] += scaled * taken;
    victim[LOG_LOSES] += share * log_change(survey, target->owner, -taken);
  }
}

/* The chance that the mover's roll takes the last enemy tower, or the last square of the citadel.
 */
static double winning_throw(const Survey *survey) {
  const Position *position = survey->position;
  const Board *board = &position->board;
  int side = position->turn.side;
  Bitboard own = board->owned[side], prey = board_occupied(board) & ~own,
           lacking = board->centre & ~own;
  FaceSet faces =
      prey && !bits_several(prey) ? faces_reaching(survey->attacks[side], bits_first(prey)) : 0;
  if (position->rules.citadel && !bits_several(lacking)) {
    Bitboard reach[FACES];
    position_reach(position, side, own & ~board->centre, position_faces(position), reach);
    faces |= faces_reaching(reach, bits_first(lacking));
  }
  return chance_of(survey, side, faces);
}

static void add_endings(const Position *position, int colour, double *own) {
  if (position->rules.citadel) {
    own[CENTRE] = bits_count(position->board.owned[colour] & position->board.centre);
    own[CENTRE_THREE] = own[CENTRE] == 3;
  }
  if (position->rules.limit)
    own[LEAD_AT_LIMIT] =
        position_score(position, colour) / sqrt(position->rules.limit - position->turn.counter);
}

static void add_volatility(ColourSet players, Features *features) {
  double bunched = 0, at_stake = 0;
  FOR_EACH_BIT (colour, players) {
    bunched += features->of[colour][BUNCHED];
    at_stake -= features->of[colour][LOG_EXPOSED];
  }
  FOR_EACH_BIT (colour, players) {
    double *own = features->of[colour];
    own[LEAD_BUNCHED] = own[LOG_HELD] * bunched;
    own[LEAD_AT_STAKE] = own[LOG_HELD] * at_stake / (1 + at_stake);
  }
}

void position_features(const Position *position, const Evaluator *evaluator, Features *features) {
  Survey survey = {.position = position, .evaluator = evaluator};
  *features = (Features){0};
  int in_play = 0;
  Bitboard attacked = 0;
  FOR_EACH_BIT (colour, position->players) {
    count_material(&survey, colour, features);
    in_play += survey.held[colour];
    survey.attacked[colour] = position_attacks(position, colour, survey.attacks[colour]);
    attacked |= survey.attacked[colour] & ~position->board.owned[colour];
  }
  survey.scale = 1 / sqrt(in_play);
  FOR_EACH_BIT (colour, position->players)
    FOR_EACH_BIT (square, position->board.owned[colour] & attacked)
      survey.guard[square] =
          (float)evaluator->chance[faces_reaching(survey.attacks[colour], square)];
  FOR_EACH_BIT (colour, position->players) weigh_captures(&survey, colour, features);
  FOR_EACH_BIT (colour, position->players) {
    for (int feature = 0; feature < LOG_HELD; feature++)
      features->of[colour][feature] *= survey.scale;
    add_endings(position, colour, features->of[colour]);
  }
  add_volatility(position->players, features);
  features->of[position->turn.side][TO_MOVE] = 1;
  features->of[position->turn.side][WINNING_THROW] = winning_throw(&survey);
}
