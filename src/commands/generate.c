/* Writing a suite that exercises every kind of move and ending. */

#include "commands/collections/files.h"
#include "commands/families.h"
#include "output/rows.h"
#include "stolb/verify/suite.h"

enum { DEFAULT_POSITIONS = 100, DEFAULT_DEPTH = 3 };

static void report_coverage(json_t *result, const Generation *generation) {
  const Variant *variant = variant_of(generation->model);
  result_count(result, "positions", generation->positions);
  json_t *counts = result_object(result, "coverage"), *missing = result_list(result, "uncovered");
  FOR_EACH_BIT (kind, variant->cases_possible(generation->model)) {
    result_count(counts, variant->cases[kind], generation->coverage[kind]);
    if (!generation->coverage[kind]) result_append(missing, json_string(variant->cases[kind]));
  }
}

static bool run_generate(Call *call) {
  Session *session = call->session;
  Generation generation = {&session->position, session->seed, DEFAULT_POSITIONS, DEFAULT_DEPTH};
  Saver saver;
  result_text(call->result, "file", call->words[0]);
  result_count(call->result, "seed", session->seed);
  if (!call_number(call, (Range){"positions", 1, INT32_MAX}, &generation.positions) ||
      !call_depth(call, call_option(call, "depth"), 1, &generation.depth) ||
      !call_open_saver(call, call->words[0], FILE_POSITIONS, &saver))
    return false;
  bool written = suite_generate(&generation, saver.out, &session->control, call->error);
  report_coverage(call->result, &generation);
  return saver_close(&saver, written, call->error);
}

static void render_generate(const View *view, const Call *call) {
  view_fields(view, call->result,
              "{file}: {positions} positions (seed {seed}); how many have each case:\n");
  int width = 15;
  FOR_EACH_FIELD (name, count, json_object_get(call->result, "coverage"))
    if (utf8_length(shown_name(name)) > width) width = utf8_length(shown_name(name));
  FOR_EACH_FIELD (name, count, json_object_get(call->result, "coverage"))
    fprintf(view->out, "  %*s %6s%s\n", PADDED(-width, shown_name(name)),
            count_text(count_of_json(count)).text,
            count_of_json(count) ? "" : _("  (too few positions, or none found on this board)"));
}

const Command GENERATE_COMMANDS[] = {
    {"generate", "FILE [positions=N] [depth=MAX] [replace=on|off]", 1, 1, run_generate,
     render_generate,
     .summary = N_("write a seeded suite for these rules, and report its coverage"),
     .details =
         N_("The positions, 100 by default, have this board and these players. They are chosen "
            "so that every kind of move and ending occurs, and counted to depth 3 by default."),
     .examples = "generate suite.epd positions=20 depth=2"},
    {0},
};
