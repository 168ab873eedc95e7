#include "shell/thought.h"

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
enum { MICROSECONDS_BETWEEN_LOOKS = 1000 };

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

static void set_limit(Thought *thought, Clocks *clocks, const char *name, double number) {
  Budget *budget = &thought->budget;
  double seconds = clamped(number / 1000, 0, 1e9);
  int colour = letter_index(COLOUR_LETTERS, *name);
  bool is_mate = text_same(name, "mate");
  thought->proves |= is_mate;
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
static bool allow_move(Thought *thought, const char *text, Error *error) {
  MoveList *moves = &thought->moves;
  Move move;
  if (!move_parse_in(thought->options.notation, text, &thought->session->position, &move, IGNORED))
    return true;
  for (size_t i = 0; i < moves->size; i++)
    if (move_equal(moves->items[i], move) || moves->items[i].roll != move.roll) return true;
  thought->position.turn.roll = move.roll;
  return array_add(moves, move, error);
}

static bool read_words(Thought *thought, char *words, Clocks *clocks, Error *error) {
  bool lists_moves = false;
  for (const char *word, *before = ""; *(word = next_word(&words)); before = word) {
    char *end;
    double number = strtod(word, &end);
    if (!*end) set_limit(thought, clocks, before, number);
    if (lists_moves && *end && !allow_move(thought, word, error)) return false;
    lists_moves |= text_same(word, "searchmoves");
    thought->ponders |= text_same(word, "ponder");
    if (thought->ponders || text_same(word, "infinite")) thought->is_endless = true;
  }
  return true;
}

/* Unless time is its budget, the choice depends on the seed and the position alone, and not on what
   was asked before. */
bool thought_open(Thought *thought, char *words, Error *error) {
  Position *position = &thought->position;
  MoveList *moves = &thought->moves;
  Clocks clocks = {0};
  thought->started = clock_seconds();
  thought->deadline = INFINITY;
  *position = thought->session->position;
  if (!position_check_moves(position, error) || !read_words(thought, words, &clocks, error))
    return false;
  Key key = variant_of(position)->key(position, position_salt(position), false);
  thought->rng = rng_stream(thought->session->seed, key.low + position->turn.counter);
  if (position_awaits_roll(position))
    position->turn.roll = dice_throw(&position->rules.dice, &thought->rng);
  if (!moves->size && !position_moves(position, moves, error)) return false;
  if (thought->options.notation == NOTATION_CHESS) chess_keep_moves(position, moves);
  if (bits_have(clocks.players, position->turn.side))
    thought->budget = budget_within(
        thought->budget, moves->size > 1 ? clocks_allot(&clocks, position) : SHORTEST_SECONDS);
  return true;
}

void thought_stop(Thought *thought) {
  thought->deadline = 0;
  thought->is_endless = false;
}

void thought_ponder_hit(Thought *thought) {
  if (!thought->ponders || !thought->is_endless) return;
  if (thought->budget.seconds > 0 || budget_is_empty(thought->budget))
    thought->deadline = clock_seconds() + thought->budget.seconds;
  thought->is_endless = false;
}

static void print_score(const Position *position, const Rating *rating) {
  double even = (double)bits_count(position_team(position, position->turn.side)) /
                bits_count(position->players);
  double odds = rating->value / (1 - rating->value) * (1 - even) / even;
  if (rating->plies && !position->rules.dice.count)
    printf(" score mate %d", (rating->plies + 1) / 2 * (rating->value > 0 ? 1 : -1));
  else
    printf(" score cp %ld",
           lround(clamped(CENTIPAWNS_A_LOGIT * log(odds), -MOST_CENTIPAWNS, MOST_CENTIPAWNS)));
}

/* Prints the first moves of its line, as far as the other side can follow, each after a label. */
static void print_line(const Thought *thought, const Rating *rating, int most, const char *first,
                       const char *later) {
  Notation notation = thought->options.notation;
  Position position = thought->session->position;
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
  Thought *thought = host;
  Ranking sorted = *ranking;
  SCOPED Rating *copy = allocate(ranking->size * sizeof *copy, IGNORED);
  if (!copy || ranking->nodes == thought->nodes_shown) return;
  thought->nodes_shown = ranking->nodes;
  sorted.items = memcpy(copy, ranking->items, ranking->size * sizeof *copy);
  ranking_sort(&sorted);
  double seconds = fmax(clock_seconds() - thought->started, SHORTEST_SECONDS);
  flockfile(stdout);
  for (size_t i = 0; i < sorted.size && i < thought->options.lines; i++) {
    printf("info depth %d multipv %zu", ranking->depth, i + 1);
    print_score(&thought->position, &copy[i]);
    printf(" nodes %" PRIu64 " nps %.0f time %.0f", ranking->nodes,
           (double)ranking->nodes / seconds, 1000 * seconds);
    print_line(thought, &copy[i], MAX_LINE_MOVES, " pv", "");
  }
  fflush(stdout);
  funlockfile(stdout);
}

typedef struct Vigil {
  const Thought *thought;
  const Control *control;
} Vigil;

static bool proceed(void *host, double done) {
  const Vigil *vigil = host;
  double deadline = vigil->thought->deadline;
  return (isinf(deadline) || clock_seconds() < deadline) &&
         control_proceed(vigil->control, done, IGNORED);
}

/* The moves are shuffled, so that equal values fall at random and a game cannot go round for ever.
 */
static bool rank_moves(Thought *thought, const SearchJob *job, const Control *control,
                       Ranking *ranking, Error *error) {
  ranking->size = 0;
  for (size_t i = 0; i < thought->moves.size; i++) {
    Move move = thought->moves.items[i];
    if (!ranking_add(ranking, move, error)) return false;
    Rating *other = &ranking->items[rng_int(&thought->rng, (int)i + 1)];
    ranking->items[i].move = other->move;
    other->move = move;
  }
  return search_rank(job, control, ranking, error);
}

static bool search(Thought *thought, const Control *outer, Ranking *ranking, Error *error) {
  Session *session = thought->session;
  History history = {0};
  Agent agent = {AGENT_SEARCH, thought->budget};
  if (thought->ponders || thought->is_endless)
    agent.budget.seconds = agent.budget.seconds > 0 || budget_is_empty(agent.budget) ? INFINITY : 0;
  agent.memory = session_memory(session, agent.budget);
  bool searched = game_history(session->now.game, session->now.node, &history, error);
  SearchJob job = agent_job(&agent, &thought->position, &history);
  job.lines = thought->options.lines > 1 || thought->proves ? thought->options.lines : 0;
  job.table_megabytes = thought->options.table_megabytes;
  job.watcher = (Watcher){show, thought};
  Control control = {session->control.threads, outer->kernel, proceed, &(Vigil){thought, outer},
                     .share = 1};
  searched = searched && rank_moves(thought, &job, &control, ranking, error);
  /* Stopped before it had a move, it finds one at once. */
  if (!searched && error->kind == ERROR_INTERRUPTED) {
    job.budget = (Budget){.depth = 1, .nodes = 1};
    job.memory = NULL;
    searched = rank_moves(thought, &job, outer, ranking, error);
  }
  free(history.items);
  return searched;
}

bool thought_run(Thought *thought, const Control *control, Error *error) {
  CLOSED_BY(ranking_close) Ranking ranking = {0};
  thought->nodes_shown = UINT64_MAX;
  if (!search(thought, control, &ranking, error)) return false;
  show(thought, &ranking);
  while (thought->is_endless && control_proceed(control, 0, error))
    usleep(MICROSECONDS_BETWEEN_LOOKS);
  ranking_sort(&ranking);
  flockfile(stdout);
  print_line(thought, ranking.items, thought->options.names_reply ? 2 : 1, "bestmove", " ponder");
  fflush(stdout);
  funlockfile(stdout);
  return true;
}
