/* Exact answers: mate, odds and solve. */
#include <string.h>

#include "commands/advice.h"
#include "commands/families.h"
#include "output/rows.h"
#include "stolb/search/solve.h"
#include "stolb/variants/notation.h"
#include "stolb/variants/position.h"

static void list_keys(json_t *result, const Position *position, const Ranking *ranking) {
  json_t *keys = result_list(result, "keys");
  FOR_EACH (rating, ranking) {
    json_t *key = json_pack("{s:s}", "move", move_text(position, rating->move).text);
    result_mate(key, position, rating);
    result_set(key, "line", json_line(*position, rating->line, move_text));
    result_append(keys, key);
  }
}

static bool run_mate(Call *call) {
  const Session *session = call->session;
  const Position position = session->position;
  uint64_t moves;
  if (!number_parse(call->words[0], (Range){N_("the number of moves"), 1, MAX_LINE_MOVES / 2, true},
                    &moves, call->error))
    return false;
  if (!position_searcher(&position)->proves)
    return fail(
        call->error, ERROR_USAGE,
        "mate needs a game of two sides without dice; 'odds' gives the chance to force a win");
  CLOSED_BY(ranking_close) Ranking ranking = {0};
  SCOPED History history = {0};
  if (!call_needs_moves(call) || !session_history(session, &history, call->error) ||
      !search_mates(&position, &history, (int)moves, &session->control, &ranking, call->error))
    return false;
  result_count(call->result, "moves", moves);
  list_keys(call->result, &position, &ranking);
  result_seconds(call->result, call->started);
  return call_suggest(call, &ranking);
}

static void render_mates(const View *view, const Call *call) {
  const json_t *keys = json_object_get(call->result, "keys");
  FOR_EACH_ITEM (index, key, keys) {
    fprintf(view->out, "%4zu  ", index + 1);
    render_line(view, key);
  }
  if (!json_array_size(keys))
    view_printf(view, "no mate in %.0f\n", field_number(call->result, "moves"));
}

static bool read_side(Call *call, Colour *side) {
  const char *text = call_option(call, "side");
  *side = call->session->position.turn.side;
  return !text || (colour_parse(text, side, call->error) && call_needs_player(call, *side));
}

static bool run_odds(Call *call) {
  const Position *position = &call->session->position;
  int depth = 0;
  Colour side;
  if (!call_depth(call, call->words[0], 0, &depth) || !read_side(call, &side)) return false;
  Odds odds;
  if (!variant_of(position)->odds(position, side, depth, &call->session->control, &odds,
                                  call->error))
    return false;
  char fraction[2 * sizeof(CountText)];
  snprintf(fraction, sizeof fraction, "%s%s%s", count_text(odds.numerator).text,
           odds.denominator > 1 ? "/" : "",
           odds.denominator > 1 ? count_text(odds.denominator).text : "");
  result_text(call->result, "side", colour_letter(side));
  result_count(call->result, "depth", (Count)depth);
  result_set(call->result, "probability",
             json_real((double)odds.numerator / (double)odds.denominator));
  result_text(call->result, "fraction", odds.exact ? fraction : NULL);
  result_seconds(call->result, call->started);
  return true;
}

static void render_odds(const View *view, const Call *call) {
  bool has_fraction = strchr(field_text(call->result, "fraction"), '/');
  view_fields(view, call->result,
              has_fraction ? "{probability:.10g} = {fraction}\n" : "{probability:.10g}\n");
}

static bool run_solve(Call *call) {
  double chance;
  uint64_t megabytes = SOLVE_MEGABYTES, positions;
  Colour side;
  if (!read_side(call, &side) || !call_number(call, (Range){"memory", 1, 1 << 20}, &megabytes) ||
      !solve(&call->session->position, side, megabytes, &call->session->control, &chance,
             &positions, call->error))
    return false;
  result_text(call->result, "side", colour_letter(side));
  result_set(call->result, "probability", json_real(chance));
  result_count(call->result, "positions", positions);
  result_seconds(call->result, call->started);
  return true;
}

static void render_solve(const View *view, const Call *call) {
  view_fields(view, call->result,
              plural("{side:c} wins {probability:.6f} ({positions} position)\n",
                     "{side:c} wins {probability:.6f} ({positions} positions)\n",
                     field_count(call->result, "positions")));
}

const Command EXACT_COMMANDS[] = {
    {"mate", "N", 1, 1, run_mate, render_mates, .brief = "keys.1.move keys.1.mate",
     .summary = N_("prove every move that mates in at most N moves"),
     .details =
         N_("Each key is listed with its shortest mate, against the longest defence. Every move is "
            "tried, so each further move takes some fifty times as long. It needs a game without "
            "dice."),
     .examples = "rules tavreli\nposition k7/8/2K5/8/8/8/8/7R w\nmate 2\nfollow"},
    {"odds", "DEPTH [side=COLOUR]", 1, 1, run_odds, render_odds,
     .brief = "side probability fraction",
     .summary = N_("give the exact chance of winning within DEPTH moves"),
     .details = N_("The side, by default the one to move, plays best and must win alone. All the "
                   "others resist together."),
     .examples = "position 3b/4/1(rw)2/4 w\nodds 3"},
    {"solve", "[side=COLOUR] [memory=MB]", 0, 0, run_solve, render_solve,
     .brief = "side probability positions",
     .summary = N_("give the exact chance of winning, however long it takes"),
     .details =
         N_("It is what odds tends to as the depth grows, to within a millionth. Every position "
            "that can be reached must fit in memory=, by default 2048: three checkers a side "
            "on 4x4 do. The agent perfect plays by it."),
     .examples = "position 2b/3/w2\nsolve\nsolve side=b"},
    {0},
};
