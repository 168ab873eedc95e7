#include "shell/go.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "stolb/record/clock.h"
#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"

/* A score is the logit of the chance, on the scale at which Tavreli's evaluation has a ratnik at
   about 100. */
enum { CENTIPAWNS_A_LOGIT = 500, MOST_CENTIPAWNS = 10000 };
enum { MICROSECONDS_BETWEEN_POLLS = 1000 };

#define SHORTEST_SECONDS 1e-6

char *next_word(char **line) {
  char *word = *line + text_spaces(*line), *end = word;
  while (*end && !text_spaces(end)) end++;
  *line = end + text_spaces(end);
  *end = '\0';
  return word;
}

static double clamped(double number, double least, double most) {
  return fmin(fmax(number, least), most);
}

static void set_limit(GoCommand *go, Clocks *clocks, const char *name, double number) {
  Budget *budget = &go->budget;
  double seconds = clamped(number / 1000, 0, 1e9);
  int colour = letter_index(COLOUR_LETTERS, *name);
  bool is_mate = text_same(name, "mate");
  go->proves |= is_mate;
  if (is_mate || text_same(name, "depth"))
    budget->depth = (int)clamped(is_mate ? 2 * number - 1 : number, 1, MAX_DEPTH);
  if (text_same(name, "nodes")) budget->nodes = (uint64_t)clamped(number, 1, 1e18);
  if (text_same(name, "movetime")) budget->seconds = fmax(seconds, SHORTEST_SECONDS);
  if (text_same(name, "movestogo")) clocks->moves_to_go = (int)clamped(number, 0, MAX_TURNS);
  if (colour >= 0 && text_same(name + 1, "inc")) clocks->increment[colour] = seconds;
  if (colour < 0 || !text_same(name + 1, "time")) return;
  clocks->left[colour] = seconds;
  clocks->players |= 1U << colour;
}

/* A move is read as the other side sees the position, in which the dice may not be thrown. Then the
   first of them says what the roll is. */
static bool allow_move(GoCommand *go, const char *text, Error *error) {
  MoveList *moves = &go->moves;
  Move move;
  if (!move_parse_in(go->options.notation, text, &go->session->position, &move, IGNORED))
    return true;
  for (size_t i = 0; i < moves->size; i++)
    if (move_equal(moves->items[i], move) || moves->items[i].roll != move.roll) return true;
  go->position.turn.roll = move.roll;
  return array_add(moves, move, error);
}

static bool read_words(GoCommand *go, char *words, Clocks *clocks, Error *error) {
  bool lists_moves = false;
  for (const char *word, *before = ""; *(word = next_word(&words)); before = word) {
    char *end;
    double number = strtod(word, &end);
    if (!*end) set_limit(go, clocks, before, number);
    if (lists_moves && *end && !allow_move(go, word, error)) return false;
    lists_moves |= text_same(word, "searchmoves");
    go->ponders |= text_same(word, "ponder");
    if (go->ponders || text_same(word, "infinite")) go->is_infinite = true;
  }
  return true;
}

/* Unless time is its budget, the choice depends on the seed and the position alone, and not on what
   was asked before. */
bool go_parse(GoCommand *go, char *words, Error *error) {
  Position *position = &go->position;
  MoveList *moves = &go->moves;
  Clocks clocks = {0};
  go->started = clock_seconds();
  go->deadline = INFINITY;
  *position = go->session->position;
  if (!position_check_moves(position, error) || !read_words(go, words, &clocks, error))
    return false;
  Key key = variant_of(position)->key(position, position_salt(position), false);
  go->rng = rng_stream(go->session->seed, key.low + position->turn.counter);
  if (position_awaits_roll(position))
    position->turn.roll = dice_throw(&position->rules.dice, &go->rng);
  if (!moves->size && !position_moves(position, moves, error)) return false;
  if (go->options.notation == NOTATION_CHESS) chess_keep_moves(position, moves);
  if (bits_have(clocks.players, position->turn.side))
    go->budget = budget_within(go->budget, moves->size > 1 ? clocks_allot(&clocks, position)
                                                           : SHORTEST_SECONDS);
  return true;
}

void go_stop(GoCommand *go) {
  go->deadline = 0;
  go->is_infinite = false;
}

void go_ponder_hit(GoCommand *go) {
  if (!go->ponders || !go->is_infinite) return;
  if (go->budget.seconds > 0 || budget_is_empty(go->budget))
    go->deadline = clock_seconds() + go->budget.seconds;
  go->is_infinite = false;
}

static void print_score(const Position *position, const Rating *rating) {
  double even = (double)bits_count(position_team(position, position->turn.side)) /
                bits_count(position->players);
  double odds = rating->value / (1 - rating->value) * (1 - even) / even;
  if (rating_mate(rating, position))
    printf(" score mate %d", rating_mate(rating, position));
  else
    printf(" score cp %ld",
           lround(clamped(CENTIPAWNS_A_LOGIT * log(odds), -MOST_CENTIPAWNS, MOST_CENTIPAWNS)));
}

/* Prints the first moves of its line, as far as the other side can follow, each after a label. */
static void print_line(const GoCommand *go, const Rating *rating, int most, const char *first,
                       const char *later) {
  Notation notation = go->options.notation;
  Position position = go->session->position;
  ExpectedLine line = rating_line(rating);
  for (int i = 0; i < line.size && i < most; i++) {
    if (i > 0 && notation == NOTATION_CHESS && !chess_has_move(&position, line.moves[i])) break;
    printf("%s %s", i ? later : first, move_text_in(notation, &position, line.moves[i]).text);
    position_play(&position, line.moves[i]);
  }
  putchar('\n');
}

/* The search goes on with its ranking, so a copy is sorted. */
static void show(void *host, const Ranking *ranking) {
  GoCommand *go = host;
  Ranking sorted = *ranking;
  SCOPED Rating *copy = allocate(ranking->size * sizeof *copy, IGNORED);
  if (!copy || ranking->nodes == go->nodes_shown) return;
  go->nodes_shown = ranking->nodes;
  sorted.items = memcpy(copy, ranking->items, ranking->size * sizeof *copy);
  ranking_sort(&sorted);
  double seconds = fmax(clock_seconds() - go->started, SHORTEST_SECONDS);
  flockfile(stdout);
  for (size_t i = 0; i < sorted.size && i < go->options.lines; i++) {
    printf("info depth %d multipv %zu", ranking->depth, i + 1);
    print_score(&go->position, &copy[i]);
    printf(" nodes %" PRIu64 " nps %.0f time %.0f", ranking->nodes,
           (double)ranking->nodes / seconds, 1000 * seconds);
    print_line(go, &copy[i], MAX_LINE_MOVES, " pv", "");
  }
  fflush(stdout);
  funlockfile(stdout);
}

static bool proceed(void *host, double done) {
  const GoCommand *go = host;
  double deadline = go->deadline;
  return (isinf(deadline) || clock_seconds() < deadline) &&
         control_proceed(go->control, done, IGNORED);
}

/* The moves are shuffled, so that ties fall at random and a game cannot go round for ever. */
static bool rank_moves(GoCommand *go, const SearchJob *job, const Control *control,
                       Ranking *ranking, Error *error) {
  ranking->size = 0;
  for (size_t i = 0; i < go->moves.size; i++) {
    Move move = go->moves.items[i];
    if (!ranking_add(ranking, move, error)) return false;
    Rating *other = &ranking->items[rng_int(&go->rng, (int)i + 1)];
    ranking->items[i].move = other->move;
    other->move = move;
  }
  return search_rank(job, control, ranking, error);
}

static bool search(GoCommand *go, Ranking *ranking, Error *error) {
  Session *session = go->session;
  SCOPED History history = {0};
  Agent agent = {AGENT_SEARCH, go->budget};
  if (go->ponders || go->is_infinite)
    agent.budget.seconds = agent.budget.seconds > 0 || budget_is_empty(agent.budget) ? INFINITY : 0;
  agent.memory = session_memory(session, agent.budget);
  if (!session_history(session, &history, error)) return false;
  SearchJob job = agent_job(&agent, &go->position, &history);
  job.lines = go->options.lines > 1 || go->proves ? go->options.lines : 0;
  job.table_megabytes = go->options.table_megabytes;
  job.watcher = (Watcher){show, go};
  Control control = {session->control.threads, go->control->kernel, proceed, go, .share = 1};
  if (rank_moves(go, &job, &control, ranking, error)) return true;
  /* Stopped before it had a move, it finds one at once. */
  job.budget = (Budget){.depth = 1, .nodes = 1};
  job.memory = NULL;
  return error->kind == ERROR_INTERRUPTED && rank_moves(go, &job, go->control, ranking, error);
}

bool go_run(GoCommand *go, const Control *control, Error *error) {
  CLOSED_BY(ranking_close) Ranking ranking = {0};
  go->nodes_shown = UINT64_MAX;
  go->control = control;
  if (!search(go, &ranking, error)) return false;
  show(go, &ranking);
  while (go->is_infinite && control_proceed(control, 0, error)) usleep(MICROSECONDS_BETWEEN_POLLS);
  ranking_sort(&ranking);
  flockfile(stdout);
  print_line(go, ranking.items, go->options.names_reply ? 2 : 1, "bestmove", " ponder");
  fflush(stdout);
  funlockfile(stdout);
  return true;
}
