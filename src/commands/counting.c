/* perft, divide and stats. */
#include <string.h>

#include "commands/families.h"
#include "commands/testing.h"
#include "session/shards.h"
#include "stolb/count/perft.h"
#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"

static const char *const KIND_NAMES[KINDS] = {"nodes",    "captures", "splits",
                                              "releases", "passes",   "endings"};

typedef bool Counting(const Call *call, CountJob job, json_t *sums);

static bool run_count(Call *call, int least_depth, Counting *count) {
  CountJob job = {.position = &call->session->position};
  if (!call_depth(call, call->words[0], least_depth, &job.depth) || !call_shard(call, &job.shard) ||
      !call_table(call, &job.table))
    return false;
  json_auto_t *sums = json_array(), *description = call_job(call);
  result_count(description, "depth", (Count)job.depth);
  bool counted = count(call, job, sums);
  table_free(job.table);
  if (!counted || !call->command->finish(call, description, sums)) return false;
  result_seconds(call->result, call->started);
  if (call_option(call, "shard"))
    call_add_shard(call, job.shard, json_incref(description), json_incref(sums));
  return true;
}

static bool count_perft(const Call *call, CountJob job, json_t *sums) {
  Count nodes;
  if (!perft(job, &call->session->control, &nodes, call->error)) return false;
  result_append(sums, json_count(nodes));
  return true;
}

static bool run_perft(Call *call) { return run_count(call, 0, count_perft); }

static bool finish_perft(Call *call, const json_t *job, const json_t *sums) {
  result_count(call->result, "depth", field_count(job, "depth"));
  result_count(call->result, "nodes", sum_at(sums, 0));
  return true;
}

static void render_perft(const View *view, const Call *call) {
  fprintf(view->out, "%s\n", count_text(field_count(call->result, "nodes")).text);
}

/* At depth 0 the one sum is the total. */
static bool count_divide(const Call *call, CountJob job, json_t *sums) {
  if (job.depth == 0) return count_perft(call, job, sums);
  SCOPED MoveList moves = {0};
  if (!position_moves(job.position, &moves, call->error)) return false;
  SCOPED Count *counts = allocate(moves.size * sizeof *counts, call->error);
  if (!counts || !perft_divide(job, &moves, &call->session->control, counts, call->error))
    return false;
  for (size_t i = 0; i < moves.size; i++) result_append(sums, json_count(counts[i]));
  return true;
}

static bool run_divide(Call *call) { return run_count(call, 0, count_divide); }

static bool finish_divide(Call *call, const json_t *job, const json_t *sums) {
  Count total = 0;
  for (size_t i = 0; i < json_array_size(sums); i++)
    if (!count_add(&total, sum_at(sums, i), 1)) return fail_overflow(call->error);
  result_count(call->result, "depth", field_count(job, "depth"));
  result_count(call->result, "nodes", total);
  json_t *counts = result_object(call->result, "moves");
  Position position;
  SCOPED MoveList moves = {0};
  bool listed = field_count(job, "depth") == 0 || (call_job_position(call, job, &position) &&
                                                   position_moves(&position, &moves, call->error));
  for (size_t i = 0; listed && i < moves.size; i++)
    result_count(counts, move_text(&position, moves.items[i]).text, sum_at(sums, i));
  return listed;
}

static void render_divide(const View *view, const Call *call) {
  FOR_EACH_FIELD (move, count, json_object_get(call->result, "moves"))
    fprintf(view->out, "%s: %s\n", move, count_text(count_of_json(count)).text);
  /* Programs read this, so it is not translated. */
  fprintf(view->out, "\nNodes searched: %s\n", count_text(field_count(call->result, "nodes")).text);
}

static bool run_go(Call *call) {
  if (!text_same(call->words[0], "perft")) return fail_usage(call, "only 'go perft' is known");
  call->words[0] = call->words[1];
  call->command = session_built_in(call->session, "divide");
  return run_divide(call);
}

/* The deepest count takes nearly all the time, so each depth is simply counted by itself. */
static bool count_stats(const Call *call, CountJob job, json_t *sums) {
  int deepest = job.depth;
  for (job.depth = 1; job.depth <= deepest; job.depth++) {
    Totals totals;
    if (!perft_by_kind(job, &call->session->control, &totals, call->error)) return false;
    for (int kind = 0; kind < KINDS; kind++) result_append(sums, json_count(totals.of[kind]));
  }
  return true;
}

static bool run_stats(Call *call) {
  bool distinct = false;
  if (!call_switch(call, "distinct", &distinct)) return false;
  if (distinct && call_option(call, "shard"))
    return fail(call->error, ERROR_USAGE, "distinct=on cannot be sharded: shards share positions");
  if (!run_count(call, 1, count_stats)) return false;
  if (!distinct) return true;
  json_t *depths = json_object_get(call->result, "depths");
  uint64_t counts[MAX_DEPTH + 1];
  if (!count_distinct(&call->session->position, (int)json_array_size(depths),
                      &call->session->control, counts, call->error))
    return false;
  FOR_EACH_ITEM (index, row, depths) result_count(row, "distinct", counts[index + 1]);
  result_seconds(call->result, call->started);
  return true;
}

static bool finish_stats(Call *call, const json_t *job, const json_t *sums) {
  (void)job;
  json_t *depths = result_list(call->result, "depths");
  for (size_t depth = 0; depth < json_array_size(sums) / KINDS; depth++) {
    json_t *row = json_pack("{s:i}", "depth", (int)depth + 1);
    for (size_t kind = 0; kind < KINDS; kind++)
      result_count(row, KIND_NAMES[kind], sum_at(sums, depth * KINDS + kind));
    result_append(depths, row);
  }
  return true;
}

static int column_width(const json_t *rows, const char *key) {
  size_t width = (size_t)utf8_length(shown_name(key));
  FOR_EACH_ITEM (index, row, rows) {
    size_t length = strlen(count_text(field_count(row, key)).text);
    if (length > width) width = length;
  }
  return (int)width;
}

static void render_stats(const View *view, const Call *call) {
  const json_t *rows = json_object_get(call->result, "depths");
  for (size_t line = 0; line <= json_array_size(rows); line++) {
    const char *separator = "";
    FOR_EACH_FIELD (key, value, json_array_get(rows, line ? line - 1 : 0)) {
      CountText count = count_text(count_of_json(value));
      fprintf(view->out, "%s%*s", separator,
              PADDED(column_width(rows, key), line ? count.text : shown_name(key)));
      separator = "  ";
    }
    fputc('\n', view->out);
  }
}

const Command COUNT_COMMANDS[] = {
    {"perft", "DEPTH [hash=MB] [shard=I/K]", 1, 1, run_perft, render_perft, .finish = finish_perft,
     .heading = N_("Counting and testing"), .summary = N_("count the sequences of DEPTH moves"),
     .details =
         N_("Every distinct roll counts, however likely; a pass is a move; a finished game has "
            "none. No table is used unless hash= asks for one."),
     .examples = "perft 3\nperft 4 hash=64"},
    {"divide", "DEPTH [hash=MB] [shard=I/K]", 1, 1, run_divide, render_divide,
     .brief = "depth nodes", .finish = finish_divide,
     .summary = N_("count them for each first move"), .examples = "divide 2"},
    {"go", "perft DEPTH [hash=MB] [shard=I/K]", 2, 2, run_go,
     .summary = N_("divide, as chess engines spell it"), .examples = "go perft 2"},
    {"stats", "DEPTH [distinct=on|off] [shard=I/K]", 1, 1, run_stats, render_stats,
     .finish = finish_stats, .summary = N_("count the moves at each depth by kind"),
     .details = N_(
         "A release is a split that leaves another colour on top, and an ending is a move that "
         "ends the game. distinct=on also counts the different positions, keeping each in memory."),
     .examples = "stats 3\nstats 2 distinct=on"},
    {0},
};
