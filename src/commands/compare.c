/* compare: hunting for another generator's fault, and reporting it. */
#include <string.h>

#include "commands/fault.h"
#include "commands/view.h"
#include "stolb/sample.h"

static const char *const KIND_NAMES[] = {NULL, "moves", "duplicate", "make", "state", "total"};

static const char *explanation_of(const char *kind) {
  static const char *const EXPLANATIONS[] = {
      NULL,
      "the engine lacks or adds a move",
      "the engine lists a move twice",
      "the engine counts otherwise after a move than on the resulting position written out",
      "the engine counts a move wrongly inside a walk, but rightly when asked about it alone: look "
      "at its unmake or its hash",
      "the engine's total is not the sum of its lines (or, at depth 0, not 1)"};
  int index = FAULT_MOVES;
  while (index < FAULT_TOTAL && strcmp(kind, KIND_NAMES[index]) != 0) index++;
  return EXPLANATIONS[index];
}

/* `moves` lead from `start` to `position`. If a move is at fault, it is the last of them. */
static void describe(json_t *result, const Position *start, const Fault *fault,
                     const char *engine) {
  Position position = *start;
  result_text(result, "kind", KIND_NAMES[fault->kind]);
  result_text(result, "start", position_text(start).text);
  json_t *way = result_list(result, "moves");
  for (int i = 0; i < fault->way_length + fault_has_move(fault); i++) {
    Move move = i < fault->way_length ? fault->way[i] : fault->move;
    result_append(way, json_string(move_text(&position, move).text));
    position_play(&position, move);
  }
  result_position(result, &position);
  result_set(result, "missing", json_incref(fault->missing));
  result_set(result, "extra", json_incref(fault->extra));
  result_text(result, "move",
              fault_has_move(fault) ? move_text(&fault->at, fault->move).text : NULL);
  result_count(result, "depth", (Count)fault->depth);
  result_count(result, "expected", fault->expected);
  result_count(result, "counted", fault->counted);
  result_set(result, "command", json_command_line(&fault->at, "compare", fault->depth, engine));
}

static bool hunt(Call *call, const Engine *engine, int depth, uint64_t samples, Fault *fault) {
  const Session *session = call->session;
  Position position = session->position;
  for (uint64_t tried = 0; tried <= samples && !fault->kind; tried++) {
    Rng rng = rng_stream(session->seed, tried);
    if (tried > 0) position_sample(&session->position, &rng, &position);
    double done = (double)tried / (double)(samples + 1);
    Control control = control_span(&session->control, done, done);
    Engine reporting = *engine;
    reporting.control = &control;
    if (!fault_find(&reporting, &position, depth, fault, call->error)) return false;
    result_set(call->result, "agree", json_boolean(!fault->kind));
    result_count(call->result, "positions", tried + 1);
  }
  if (samples) result_count(call->result, "seed", session->seed);
  call->check_failed = fault->kind;
  if (!fault->kind) return true;
  describe(call->result, &position, fault, engine->command);
  if (!fault_shrink(engine, fault, call->error)) return false;
  describe(result_object(call->result, "shrunk"), &fault->at, fault, engine->command);
  return true;
}

static bool run_compare(Call *call) {
  int depth = 0;
  uint64_t samples = 0;
  Engine engine = {0};
  Fault fault = {0};
  bool ran = call_depth(call, call->words[0], 0, &depth) &&
             call_number(call, (Range){"positions", 0, INT32_MAX, false}, &samples) &&
             engine_open(&engine, call) && hunt(call, &engine, depth, samples, &fault);
  fault_clear(&fault);
  engine_close(&engine);
  return ran;
}

static void render_list(const View *view, const char *label, const json_t *moves) {
  enum { MOST_SHOWN = 12 };
  size_t size = json_array_size(moves);
  if (size == 0) return;
  fprintf(view->out, "  %-9s", label);
  for (size_t i = 0; i < size && i < MOST_SHOWN; i++) {
    fputc(' ', view->out);
    json_write_plain(view->out, json_array_get(moves, i));
  }
  if (size > MOST_SHOWN) fprintf(view->out, " and %zu more", size - MOST_SHOWN);
  fputc('\n', view->out);
}

static void render_case(const View *view, const json_t *found) {
  const json_t *moves = json_object_get(found, "moves");
  if (json_array_size(moves) > 0) view_line(view, "  from      ", field_text(found, "start"));
  render_list(view, "after", moves);
  view_line(view, "  position  ", field_text(found, "position"));
  render_list(view, "missing", json_object_get(found, "missing"));
  render_list(view, "extra", json_object_get(found, "extra"));
  const char *move = field_text(found, "move");
  fprintf(view->out, "  depth %d%s%s: expected %s, the engine counts %s\n",
          (int)field_count(found, "depth"), *move ? ", at the move " : "", move,
          count_text(field_count(found, "expected")).text,
          count_text(field_count(found, "counted")).text);
}

static void render_compare(const View *view, const Call *call) {
  const json_t *result = call->result, *shrunk = json_object_get(result, "shrunk");
  Count positions = field_count(result, "positions");
  if (!shrunk)
    fprintf(view->out, "the engine agrees on %s position%s", count_text(positions).text,
            positions > 1 ? "s" : "");
  if (shrunk) fprintf(view->out, "fault of kind '%s'", field_text(result, "kind"));
  if (json_object_get(result, "seed"))
    fprintf(view->out, " (seed %s)", count_text(field_count(result, "seed")).text);
  fputc('\n', view->out);
  if (!shrunk) return;
  view_paragraph(view, 2, explanation_of(field_text(result, "kind")));
  Position reached;
  Error impossible;
  if (field_position(result, &reached, &impossible) && position_ending(&reached))
    view_paragraph(
        view, 2,
        "the game is over in this position, so it has no moves, and counts 0 at any depth above 0");
  render_case(view, result);
  fputs("\nthe smallest case found\n", view->out);
  render_case(view, shrunk);
  json_t *drawn = json_pack("{s:s,s:s}", "rules", field_text(shrunk, "rules"), "position",
                            field_text(shrunk, "start"));
  fputc('\n', view->out);
  view_board(view, drawn, "", 0);
  json_decref(drawn);
  view_line(view, "\n", field_text(shrunk, "command"));
}

const Command COMPARE_COMMANDS[] = {
    {"compare", "DEPTH engine=COMMAND [positions=N] [timeout=SECONDS]", 1, 1, run_compare,
     render_compare, .brief = "agree",
     .summary = "find where another generator goes wrong, and shrink the case",
     .details =
         "positions=N goes on to N seeded random positions with this board and these players. Each "
         "question may take timeout= seconds, 60 by default. See 'help engines'.",
     .examples = "compare 2 engine=\"stolb perftree.lua\" positions=3"},
    {0},
};
