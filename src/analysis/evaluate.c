/* A softmax over the players of a weighted sum of features. */
#include "stolb/evaluate.h"

#include <math.h>

#include "stolb/move.h"

/* In the order of FEATURES. */
enum {
  FREE,
  BURIED,
  TOWERS,
  PRISONERS,
  CAPTIVE,
  LOG_HELD,
  LOG_TOWERS,
  OUT,
  TO_MOVE,
  STRIKE,
  STRUCK,
  MENACE,
  EXPOSED,
  GUARDED,
  REACH,
  CENTRE,
  CENTRE_THREE,
  WINNING_THROW,
  LEAD_AT_LIMIT,
};

/* What all the features draw on. */
typedef struct Survey {
  const Position *position;
  const double *chance;
  Bitboard attacks[COLOURS][FACES], attacked[COLOURS];
  uint8_t inside[SQUARES][COLOURS]; /* each colour's checkers in each tower */
} Survey;

void evaluator_init(Evaluator *evaluator, const Rules *rules) {
  int sides[1 << FACES] = {0}, all = rules_sides(rules);
  evaluator->chance[0] = 0;
  for (FaceSet faces = 1; faces < 1 << FACES; faces++) {
    sides[faces] = sides[faces & (faces - 1)] + rules->die[bits_first(faces)];
    double miss = 1;
    for (int i = 0; i < rules->dice; i++) miss *= (double)(all - sides[faces]) / all;
    evaluator->chance[faces] = 1 - miss;
  }
}

static void count_material(Survey *survey, Features *features) {
  const Board *board = &survey->position->board;
  FOR_EACH_BIT (owner, survey->position->players) {
    double *own = features->of[owner];
    own[FREE] = own[TOWERS] = bits_count(board->owned[owner]);
    FOR_EACH_BIT (square, board->owned[owner]) survey->inside[square][owner] = 1;
    FOR_EACH_BIT (square, board->owned[owner] & board->tall) {
      Tower tower = board_tower(board, square);
      for (int depth = 1; depth < tower.height; depth++)
        survey->inside[square][tower_colour(tower, depth)]++;
      int held = survey->inside[square][owner], free = tower_free(tower);
      own[FREE] += free - 1;
      own[BURIED] += held - free;
      own[PRISONERS] += tower.height - held;
      /* The first prisoner is the one that a split, or a recapture, brings back soonest. */
      if (free < tower.height) features->of[tower_colour(tower, free)][CAPTIVE]++;
    }
  }
}

/* The chance that the colour's next roll holds one of the faces. */
static double chance_of(const Survey *survey, int colour, FaceSet faces) {
  Turn turn = survey->position->turn;
  if (colour == turn.side && turn.roll) return (roll_faces(turn.roll) & faces) != 0;
  return survey->chance[faces];
}

/* Adds what the colour can expect from the best capture of its next roll. */
static void weigh_captures(const Survey *survey, int colour, Features *features) {
  const Board *board = &survey->position->board;
  Bitboard prey = board_occupied(board) & ~board->owned[colour];
  bool moving = colour == survey->position->turn.side;
  /* For each face: the gain in the high bits, and the square in the low six. */
  int best[FACES] = {0};
  for (int face = 0; face < FACES; face++)
    FOR_EACH_BIT (square, survey->attacks[colour][face] & prey) {
      const uint8_t *inside = survey->inside[square];
      int gain =
          (inside[tower_owner(board_tower(board, square))] + inside[colour]) * SQUARES + square;
      if (gain > best[face]) best[face] = gain;
    }
  for (FaceSet better = 0;;) {
    int face = 0;
    for (int other = 1; other < FACES; other++)
      if (best[other] > best[face]) face = other;
    if (!best[face]) return;
    int gain = best[face] / SQUARES, square = best[face] % SQUARES;
    double share =
        chance_of(survey, colour, better | 1U << face) - chance_of(survey, colour, better);
    features->of[colour][moving ? STRIKE : MENACE] += share * gain;
    int victim = tower_owner(board_tower(board, square));
    if (moving) features->of[victim][STRUCK] += share * survey->inside[square][victim];
    better |= 1U << face;
    best[face] = 0;
  }
}

static void weigh_threats(const Survey *survey, int colour, Features *features) {
  const Position *position = survey->position;
  FOR_EACH_BIT (enemy, position->players & ~(1U << colour))
    FOR_EACH_BIT (square, position->board.owned[colour] & survey->attacked[enemy]) {
      double risk = survey->inside[square][colour] *
                    chance_of(survey, enemy, faces_reaching(survey->attacks[enemy], square));
      features->of[colour][EXPOSED] += risk;
      features->of[colour][GUARDED] +=
          risk * survey->chance[faces_reaching(survey->attacks[colour], square)];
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

/* Material counts for more as less of it is in play. */
static void add_standing(const Survey *survey, int colour, double scale, double *own) {
  const Position *position = survey->position;
  const Board *board = &position->board;
  own[LOG_HELD] = logf((float)(1 + own[FREE] + own[BURIED]));
  own[LOG_TOWERS] = logf((float)(1 + own[TOWERS]));
  own[OUT] = !board->owned[colour];
  own[TO_MOVE] = colour == position->turn.side;
  own[REACH] = bits_count(survey->attacked[colour] & board->open) / 8.0;
  for (int feature = FREE; feature <= REACH; feature++)
    if (feature < LOG_HELD || feature > OUT) own[feature] *= scale;
  if (position->rules.citadel) {
    own[CENTRE] = bits_count(board->owned[colour] & board->centre);
    own[CENTRE_THREE] = own[CENTRE] == 3;
  }
  if (position->rules.limit)
    own[LEAD_AT_LIMIT] =
        position_score(position, colour) / sqrt(position->rules.limit - position->turn.counter);
}

void position_features(const Position *position, const Evaluator *evaluator, Features *features) {
  Survey survey = {.position = position, .chance = evaluator->chance};
  *features = (Features){0};
  count_material(&survey, features);
  double in_play = 0;
  FOR_EACH_BIT (colour, position->players) {
    survey.attacked[colour] = position_attacks(position, colour, survey.attacks[colour]);
    in_play += features->of[colour][FREE] + features->of[colour][BURIED];
  }
  FOR_EACH_BIT (colour, position->players) {
    weigh_captures(&survey, colour, features);
    weigh_threats(&survey, colour, features);
  }
  FOR_EACH_BIT (colour, position->players)
    add_standing(&survey, colour, 1 / sqrt(in_play), features->of[colour]);
  features->of[position->turn.side][WINNING_THROW] = winning_throw(&survey);
}

void position_evaluate(const Position *position, const Evaluator *evaluator,
                       double chances[COLOURS]) {
  for (int colour = 0; colour < COLOURS; colour++) chances[colour] = 0;
  if (!position_has_moves(position)) {
    ColourSet winners = position_outcome(position).winners;
    FOR_EACH_BIT (colour, winners) chances[colour] = 1.0 / bits_count(winners);
    return;
  }
  Features features;
  position_features(position, evaluator, &features);
  bool crowd = bits_count(position->players) > 2;
  double total = 0;
  FOR_EACH_BIT (colour, position->players) {
    double strength = 0;
    for (int i = 0; i < FEATURE_COUNT; i++) strength += FEATURES[i].weights[crowd] * features.of[colour][i];
    /* With 64 checkers at most, this is far from overflowing. */
    total += chances[colour] = exp(strength);
  }
  /* Only a finished game is certain, so a win on the board always beats a promise of one. */
  const double doubt = 1e-9;
  FOR_EACH_BIT (colour, position->players)
    chances[colour] = (1 - doubt) * chances[colour] / total + doubt / bits_count(position->players);
}
