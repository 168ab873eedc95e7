/* Exact chances: odds and solve. */
#include <string.h>

#include "commands/families.h"
#include "output/rows.h"
#include "stolb/search/solve.h"

static bool read_side(Call *call, Colour *side) {
  const char *text = call_option(call, "side");
  *side = call->session->position.turn.side;
  return !text || (colour_parse(text, side, call->error) && call_needs_player(call, *side));
}

static bool run_odds(Call *call) {
  const Position *position = &call->session->position;
  double started = clock_seconds();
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
  result_seconds(call->result, started);
  return true;
}

static void render_odds(const View *view, const Call *call) {
  bool has_fraction = strchr(field_text(call->result, "fraction"), '/');
  view_fields(view, call->result,
              has_fraction ? "{probability:.10g} = {fraction}\n" : "{probability:.10g}\n");
}

static bool run_solve(Call *call) {
  double started = clock_seconds(), chance;
  uint64_t megabytes = SOLVE_MEGABYTES, positions;
  Colour side;
  if (!read_side(call, &side) ||
      !call_number(call, (Range){"memory", 1, 1 << 20, false}, &megabytes) ||
      !solve(&call->session->position, side, megabytes, &call->session->control, &chance,
             &positions, call->error))
    return false;
  result_text(call->result, "side", colour_letter(side));
  result_set(call->result, "probability", json_real(chance));
  result_count(call->result, "positions", positions);
  result_seconds(call->result, started);
  return true;
}

static void render_solve(const View *view, const Call *call) {
  view_fields(view, call->result,
              plural("{side:c} wins {probability:.6f} ({positions} position)\n",
                     "{side:c} wins {probability:.6f} ({positions} positions)\n",
                     field_count(call->result, "positions")));
}

const Command EXACT_COMMANDS[] = {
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
