/* Checking stolb, or another generator, against a file of counts. */
#include "commands/collections/files.h"
#include "commands/families.h"
#include "commands/testing.h"
#include "output/rows.h"
#include "stolb/count/perft.h"

typedef struct Suite {
  Generator *generator; /* NULL for stolb itself */
  Table *table;         /* may be NULL */
  int deepest;
  Count passed;
  json_t *failures;
} Suite;

static bool count_at(const Suite *suite, const Position *position, int depth,
                     const Control *control, Count *count, Error *error) {
  if (!suite->generator)
    return perft((CountJob){position, depth, WHOLE_JOB, suite->table}, control, count, error);
  SCOPED Answer answer = {0};
  suite->generator->control = control;
  bool answered = generator_ask(suite->generator, position, (MoveSpan){0}, depth, &answer, error);
  *count = answer.total;
  return answered;
}

/* Only the shallowest wrong count is reported. A line with no count neither passes nor fails. */
static bool check_entry(Suite *suite, const Entry *entry, const Control *control, Error *error) {
  const Epd *epd = &entry->epd;
  bool checked = false;
  for (int depth = 0; depth <= suite->deepest; depth++) {
    if (!epd->counted[depth]) continue;
    Count count;
    checked = true;
    if (!count_at(suite, &epd->position, depth, control, &count, error)) return false;
    if (count == epd->counts[depth]) continue;
    json_t *command = json_command_line(&epd->position, suite->generator ? "compare" : "divide",
                                        depth, suite->generator);
    result_append(suite->failures,
                  json_pack("{s:I,s:o,s:i,s:o,s:o,s:o}", "line", (json_int_t)entry->line, "id",
                            json_text(epd->id), "depth", depth, "expected",
                            json_count(epd->counts[depth]), "counted", json_count(count), "command",
                            command));
    return true;
  }
  suite->passed += checked;
  return true;
}

static bool check_file(Call *call, Suite *suite) {
  CLOSED_BY(collection_close) Collection collection;
  if (!call_open_collection(call, call->words[0], &collection)) return false;
  const char *name = collection.reader.name;
  for (const Entry *entry;;) {
    Control control = call->session->control;
    double before = collection_progress(&collection);
    if (!control_proceed(&control, before, call->error) ||
        !collection_next(&collection, &entry, call->error))
      return false;
    if (!entry) break;
    control = control_span(&control, before, collection_progress(&collection));
    if (!check_entry(suite, entry, &control, call->error))
      return fail_at(call->error, "%s:%ld", name, entry->line);
  }
  size_t failed = json_array_size(suite->failures);
  if (suite->passed + failed == 0)
    return fail(call->error, ERROR_USAGE,
                "%s: nothing to check, as no line has a count such as ;D1 134%s", name,
                suite->deepest < MAX_DEPTH ? _(" within that depth") : "");
  result_count(call->result, "passed", suite->passed);
  result_count(call->result, "failed", failed);
  result_text(call->result, "file", name);
  result_set(call->result, "failures", json_incref(suite->failures));
  call->check_failed = failed > 0;
  return true;
}

static bool run_suite(Call *call) {
  Generator generator;
  json_auto_t *failures = json_array();
  Suite suite = {call_option(call, "engine") ? &generator : NULL, .deepest = MAX_DEPTH,
                 .failures = failures};
  bool ran = call_depth(call, call_option(call, "depth"), 0, &suite.deepest) &&
             (!suite.generator || call_generator(call, &generator)) &&
             call_table(call, &suite.table) && check_file(call, &suite);
  result_seconds(call->result, call->started);
  table_free(suite.table);
  return ran;
}

static void render_suite(const View *view, const Call *call) {
  FOR_EACH_ITEM (index, failure, json_object_get(call->result, "failures")) {
    view_fields(view, call->result, "{file}:");
    view_fields(view, failure, *field_text(failure, "id") ? "{line}: {id}: " : "{line}: ");
    view_fields(view, failure,
                "depth {depth}: expected {expected}, counted {counted}\n  {command}\n");
  }
  view_fields(view, call->result, "{passed} passed, {failed} failed\n");
}

const Command SUITE_COMMANDS[] = {
    {"suite",
     "FILE [depth=MAX] [hash=MB] [engine=NAME|COMMAND] [timeout=SECONDS] [log=FILE] "
     "[encoding=NAME]",
     1, 1, run_suite, render_suite,
     .summary = N_("check stolb, or another generator, against a file of counts"),
     .details = N_("Each failure comes with the command that looks into it. See 'help engines'."),
     .examples = "generate suite.epd positions=20\nsuite suite.epd\nsuite suite.epd depth=1 "
                 "engine=\"stolb perftree.lua\""},
    {0},
};
