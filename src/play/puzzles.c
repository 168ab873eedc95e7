#include "stolb/play/puzzles.h"

#include <stdlib.h>

#include "play/playout.h"
#include "stolb/base/pool.h"
#include "stolb/variants/move.h"

enum { LONGEST_GAME = 200, LARGEST_BATCH = 256, SHOWN_PLIES = 5 };

/* A position must give the same answer under each of these searches, in seconds' worth of nodes.
   Most fail the first two, the screens, which ask for only a share of the margin. Alpha-beta can
   overlook a quiet rival, so without dice a lead that is not beyond doubt needs the last one too.
 */
static const double SEARCH_SECONDS[] = {0.001, 0.015, 0.25, 1.25};
enum { SCREENS = 2 };
#define SHARE_OF_MARGIN_IN_SCREENS 0.75
#define LEAD_BEYOND_DOUBT 0.2

/* A game, and the puzzles in it. */
typedef struct Source {
  uint64_t number;
  Position start;
  MoveList moves;
  Puzzles puzzles;
} Source;

typedef struct Batch {
  const PuzzleHunt *hunt;
  Source sources[LARGEST_BATCH];
} Batch;

/* Fills in the line and the lead. An only move has no lead, even if two faces allow it. */
static bool solve(const Agent *agent, const Control *control, Puzzle *puzzle, Error *error) {
  const Position *position = &puzzle->position;
  CLOSED_BY(ranking_close) Ranking ranking = {0};
  SearchJob job = agent_job(agent, position, NULL);
  job.lines = 2;
  if (!agent_search(agent, &job, control, &ranking, error) || ranking.interrupted) return false;
  const Rating *best = ranking.items, *next = best, *end = best + ranking.size;
  while (next < end && move_same_child(next->move, best->move, &position->rules)) next++;
  puzzle->lead = next < end ? best->value - next->value : 0;
  puzzle->line = rating_line(best);
  if (!best->plies && puzzle->line.size > SHOWN_PLIES) puzzle->line.size = SHOWN_PLIES;
  return true;
}

/* The answer must be no pass, no recapture, and not that of an earlier puzzle of the same game. */
static bool is_worth_asking(const Source *source, const Puzzle *puzzle, const StepFacts *last) {
  Move answer = puzzle->line.moves[0];
  for (size_t i = 0; i < source->puzzles.size; i++)
    if (step_equal_but_for_faces(source->puzzles.items[i].line.moves[0].step, answer.step))
      return false;
  StepFacts facts = move_facts(&puzzle->position, answer);
  return facts.piece && !(last->piece && last->captured != NOBODY && facts.captured != NOBODY &&
                          facts.taken == last->to);
}

static bool try_position(const PuzzleHunt *hunt, Source *source, const Position *position,
                         const StepFacts *last, const Control *control, Error *error) {
  if (!position_has_moves(position) || position_awaits_roll(position)) return true;
  Puzzle puzzle = {*position, .game = source->number};
  for (int i = 0; i < LENGTH(SEARCH_SECONDS); i++) {
    bool is_screen = i < SCREENS;
    if (i > SCREENS && (puzzle.lead >= LEAD_BEYOND_DOUBT || position->rules.dice.count ||
                        !budget_is_empty(hunt->judge.budget)))
      break;
    Agent agent = hunt->judge;
    if (is_screen) agent.budget = (Budget){0};
    agent = agent_with_nodes_for(agent, position, SEARCH_SECONDS[i]);
    if (is_screen) agent.budget.depth = hunt->judge.budget.depth;
    Move guess = puzzle.line.moves[0];
    if (!solve(&agent, control, &puzzle, error)) return false;
    if (puzzle.lead < hunt->margin * (is_screen ? SHARE_OF_MARGIN_IN_SCREENS : 1) ||
        (i > 0 && !move_same_child(guess, puzzle.line.moves[0], &position->rules)) ||
        !is_worth_asking(source, &puzzle, last))
      return true;
  }
  return array_add(&source->puzzles, puzzle, error);
}

/* Tries the positions from the ply `first` to before `end`. */
static bool try_plies(const PuzzleHunt *hunt, Source *source, size_t first, size_t end,
                      const Control *control, Error *error) {
  Position position = source->start;
  StepFacts last = {0};
  uint64_t wanted = hunt->collection ? hunt->count : 1;
  for (size_t ply = 0; ply < end && source->puzzles.size < wanted; ply++) {
    const Move *move = ply < source->moves.size ? &source->moves.items[ply] : NULL;
    if (move) position.turn.roll = move->roll;
    if (ply >= first && !try_position(hunt, source, &position, &last, control, error)) return false;
    if (!move) break;
    last = move_facts(&position, *move);
    position_play(&position, *move);
  }
  return true;
}

static bool play_game(const PuzzleHunt *hunt, Source *source, const Control *control,
                      Error *error) {
  const Agent players[COLOURS] = {hunt->player, hunt->player, hunt->player, hunt->player};
  Series series = {ROLLOUT,
                   hunt->start,
                   1,
                   players,
                   bits_count(hunt->start->players),
                   .seed = hunt->seed,
                   .most_turns = LONGEST_GAME,
                   .keeps_moves = true};
  /* A level varies its own play, and a random opening would only give away pieces. */
  series.random_moves = hunt->player.level ? 0 : usual_random_moves(hunt->start);
  Playout playout = {&series, control};
  Played game = {source->number - 1};
  bool played = playout_play(&playout, &game, error);
  playout_close(&playout);
  free(game.fault);
  source->start = *hunt->start;
  source->moves = game.moves;
  return played;
}

/* A game of self-play gives one puzzle. It is sought from a random ply on, or all would be early.
 */
static bool search_sources(Worker *worker, void *job, Error *error) {
  Batch *batch = job;
  const PuzzleHunt *hunt = batch->hunt;
  Control control = worker_control(worker);
  for (uint64_t task; worker_claim(worker, &task);) {
    Source *source = &batch->sources[task];
    if (!hunt->collection && !play_game(hunt, source, &control, error)) return false;
    Rng rng = rng_stream(~hunt->seed, source->number);
    size_t end = source->moves.size + 1, first = hunt->collection ? 0 : rng_below(&rng, end);
    if (!try_plies(hunt, source, first, end, &control, error) ||
        !try_plies(hunt, source, 0, first, &control, error))
      return false;
  }
  return true;
}

static bool read_game(const Entry *entry, Source *source, Error *error) {
  const Game *game = entry->game;
  source->start = game ? *game_start(game) : entry->epd.position;
  for (NodeId id = ROOT; game && (id = game_node(game, id)->child);)
    if (!array_add(&source->moves, game_node(game, id)->move, error)) return false;
  return true;
}

static bool add_if_new(Puzzles *puzzles, const Puzzle *puzzle, Error *error) {
  Key key = position_pose_key(&puzzle->position);
  for (size_t i = 0; i < puzzles->size; i++)
    if (position_pose_key(&puzzles->items[i].position).low == key.low) return true;
  return array_add(puzzles, *puzzle, error);
}

/* Goes through the next games, as many as `*size`, and sets that to how many there were. An entry
   that cannot be read ends the batch. That is an error only if the games before it give too few
   puzzles, so that the size of a batch changes no result. */
static bool search_batch(Batch *batch, uint64_t games, size_t *size, const Control *control,
                         Puzzles *puzzles, Error *error) {
  const PuzzleHunt *hunt = batch->hunt;
  size_t wanted = *size;
  bool sound = true, readable = true;
  Error unreadable;
  for (*size = 0; sound && *size < wanted;) {
    const Entry *entry = NULL;
    if (hunt->collection) readable = collection_next(hunt->collection, &entry, &unreadable);
    if (hunt->collection && !entry) break;
    Source *source = &batch->sources[(*size)++];
    *source = (Source){games + *size};
    sound = !entry || read_game(entry, source, error);
  }
  sound = sound && (!*size || pool_run(control, *size, search_sources, batch, error));
  for (Source *source = batch->sources; source < batch->sources + *size; source++) {
    for (size_t i = 0; i < source->puzzles.size && puzzles->size < hunt->count; i++)
      sound = add_if_new(puzzles, &source->puzzles.items[i], error) && sound;
    free(source->moves.items);
    free(source->puzzles.items);
  }
  if (!sound || readable || puzzles->size == hunt->count) return sound;
  *error = unreadable;
  return false;
}

bool puzzles_find(const PuzzleHunt *hunt, const Control *control, Puzzles *puzzles, Error *error) {
  SCOPED Batch *batch = allocate(sizeof *batch, error);
  if (!batch) return false;
  batch->hunt = hunt;
  int threads = hunt->judge.plugin || hunt->player.plugin ? 1 : control->threads;
  size_t size = 1;
  for (uint64_t games = 0; size && games < hunt->most_games && puzzles->size < hunt->count;
       games += size) {
    /* A few games for each thread keep them all busy, unless only a few puzzles are lacking. */
    size = (size_t)fmin(fmin(4 * threads, fmax(threads, (double)(hunt->count - puzzles->size))),
                        fmin(LARGEST_BATCH, (double)(hunt->most_games - games)));
    double done = fmax((double)puzzles->size / (double)hunt->count,
                       hunt->collection ? collection_progress(hunt->collection) : 0);
    Control part = control_span(control, done, done);
    part.threads = threads;
    if (!search_batch(batch, games, &size, &part, puzzles, error)) return false;
  }
  return true;
}
