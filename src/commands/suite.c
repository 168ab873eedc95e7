/* Checking stolb, or another generator, against a file of counts. */
#include "stolb/verify/suite.h"
#include "commands/collections/files.h"
#include "commands/families.h"
#include "commands/testing.h"
#include "output/values.h"

typedef struct Suite {
  Call *call;
  Collection collection;
  SuiteRunner runner;
  Count passed;
  json_t *failures;
} Suite;

static bool check_entry(Suite *suite, const Entry *entry, const Control *control) {
  const Epd *epd = &entry->epd;
  const Generator *generator = suite->runner.generator;
  Checked checked;
  if (!suite_check(&suite->runner, epd, control, &checked, suite->call->error))
    return fail_at(suite->call->error, "%s:%ld", suite->collection.reader.name, entry->line);
  suite->passed += checked.any && !checked.wrong;
  if (checked.wrong)
    result_append(suite->failures,
                  json_pack("{s:I,s:o,s:i,s:o,s:o,s:o}", "line", (json_int_t)entry->line, "id",
                            json_text(epd->id), "depth", checked.depth, "expected",
                            json_count(epd->counts[checked.depth]), "counted",
                            json_count(checked.counted), "command",
                            json_command_line(&epd->position, generator ? "compare" : "divide",
                                              checked.depth, generator)));
  return true;
}

static bool check_entries(Suite *suite) {
  Call *call = suite->call;
  for (;;) {
    const Entry *entry;
    Control control = call->session->control;
    double before = collection_progress(&suite->collection);
    if (!control_proceed(&control, before, call->error) ||
        !collection_next(&suite->collection, &entry, call->error))
      return false;
    if (!entry) break;
    control = control_span(&control, before, collection_progress(&suite->collection));
    if (!check_entry(suite, entry, &control)) return false;
  }
  size_t failed = json_array_size(suite->failures);
  if (suite->passed + failed == 0)
    return fail(call->error, ERROR_USAGE,
                "%s: nothing to check, as no line has a count such as ;D1 134%s",
                suite->collection.reader.name,
                suite->runner.deepest < MAX_DEPTH ? " within that depth" : "");
  result_count(call->result, "passed", suite->passed);
  result_count(call->result, "failed", failed);
  result_text(call->result, "file", suite->collection.reader.name);
  result_set(call->result, "failures", json_incref(suite->failures));
  call->check_failed = failed > 0;
  return true;
}

static bool run_suite(Call *call) {
  double started = clock_seconds();
  Generator generator;
  Suite suite = {.call = call,
                 .runner = {call_option(call, "engine") ? &generator : NULL, .deepest = MAX_DEPTH},
                 .failures = json_array()};
  bool ran = call_depth(call, call_option(call, "depth"), 0, &suite.runner.deepest) &&
             (!suite.runner.generator || call_generator(call, &generator)) &&
             call_table(call, &suite.runner.table) &&
             call_open_collection(call, call->words[0], &suite.collection) && check_entries(&suite);
  result_seconds(call->result, started);
  collection_close(&suite.collection);
  table_free(suite.runner.table);
  json_decref(suite.failures);
  return ran;
}

static void render_suite(const View *view, const Call *call) {
  size_t index;
  json_t *failure;
  json_array_foreach (json_object_get(call->result, "failures"), index, failure) {
    text_write_escaped(view->out, field_text(call->result, "file"), "");
    fprintf(view->out, ":%s: ", count_text(field_count(failure, "line")).text);
    text_write_escaped(view->out, field_text(failure, "id"), "");
    fprintf(view->out, "%sdepth %d: expected %s, counted %s\n",
            *field_text(failure, "id") ? ": " : "", (int)field_count(failure, "depth"),
            count_text(field_count(failure, "expected")).text,
            count_text(field_count(failure, "counted")).text);
    view_line(view, "  ", field_text(failure, "command"));
  }
  fprintf(view->out, "%s passed, %s failed\n", count_text(field_count(call->result, "passed")).text,
          count_text(field_count(call->result, "failed")).text);
}

const Command SUITE_COMMANDS[] = {
    {"suite", "FILE [depth=MAX] [hash=MB] [engine=NAME|COMMAND] [timeout=SECONDS] [encoding=NAME]",
     1, 1, run_suite, render_suite,
     .summary = "check stolb, or another generator, against a file of counts",
     .details = "Each failure comes with the command that looks into it. See 'help engines'.",
     .examples = "generate suite.epd positions=20\nsuite suite.epd\nsuite suite.epd depth=1 "
                 "engine=\"stolb perftree.lua\""},
    {0},
};
