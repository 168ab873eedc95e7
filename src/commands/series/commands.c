/* rollout, match and tournament: reading what is to be played. */
#include <stdlib.h>
#include <string.h>

#include "commands/collections/files.h"
#include "commands/families.h"
#include "commands/series/series.h"
#include "session/shards.h"
#include "stolb/play/openings.h"
#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"

enum { MOST_ELO = 1000 };

static bool read_elo(char *text, double *elo) {
  bool negative = *text == '-';
  text += negative || *text == '+';
  *elo = 0;
  if (strchr(text, '0') && !text[strspn(text, "0.,")]) return true;
  if (!decimal_parse(text, "Elo", MOST_ELO, elo, IGNORED)) return false;
  if (negative) *elo = -*elo;
  return true;
}

static bool read_sprt(const Call *call, Series *series) {
  const char *text = call_option(call, "sprt"), *required = call_option(call, "require");
  if (required && !text) return fail(call->error, ERROR_USAGE, "require= needs sprt=");
  if (required && !text_same(required, "H1") && !text_same(required, "H0"))
    return fail(call->error, ERROR_USAGE, "require must be H1 or H0, not '%s'",
                excerpt(required).text);
  if (!text) return true;
  Sprt *sprt = &series->sprt;
  Excerpt copy = excerpt(text);
  text_fold(copy.text);
  char *second = copy.text, *first = strsep(&second, ":");
  sprt->on = second && read_elo(first, &sprt->elo[0]) && read_elo(second, &sprt->elo[1]) &&
             sprt->elo[0] < sprt->elo[1];
  if (!sprt->on)
    return fail(call->error, ERROR_USAGE,
                "sprt must be a smaller and a greater Elo within %d of 0, as in 0:10, not '%s'",
                MOST_ELO, excerpt(text).text);
  return !call_option(call, "shard") ||
         fail(call->error, ERROR_USAGE, "sprt= cannot be sharded: it needs the rounds in order");
}

static bool read_limits(const Call *call, Series *series) {
  uint64_t turns = DEFAULT_TURNS;
  series->seed = call->session->seed;
  if (!call_seed(call, &series->seed) ||
      !number_parse(call->words[0], (Range){N_("the number of games"), 1, UINT64_C(1) << 48},
                    &series->games, call->error) ||
      !call_number(call, (Range){"turns", 1, MAX_TURNS, true}, &turns))
    return false;
  series->most_turns = (uint32_t)turns;
  return call_shard(call, &series->shard) && read_sprt(call, series);
}

static bool add_move(Call *call, const char *text, MoveList *moves) {
  Move move;
  if (!move_parse(text, &call->session->position, &move, call->error)) return false;
  for (size_t i = 0; i < moves->size; i++)
    if (move_equal(moves->items[i], move))
      return fail(call->error, ERROR_USAGE, "moves= has %s twice", excerpt(text).text);
  return array_add(moves, move, call->error);
}

static bool read_moves(Call *call, MoveList *moves) {
  const char *text = call_option(call, "moves");
  if (!text) return true;
  SCOPED char *copy = text_copy(text, call->error);
  if (!copy) return false;
  for (char *rest = copy, *word; (word = strsep(&rest, ","));)
    if (*word && !add_move(call, text_trim(word), moves)) return false;
  return moves->size || fail_usage(call, "moves= names no move");
}

static bool read_luck(const Call *call, Series *series) {
  bool luck = true;
  if (!call_switch(call, "luck", &luck)) return false;
  series->counts_luck = !luck;
  return luck || series->starts->rules.dice.count || fail_diceless(call->error) ||
         fail_at(call->error, "luck=off");
}

static bool read_seats(const Call *call, const Position *start, Agent *agent) {
  const char *common = call_option(call, "agent");
  /* Without dice, one move deep does not see a mate coming. */
  const char *usual = start->rules.dice.count ? "search,depth=1" : "search,nodes=500";
  for (Colour colour = 0; colour < COLOURS; colour++) {
    const char *own = call_option(call, colour_letter(colour));
    if (own && !call_needs_player(call, colour)) return false;
    if (bits_have(start->players, colour) &&
        !call_agent_or(call, own ? own : common, usual, start, agent++))
      return false;
  }
  return true;
}

static bool run_rollout(Call *call) {
  const Position start = call->session->position;
  Agent agents[COLOURS];
  Series series = {ROLLOUT, &start, 1, agents, bits_count(start.players)};
  bool ran = call_needs_moves(call) && read_seats(call, &start, agents) &&
             read_limits(call, &series) && read_luck(call, &series) &&
             read_moves(call, &series.first_moves) && call_play_series(call, series, 0);
  free(series.first_moves.items);
  return ran;
}

static bool read_openings(const Call *call, Series *series, Openings *openings) {
  uint64_t rounds = series_rounds(series);
  CLOSED_BY(collection_close) Collection collection;
  if (!call_open_collection(call, call_option(call, "openings"), &collection) ||
      !openings_read(openings, &collection, rounds, call->error) ||
      !collection_check_any(&collection, call->error))
    return false;
  series->starts = openings->items;
  series->start_total = openings->size;
  if (!rules_equal(&openings->items->rules, &call->session->position.rules))
    notice(&call->session->notices, "the first opening is played under its own rules, %s",
           rules_text(&openings->items->rules).text);
  if (openings->size < rounds && !openings->items->rules.dice.count && !call_option(call, "random"))
    notice(&call->session->notices,
           "the openings run out after %zu of %s rounds, and then games may repeat; random=N "
           "varies them",
           openings->size, count_text(rounds).text);
  return true;
}

static bool read_entrants(const Call *call, const Series *series, Agent *agents) {
  int players = bits_count(series->starts->players);
  if (series->kind == MATCH && series->agent_total != players)
    return fail(call->error, ERROR_USAGE,
                "a match needs one agent for each player: %d here, not %d", players,
                series->agent_total);
  if (series->agent_total > MAX_ENTRANTS)
    return fail(call->error, ERROR_LIMIT, "a tournament has at most %d agents", MAX_ENTRANTS);
  for (int i = 0; i < series->agent_total; i++)
    if (!call_agent_or(call, call->words[i + 1], NULL, series->starts, &agents[i])) return false;
  return true;
}

static bool run_contest(Call *call, SeriesKind kind) {
  const Position start = call->session->position;
  Agent agents[MAX_ENTRANTS];
  Series series = {kind, &start, 1, agents, call->word_count - 1};
  SCOPED Openings openings = {0};
  bool has_openings = call_option(call, "openings");
  uint64_t random_moves = has_openings ? 0 : usual_random_moves(&start);
  bool ran = (has_openings || call_needs_moves(call)) && read_limits(call, &series) &&
             call_time_control(call, &series.time_control) &&
             call_number(call, (Range){"random", 0, 1000}, &random_moves) &&
             (!has_openings || read_openings(call, &series, &openings)) &&
             read_entrants(call, &series, agents);
  series.random_moves = (uint32_t)random_moves;
  return ran && call_play_series(call, series, openings.fingerprint);
}

static bool run_match(Call *call) { return run_contest(call, MATCH); }
static bool run_tournament(Call *call) { return run_contest(call, TOURNAMENT); }

#define SERIES_OPTIONS                                                                             \
  "[turns=N] [seed=N] [save=FILE] [resume=on|off] [replace=on|off] [shard=I/K] [timeout=SECONDS] " \
  "[log=FILE]"
#define CONTEST_USAGE                                                                              \
  "GAMES AGENT AGENT... [openings=FILE] [encoding=NAME] [random=N] [tc=SECONDS+INCREMENT] "        \
  "[sprt=ELO0:ELO1] [require=H1|H0] " SERIES_OPTIONS

const Command SERIES_COMMANDS[] = {
    {"rollout",
     "GAMES [agent=AGENT] [w=AGENT] [r=AGENT] [b=AGENT] [g=AGENT] [moves=MOVE,MOVE...] "
     "[luck=on|off] " SERIES_OPTIONS,
     1, 1, run_rollout, render_series,
     .brief = "games moves.1.share moves.2.share moves.3.share moves.4.share seats.w.share "
              "seats.r.share seats.b.share seats.g.share turns.mean",
     .finish = finish_series, .peaks = SERIES_PEAKS, .heading = N_("Matches"),
     .summary = N_("play the position out many times"),
     .details =
         N_("Every seat is played by search,depth=1, or without dice by search,nodes=500, unless "
            "agent= or the seat's own option says otherwise. A game still going after turns= more "
            "turns, 1000 by default, is cut, and the score decides it; in Tavreli it is shared. A "
            "shared win is split evenly. moves= plays each of those moves out on the same dice. "
            "luck=off takes the luck of each roll off the result, which narrows the intervals."),
     .examples = "rollout 200\nrollout 20 agent=random w=search,depth=1 turns=100\nrollout 20 "
                 "moves=Nb1-c3,Qb1-b7 luck=off"},
    {"match", CONTEST_USAGE, 2, MANY, run_match, render_series,
     .brief = "games agents.1.share agents.2.share agents.3.share agents.4.share turns.mean",
     .finish = finish_series, .peaks = SERIES_PEAKS,
     .summary = N_("play agents against each other, rotating the seats"),
     .details =
         N_("Give one agent for each player. The agents move on a seat each game, and a full round "
            "of games has the same dice. openings= starts each round from the next entry of a "
            "file, under its own rules, and random= with so many random moves; with neither dice "
            "nor openings, 4. The first agent is rated in Elo against another, or against copies "
            "of one. sprt= stops once it is clear which of two ratings is nearer the truth, and "
            "require= makes any other verdict a failed check. tc= gives each player a clock, and "
            "one whose time runs out loses. save= writes the games to a .stolb file as they "
            "finish, and resume=on goes on from those, after Ctrl-C or a kill."),
     .examples = "rules duel\nmatch 20 search,depth=1 greedy save=match.stolb\nmatch 30 "
                 "search,depth=1 greedy save=match.stolb resume=on\nmatch 1000 greedy "
                 "random sprt=0:50 require=H1"},
    {"tournament", CONTEST_USAGE, 3, MANY, run_tournament, render_series,
     .brief = "games ranking.1.agent ranking.1.share", .finish = finish_series,
     .peaks = SERIES_PEAKS, .summary = N_("play a match between every two agents, and rank them"),
     .details =
         N_("Each pair plays GAMES games; with more than two players, in alternate seats. The "
            "ratings come from one fit of all the results, and have a mean of 0. The options "
            "are those of 'match'."),
     .examples = "rules duel\ntournament 10 search,depth=1 greedy random"},
    {0},
};
