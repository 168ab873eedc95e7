/* The command that tests a game's own rules. */
#include "commands/families.h"
#include "output/rows.h"
#include "stolb/verify/conformance.h"

static bool run_conform(Call *call) {
  const Session *session = call->session;
  uint64_t positions = 200, seed = session->seed;
  Conformance report;
  if (!call_number(call, (Range){"positions", 1, UINT32_MAX}, &positions) ||
      !call_seed(call, &seed) || !call_needs_moves(call) ||
      !conform(&session->position, positions, seed, &session->control, &report, call->error))
    return false;
  call->check_failed = report.fault;
  result_count(call->result, "positions", report.positions);
  result_count(call->result, "moves", report.moves);
  json_t *fault = report.fault
                      ? json_pack("{s:s,s:s?}", "message", call_wording(call, _(report.fault)),
                                  "move", *report.move.text ? report.move.text : NULL)
                      : json_null();
  if (report.fault) result_position(fault, &report.at);
  result_set(call->result, "fault", fault);
  result_count(call->result, "seed", seed);
  result_seconds(call->result, call->started);
  return true;
}

static void render_conform(const View *view, const Call *call) {
  const json_t *fault = json_object_get(call->result, "fault");
  if (json_is_null(fault)) {
    view_fields(view, call->result,
                "the game conforms in {positions} positions, with {moves} moves (seed {seed})\n");
    return;
  }
  view_fields(view, fault, "{message}\n  rules {rules}\n  position {position}\n");
  if (*field_text(fault, "move")) view_fields(view, fault, "  play {move}\n");
}

const Command CONFORM_COMMANDS[] = {
    {"conform", "[positions=N] [seed=N]", 0, 0, run_conform, render_conform,
     .brief = "positions moves fault.message",
     .summary = N_("test a game that you wrote, on random positions and options"),
     .details =
         N_("It runs every rule, and checks that positions and moves read back from their text, "
            "that each move leads to a legal position, and that the rules say the same when they "
            "are asked again. See 'help games'."),
     .examples = "rules lasca\nconform positions=20"},
    {0},
};
