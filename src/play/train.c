/* Training goes in generations. In each, some games are played with the net as it stands, and one
   more task meanwhile fits the net to samples from the replay buffer of earlier games. */
#include "stolb/play/train.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "play/self_play.h"
#include "stolb/base/pool.h"
#include "stolb/io/bytes.h"
#include "stolb/variants/position.h"
#include "stolb/variants/rules.h"

enum {
  GENERATION = 32, /* games */
  BATCH = 256,     /* samples for each step */
  SMALLEST_BUFFER = 20000,
  LARGEST_BUFFER = 1 << 21,
  NODES_FOR_A_GRADIENT = 24, /* searching so many costs as much as one sample's gradient */
  ANNEALING_STEPS = 1500,
  MOST_EPOCHS = 8, /* how often a sample is used, on average */
};

#define FIRST_RATE 0.002
#define FIRST_DECAY 0.0016

typedef struct Trainer {
  Training *training;
  const Control *control;
  NetFile net; /* as an agent takes it */
  Learner learner;
  Sample **buffer; /* a ring */
  uint64_t buffered;
  uint64_t gradients; /* that the last generation has earned */
  uint64_t steps;     /* in this run */
  float rate, decay;  /* for each step */
  Rng rng;
  Samples fresh[GENERATION];
  bool finished[GENERATION];
  double started;
  bool interrupted;
} Trainer;

static double share_done(const Trainer *trainer) {
  const Training *training = trainer->training;
  return fmax(training->most_games ? (double)training->games / (double)training->most_games : 0,
              training->most_seconds > 0
                  ? (clock_seconds() - trainer->started) / training->most_seconds
                  : 0);
}

/* Stops the games when the time is up. */
static bool proceed(void *host, double ignored) {
  (void)ignored;
  Trainer *trainer = host;
  double done = share_done(trainer);
  trainer->interrupted |= !control_proceed(trainer->control, done, IGNORED);
  return !trainer->interrupted && done < 1;
}

/* Old samples come from a weaker net, so only the latest part of them all is drawn on. */
static const Sample *draw_sample(Trainer *trainer) {
  uint64_t window = trainer->buffered < SMALLEST_BUFFER
                        ? trainer->buffered
                        : SMALLEST_BUFFER + (trainer->buffered - SMALLEST_BUFFER) / 4;
  uint64_t age = rng_below(&trainer->rng, window < LARGEST_BUFFER ? window : LARGEST_BUFFER);
  return trainer->buffer[(trainer->buffered - 1 - age) % LARGEST_BUFFER];
}

static bool fit(Trainer *trainer, const Control *control, Error *error) {
  Learner *learner = &trainer->learner;
  for (uint64_t done = 0; done < trainer->gradients; done += BATCH) {
    const Sample *batch[BATCH];
    for (int i = 0; i < BATCH; i++) __builtin_prefetch(batch[i] = draw_sample(trainer));
    for (int i = 0; i < BATCH; i++) learner->optimiser->add_gradient(learner, batch[i]);
    learner->optimiser->step(learner, trainer->rate);
    if (!control_proceed(control, 0, error)) return false;
  }
  return true;
}

/* From 16 to 511, and mostly short, since a limit tells only near its end. */
static uint64_t draw_limit(Rng *rng) {
  static const uint64_t OCTAVES[] = {16, 16, 32, 32, 32, 32, 64, 64, 64, 128, 128, 256};
  uint64_t octave = OCTAVES[rng_int(rng, LENGTH(OCTAVES))];
  return octave + rng_below(rng, octave);
}

static bool run_tasks(Worker *worker, void *job, Error *error) {
  Trainer *trainer = job;
  Control control = worker_control(worker);
  for (uint64_t task; worker_claim(worker, &task);) {
    if (task == 0) {
      if (!fit(trainer, &control, error)) return false;
      continue;
    }
    /* Far from the streams of a match with the same seed. */
    Rng rng = rng_stream(~trainer->training->seed, trainer->net.image->games + task);
    Position start = trainer->net.start;
    uint64_t limited = trainer->training->percent_limited;
    if (limited && rng_below(&rng, 100) < limited) start.rules.limit = draw_limit(&rng);
    if (!self_play(&start, net_of(trainer->net.image), trainer->training->nodes, rng, &control,
                   &trainer->fresh[task - 1], error))
      return false;
    trainer->finished[task - 1] = true;
  }
  return true;
}

static void store_samples(Trainer *trainer, Samples *samples, bool finished) {
  for (size_t i = 0; i < samples->size; i++) {
    Sample **slot = &trainer->buffer[trainer->buffered % LARGEST_BUFFER];
    free(finished ? *slot : samples->items[i]);
    if (finished) *slot = samples->items[i];
    trainer->buffered += finished;
  }
  uint64_t earned = samples->nodes / NODES_FOR_A_GRADIENT, most = MOST_EPOCHS * samples->size;
  if (finished) trainer->gradients += earned < most ? earned : most;
  trainer->training->games += finished;
  trainer->net.image->games += finished;
  samples->size = samples->nodes = 0;
}

/* A net that has learned more takes shorter steps, and forgets more slowly. Both fall further as
   the run nears its end. A run that goes on from a file starts gently, as its buffer is empty. */
static void set_learning_rate(Trainer *trainer) {
  double games = (double)trainer->training->games + 1,
         total = (double)trainer->net.image->games + 1;
  double annealing = ANNEALING_STEPS / (ANNEALING_STEPS + (double)trainer->steps * total / games);
  double schedule = fmin(20 * games / total, 1) * fmax(1 - share_done(trainer), 0.02);
  trainer->rate = (float)(FIRST_RATE * sqrt(sqrt(annealing)) * schedule);
  trainer->decay = (float)(FIRST_DECAY * annealing * schedule);
}

static void publish(Trainer *trainer) {
  uint64_t steps = (trainer->gradients + BATCH - 1) / BATCH;
  trainer->learner.optimiser->publish(&trainer->learner, fminf(trainer->decay * (float)steps, 0.1F),
                                      net_of(trainer->net.image));
  trainer->steps += steps;
  trainer->gradients = 0;
}

static bool run_generation(Trainer *trainer, Error *error) {
  const Training *training = trainer->training;
  uint64_t left = training->most_games ? training->most_games - training->games : GENERATION;
  Control control = {trainer->control->threads, trainer->control->kernel, proceed, trainer, 0, 1};
  set_learning_rate(trainer);
  memset(trainer->finished, 0, sizeof trainer->finished);
  bool ran =
      pool_run(&control, 1 + (left < GENERATION ? left : GENERATION), run_tasks, trainer, error);
  publish(trainer);
  for (int i = 0; i < GENERATION; i++)
    store_samples(trainer, &trainer->fresh[i], trainer->finished[i]);
  return ran || (error->kind == ERROR_INTERRUPTED && !trainer->interrupted);
}

static bool save(Trainer *trainer, Error *error) {
  net_image_seal(trainer->net.image, &trainer->net.start.rules);
  trainer->training->total_games = trainer->net.image->games;
  const NetImage *image = trainer->net.image;
  return saver_write(trainer->training->saver, (const char *)image, net_image_size(image->rows),
                     error);
}

/* The match is short beside the training so far. */
static bool measure(Trainer *trainer, Error *error) {
  Training *training = trainer->training;
  const Position *start = &trainer->net.start;
  uint64_t players = (uint64_t)bits_count(start->players), rounds = 1 + training->games / 50;
  Agent agents[COLOURS] = {{AGENT_SEARCH, {.depth = 1}, .net = &trainer->net}};
  for (int i = 1; i < COLOURS; i++) agents[i] = (Agent){AGENT_CLASSIC, {.depth = 1}};
  Series series = {MATCH,
                   start,
                   1,
                   agents,
                   (int)players,
                   .games = players * (rounds < 500 ? rounds : 500),
                   .seed = training->seed,
                   .most_turns = DEFAULT_TURNS,
                   .random_moves = usual_random_moves(start),
                   .shard = WHOLE_JOB};
  double done = share_done(trainer);
  Control control = control_span(trainer->control, done, done);
  PairingSums sums = {0};
  Results results = {&sums};
  if (!series_play(&series, &control, &results, error)) return false;
  training->share =
      share_interval((double)sums.of[SUM_AGENT_SHARES] / SHARES_IN_A_WIN, (double)results.games);
  return true;
}

static bool report(Trainer *trainer, Error *error) {
  const Training *training = trainer->training;
  if (!save(trainer, error) || !measure(trainer, error)) return false;
  notice(training->notices, "%" PRIu64 " games: %.0f%% against classic (%.0f%% to %.0f%%)",
         training->total_games, 100 * training->share.share, 100 * training->share.low,
         100 * training->share.high);
  return true;
}

static bool learn(Trainer *trainer, Error *error) {
  const double least_wait = 2, most_wait = 120;
  double due = least_wait;
  while (share_done(trainer) < 1) {
    if (!run_generation(trainer, error)) return false;
    double spent = clock_seconds() - trainer->started;
    if (spent < due || share_done(trainer) > 0.9) continue;
    if (!report(trainer, error)) return false;
    due = spent + fmin(spent, most_wait);
  }
  /* The last games have not been fitted yet. */
  Control control = control_span(trainer->control, 1, 1);
  set_learning_rate(trainer);
  bool fitted = fit(trainer, &control, error);
  publish(trainer);
  return fitted;
}

/* The games start where those of the rules do, unless the position has another board or other
   players. */
static bool find_start(const Position *position, Position *start, Error *error) {
  Rules rules = position->rules;
  position_start(start, &rules);
  if (!net_check_fit(start, position, IGNORED) || start->players != position->players) {
    if (!rules_starting_at(position, &rules, error)) return false;
    position_start(start, &rules);
  }
  return (position_has_moves(start) && bits_several(start->players)) ||
         fail(error, ERROR_ILLEGAL,
              "training needs a start with two players or more, whose game is not over");
}

/* A net that corrects the hand-written evaluation has that to start from. One that stands alone
   starts from the built-in net of its game. */
static void begin_net(Trainer *trainer) {
  NetImage *image = trainer->net.image;
  const NetImage *built_in = built_in_net(variant_of(&trainer->net.start)->presets[0]);
  if (net_of(image)->stands_alone)
    memcpy(net_of(image), net_of(built_in), net_image_size(image->rows) - sizeof *image);
  else
    net_randomise(net_of(image), (int)image->rows, &trainer->rng);
}

static bool load(Trainer *trainer, Error *error) {
  NetImage *image = trainer->net.image;
  const Saver *saver = trainer->training->saver;
  const char *name = saver->target.name;
  if (!saver->target.exists) {
    begin_net(trainer);
    return true;
  }
  NetFile *list = NULL;
  const NetFile *old = net_file_open(&list, name, trainer->training->presets, error);
  bool loaded = old && agent_check(&(Agent){.net = old}, &trainer->net.start, error);
  /* A net can judge a game of some of its players, but training it so would lose the others. */
  if (loaded && old->start.players != trainer->net.start.players)
    loaded = fail(error, ERROR_USAGE, "%s: the net is for %d players, and this start has %d", name,
                  bits_count(old->start.players), bits_count(trainer->net.start.players));
  if (loaded) memcpy(image, old->image, net_image_size(image->rows));
  /* The net that training goes on from is an earlier state of the same work. */
  if (loaded)
    saver->written->expendable =
        fingerprint_with(0, (const char *)image, net_image_size(image->rows));
  if (loaded) net_tell_of_source(old, &trainer->net.start, trainer->training->notices);
  net_of(image)->source = variant_of(&trainer->net.start)->fingerprint;
  net_files_close(list);
  return loaded;
}

static bool open_trainer(Trainer *trainer, Error *error) {
  NetFile *net = &trainer->net;
  if (!find_start(trainer->training->position, &net->start, error) ||
      !(net->image = net_image_new(&net->start.rules, error)) || !load(trainer, error))
    return false;
  trainer->buffer = calloc(LARGEST_BUFFER, sizeof(Sample *));
  return (trainer->buffer || fail_memory(error)) &&
         learner_open(&trainer->learner, net_of(net->image), (int)net->image->rows,
                      trainer->control->kernel, error);
}

bool train(Training *training, const Control *control, Error *error) {
  Trainer trainer = {training, control, .rng = rng_stream(~training->seed, 0),
                     .started = clock_seconds()};
  /* The first save shows at once whether the file can be written. */
  bool trained = open_trainer(&trainer, error) && save(&trainer, error);
  if (trained) {
    bool learned = learn(&trainer, error);
    trained = save(&trainer, error) && learned && measure(&trainer, error);
  }
  for (size_t i = 0; i < trainer.buffered && i < LARGEST_BUFFER; i++) free(trainer.buffer[i]);
  for (int i = 0; i < GENERATION; i++) free(trainer.fresh[i].items);
  free(trainer.buffer);
  learner_close(&trainer.learner);
  free(trainer.net.image);
  return trained;
}
