/* compare: hunting for another generator's fault, and reporting it. */
#include "commands/families.h"
#include "commands/testing.h"
#include "output/rows.h"
#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"
#include "stolb/verify/fault.h"

static const struct {
  const char *name, *explanation;
} FAULTS[] = {
    [FAULT_MOVES] = {"moves", N_("the engine lacks or adds a move")},
    [FAULT_DUPLICATE] = {"duplicate", N_("the engine lists a move twice")},
    [FAULT_MAKE] = {"make", N_("the engine has a wrong position after a move: it shows or counts "
                               "otherwise than on the resulting position written out")},
    [FAULT_STATE] = {"state", N_("the engine counts a move wrongly inside a walk, but rightly when "
                                 "asked about it alone: look at its unmake or its hash")},
    [FAULT_TOTAL] = {"total",
                     N_("the engine's total is not the sum of its lines (or, at depth 0, not 1)")}};

typedef struct Exhibit {
  FaultKind kind;
  bool game_over; /* where the fault shows */
  Position smallest;
} Exhibit;

static json_t *json_move_texts(const MoveTexts *texts) {
  json_t *list = json_array();
  for (size_t i = 0; i < texts->size; i++) result_append(list, json_text(texts->items[i].text));
  return list;
}

/* Plays them too. */
static void add_moves(json_t *list, Position *position, const Move *moves, int size) {
  for (const Move *move = moves; move < moves + size; move++) {
    result_append(list, json_string(move_text(position, *move).text));
    position_play(position, *move);
  }
}

/* `moves` lead from `start` to `position`. If a move is at fault, it is the last of them, and those
   of `dig` may follow. Returns the position at the end of them all. */
static Position describe(json_t *result, const Position *start, const Fault *fault,
                         const Generator *generator) {
  Position position = *start;
  int blamed = fault->blamed_length;
  result_text(result, "kind", FAULTS[fault->kind].name);
  result_text(result, "start", position_text(start).text);
  json_t *way = result_list(result, "moves");
  add_moves(way, &position, fault->way, fault->way_length);
  add_moves(way, &position, fault->line, blamed);
  result_position(result, &position);
  result_text(result, "shown", fault->shows_board ? fault->shown.text : NULL);
  add_moves(result_list(result, "dig"), &position, fault->line + blamed,
            fault->line_length - blamed);
  result_set(result, "missing", json_move_texts(&fault->missing));
  result_set(result, "extra", json_move_texts(&fault->extra));
  result_text(result, "move", blamed ? item_text(way, json_array_size(way) - 1) : NULL);
  result_count(result, "depth", (Count)fault->depth);
  result_count(result, "expected", fault->expected);
  result_count(result, "counted", fault->counted);
  result_set(result, "command", json_command_line(&fault->at, "compare", fault->depth, generator));
  return position;
}

static bool hunt(Call *call, const Generator *generator, int depth, uint64_t samples,
                 Fault *fault) {
  const Session *session = call->session;
  Position position = session->position;
  uint64_t examined;
  if (!fault_hunt(generator, &position, depth, samples, session->seed, fault, &examined,
                  call->error))
    return false;
  result_set(call->result, "agree", json_boolean(!fault->kind));
  result_count(call->result, "positions", examined);
  if (samples) result_count(call->result, "seed", session->seed);
  call->check_failed = fault->kind;
  if (!fault->kind) return true;
  Position reached = describe(call->result, &position, fault, generator);
  Exhibit *exhibit = call_exhibit(call, sizeof *exhibit);
  if (!exhibit || !fault_shrink(generator, fault, call->error)) return false;
  *exhibit = (Exhibit){fault->kind, position_outcome(&reached).ending, fault->at};
  describe(result_object(call->result, "shrunk"), &fault->at, fault, generator);
  return true;
}

static bool run_compare(Call *call) {
  int depth = 0;
  uint64_t samples = 0;
  Generator generator;
  CLOSED_BY(fault_clear) Fault fault = {0};
  return position_check(&call->session->position, call->error) &&
         call_depth(call, call->words[0], 0, &depth) &&
         call_number(call, (Range){"positions", 0, INT32_MAX}, &samples) &&
         call_generator(call, &generator) && hunt(call, &generator, depth, samples, &fault);
}

static void render_list(const View *view, const char *label, const json_t *moves) {
  enum { MOST_SHOWN = 12 };
  size_t size = json_array_size(moves);
  if (size == 0) return;
  fputs(_(label), view->out);
  for (size_t i = 0; i < size && i < MOST_SHOWN; i++) {
    fputc(' ', view->out);
    json_write_plain(view->out, json_array_get(moves, i));
  }
  if (size > MOST_SHOWN) view_printf(view, " and %zu more", size - MOST_SHOWN);
  fputc('\n', view->out);
}

static void render_case(const View *view, const json_t *found) {
  const json_t *moves = json_object_get(found, "moves");
  if (json_array_size(moves) > 0) view_line(view, _("  from      "), field_text(found, "start"));
  render_list(view, N_("  after    "), moves);
  view_line(view, _("  position  "), field_text(found, "position"));
  if (json_is_string(json_object_get(found, "shown"))) {
    view_line(view, _("  it shows  "), field_text(found, "shown"));
    return;
  }
  render_list(view, N_("  then     "), json_object_get(found, "dig"));
  render_list(view, N_("  missing  "), json_object_get(found, "missing"));
  render_list(view, N_("  extra    "), json_object_get(found, "extra"));
  view_fields(view, found,
              *field_text(found, "move") ? N_("  depth {depth}, at the move {move}")
                                         : N_("  depth {depth}"));
  view_fields(view, found, ": expected {expected}, the engine counts {counted}\n");
}

static void render_compare(const View *view, const Call *call) {
  const json_t *result = call->result, *shrunk = json_object_get(result, "shrunk");
  view_fields(view, result,
              shrunk ? N_("fault of kind '{kind}'")
                     : plural("the engine agrees on {positions} position",
                              "the engine agrees on {positions} positions",
                              field_count(result, "positions")));
  view_fields(view, result, json_object_get(result, "seed") ? N_(" (seed {seed})\n") : "\n");
  if (!shrunk) return;
  const Exhibit *exhibit = call->exhibit;
  view_paragraph(view, 2, _(FAULTS[exhibit->kind].explanation));
  if (exhibit->game_over)
    view_paragraph(view, 2,
                   _("the game is over in this position, so it has no moves, and counts 0 at any "
                     "depth above 0"));
  render_case(view, result);
  view_printf(view, "\nthe smallest case found\n");
  render_case(view, shrunk);
  fputc('\n', view->out);
  Diagram diagram = position_diagram(&exhibit->smallest);
  diagram_write_text(view, &diagram);
  view_line(view, "\n", field_text(shrunk, "command"));
}

const Command COMPARE_COMMANDS[] = {
    {"compare", "DEPTH engine=NAME|COMMAND [positions=N] [timeout=SECONDS] [log=FILE]", 1, 1,
     run_compare, render_compare, .brief = "agree",
     .summary = N_("find where another generator goes wrong, and shrink the case"),
     .details = N_(
         "It compares moves and counts, and then what the moves leave in the towers. positions=N "
         "goes on to N seeded random positions with this board and these players. Each "
         "question may take timeout= seconds, 60 by default. See 'help engines'."),
     .examples = "compare 2 engine=\"stolb perftree.lua\" positions=3"},
    {0},
};
