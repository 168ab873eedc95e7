/* The hand-written evaluation: a softmax over the players of a weighted sum of features. Material
   appears twice: in checkers, and as the logarithm of those held, so the last few count for most.
 */
#include "variants/kremlin/search/evaluate.h"

#include <math.h>

#include "variants/kremlin/move.h"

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

/* Tables that depend only on the dice. */
typedef struct EvalTables {
  Dice dice;
  double chance[1 << FACES];                /* that a throw holds one of these faces */
  double log_of_one_more[MAX_CHECKERS + 1]; /* than so many checkers */
} EvalTables;

/* What all the features draw on. */
typedef struct EvalInfo {
  const Position *position;
  const EvalTables *tables;
  Bitboard attacks[COLOURS][FACES], attacked[COLOURS];
  int held[COLOURS];
  uint8_t inside[SQUARES][COLOURS]; /* each colour's checkers in each tower */
  float recapture[SQUARES]; /* for an attacked tower: the chance that its owner could recapture */
  double scale;             /* a checker counts for more as fewer are in play */
} EvalInfo;

typedef struct Target {
  float gain;
  uint8_t square, owner, faces;
} Target;

/* Each thread caches the tables for the dice that it saw last. */
static const EvalTables *tables_for(const Dice *dice) {
  static _Thread_local EvalTables tables;
  if (memcmp(&tables.dice, dice, sizeof *dice) == 0) return &tables;
  tables.dice = *dice;
  dice_chances(dice, tables.chance);
  for (int checkers = 0; checkers <= MAX_CHECKERS; checkers++)
    tables.log_of_one_more[checkers] = log(1 + checkers);
  return &tables;
}

static void count_material(EvalInfo *info, Colour owner, Features *features) {
  const Board *board = board_of(info->position);
  Bitboard singles = board->owned[owner] & ~board->tall;
  int towers = bits_count(singles), free = towers, held = towers, squares = towers, prisoners = 0;
  FOR_EACH_BIT (square, singles) info->inside[square][owner] = 1;
  FOR_EACH_BIT (square, board->owned[owner] & board->tall) {
    Tower tower = board_tower(board, square);
    uint8_t *inside = info->inside[square];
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
  info->held[owner] = held;
  own[FREE] = free;
  own[BURIED] = held - free;
  own[TOWERS] = towers;
  own[PRISONERS] = prisoners;
  own[LOG_HELD] = info->tables->log_of_one_more[held];
  own[LOG_TOWERS] = info->tables->log_of_one_more[towers];
  own[BUNCHED] = held ? (double)squares / (held * held) : 0;
  own[OUT] = !towers;
}

/* The chance that the colour's next roll holds one of the faces. */
static inline double chance_of(const EvalInfo *info, Colour colour, FaceSet faces) {
  Turn turn = info->position->turn;
  if (turn.roll && colour == turn.side) return (roll_faces(turn.roll) & faces) != 0;
  return info->tables->chance[faces];
}

/* What gaining, or losing, so many checkers does to the logarithm. */
static inline double log_change(const EvalInfo *info, Colour colour, int checkers) {
  const double *log_of_one_more = info->tables->log_of_one_more + info->held[colour];
  return log_of_one_more[checkers] - log_of_one_more[0];
}

/* Lists the towers that the colour attacks, the most tempting first, and charges their owners. */
static int list_targets(const EvalInfo *info, Colour colour, Target *targets, Features *features) {
  const Position *position = info->position;
  int size = 0;
  FOR_EACH_BIT (owner, position->players & ~(1U << colour)) {
    double exposed = 0, guarded = 0, log_exposed = 0;
    FOR_EACH_BIT (square, info->attacked[colour] & board_of(position)->owned[owner]) {
      const uint8_t *inside = info->inside[square];
      FaceSet faces = faces_reaching(info->attacks[colour], square);
      double chance = chance_of(info, colour, faces);
      exposed += chance * inside[owner];
      guarded += chance * inside[owner] * info->recapture[square];
      log_exposed += chance * log_change(info, owner, -inside[owner]);
      Target target = {(float)(inside[owner] + inside[colour]) * (1 - info->recapture[square] / 2),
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

static void weigh_captures(const EvalInfo *info, Colour colour, Features *features) {
  Target targets[SQUARES];
  int size = list_targets(info, colour, targets, features);
  int side = info->position->turn.side, wait = (colour - side + COLOURS) % COLOURS;
  FaceSet better = 0;
  for (const Target *target = targets; target < targets + size; better |= target++->faces) {
    if (!(target->faces & ~better)) continue;
    double share =
        chance_of(info, colour, better | target->faces) - chance_of(info, colour, better);
    int when = wait == 0 ? NOW : wait < (target->owner - side + COLOURS) % COLOURS ? SOON : LATER;
    double *own = features->of[colour] + when, *victim = features->of[target->owner] + when;
    double scaled = share * info->scale;
    int taken = info->inside[target->square][target->owner],
        freed = info->inside[target->square][colour];
    own[TAKES] += scaled * taken;
    own[FREES] += scaled * freed;
    own[LOG_FREES] += share * log_change(info, colour, freed);
    own[RISKS] += scaled * info->recapture[target->square] * (1 + freed + taken);
    victim[LOSES] += scaled * taken;
    victim[LOG_LOSES] += share * log_change(info, target->owner, -taken);
  }
}

/* The chance that the mover's roll takes the last enemy tower, or completes the citadel. */
static double winning_throw(const EvalInfo *info) {
  const Position *position = info->position;
  const Board *board = board_of(position);
  Colour side = position->turn.side;
  Bitboard own = board->owned[side], enemy = board_occupied(board) & ~own,
           lacking = board->centre & ~own;
  FaceSet faces =
      enemy && !bits_several(enemy) ? faces_reaching(info->attacks[side], bits_first(enemy)) : 0;
  if (options_of(&position->rules)->citadel && !bits_several(lacking)) {
    Bitboard reach[FACES];
    kremlin_reach(position, side, own & ~board->centre, kremlin_faces(position), reach);
    faces |= faces_reaching(reach, bits_first(lacking));
  }
  return chance_of(info, side, faces);
}

static void add_endings(const Position *position, Colour colour, double *own) {
  if (options_of(&position->rules)->citadel) {
    own[CENTRE] = bits_count(board_of(position)->owned[colour] & board_of(position)->centre);
    own[CENTRE_THREE] = own[CENTRE] == 3;
  }
  if (position->rules.limit)
    own[LEAD_AT_LIMIT] = kremlin_score(position, colour) /
                         sqrt((double)(position->rules.limit - position->turn.counter));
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

/* Fills in only the players' values. The game is on. */
static void find_features(const Position *position, Features *features) {
  const EvalTables *tables = tables_for(&position->rules.dice);
  EvalInfo info = {.position = position, .tables = tables};
  FOR_EACH_BIT (colour, position->players)
    memset(features->of[colour], 0, FEATURE_COUNT * sizeof(double));
  int in_play = 0;
  Bitboard attacked = 0;
  FOR_EACH_BIT (colour, position->players) {
    count_material(&info, colour, features);
    in_play += info.held[colour];
    info.attacked[colour] = kremlin_attacks(position, colour, info.attacks[colour]);
    attacked |= info.attacked[colour] & ~board_of(position)->owned[colour];
  }
  info.scale = 1 / sqrt(in_play);
  FOR_EACH_BIT (colour, position->players)
    FOR_EACH_BIT (square, board_of(position)->owned[colour] & attacked)
      info.recapture[square] = (float)tables->chance[faces_reaching(info.attacks[colour], square)];
  FOR_EACH_BIT (colour, position->players) weigh_captures(&info, colour, features);
  FOR_EACH_BIT (colour, position->players) {
    for (int feature = 0; feature < LOG_HELD; feature++)
      features->of[colour][feature] *= info.scale;
    add_endings(position, colour, features->of[colour]);
  }
  add_volatility(position->players, features);
  features->of[position->turn.side][TO_MOVE] = 1;
  features->of[position->turn.side][WINNING_THROW] = winning_throw(&info);
}

void kremlin_features(const Position *position, Features *features) {
  *features = (Features){FEATURE_COUNT};
  find_features(position, features);
  for (int i = 0; i < FEATURE_COUNT; i++) features->names[i] = FEATURES[i].name;
}

void kremlin_evaluate(const Position *position, double chances[COLOURS]) {
  for (Colour colour = 0; colour < COLOURS; colour++) chances[colour] = 0;
  if (!kremlin_has_moves(position)) {
    ColourSet winners = position_outcome(position).winners;
    FOR_EACH_BIT (colour, winners) chances[colour] = share_of(winners, colour);
    return;
  }
  Features features;
  find_features(position, &features);
  bool crowd = bits_count(position->players) > 2;
  double total = 0;
  FOR_EACH_BIT (colour, position->players) {
    double strength = 0;
    for (int i = 0; i < FEATURE_COUNT; i++)
      strength += FEATURES[i].weights[crowd] * features.of[colour][i];
    /* With 64 checkers at most, this is far from overflowing. */
    total += chances[colour] = exp(strength);
  }
  /* Only a finished game is certain, so a win on the board always ranks above a likely one. */
  const double doubt = 1e-9;
  FOR_EACH_BIT (colour, position->players)
    chances[colour] = (1 - doubt) * chances[colour] / total + doubt / bits_count(position->players);
}
