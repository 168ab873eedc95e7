/* Adding up the shards of a job. */
#include <string.h>

#include "commands/families.h"
#include "session/shards.h"
#include "stolb/count/perft.h"

/* The shard of a `divide` with three dice may list a hundred thousand moves on its one line. */
enum { LONGEST_SHARD = 16 * MAX_LINE, MOST_NAMED = 20 };

typedef struct Merge {
  Call *call;
  json_t *first; /* the first shard's record */
  const Command *command;
  json_t *sums;
  json_t *places; /* by shard number: where it was read */
  double seconds;
} Merge;

static bool start(Merge *merge, json_t *record) {
  merge->first = json_incref(record);
  merge->sums = json_deep_copy(json_object_get(record, "sums"));
  merge->command =
      session_built_in(merge->call->session, field_text(json_object_get(record, "job"), "command"));
  return (merge->command && merge->command->finish) ||
         fail(merge->call->error, ERROR_MALFORMED,
              "this shard is of no command that can be merged");
}

static bool refuse_foreign(const Merge *merge, const json_t *record) {
  Error *error = merge->call->error;
  error_set(error, ERROR_MALFORMED, "shard %s/%s belongs to another job than the first shard read",
            count_text(field_count(record, "index")).text,
            count_text(field_count(record, "count")).text);
  if (field_count(record, "format") != field_count(merge->first, "format")) {
    error_append(error, ": they differ in the format, as another release wrote one");
    return false;
  }
  FOR_EACH_FIELD (key, value, json_object_get(merge->first, "job"))
    if (!json_equal(value, json_object_get(json_object_get(record, "job"), key))) {
      error_append(error, ": they differ in the %s",
                   strcmp(key, "shards") == 0 ? _("number of shards") : shown_name(key));
      break;
    }
  return false;
}

static bool add_sums(Merge *merge, const json_t *sums) {
  size_t size = json_array_size(merge->sums);
  for (size_t i = 0; i < size; i++) {
    Count total = sum_at(merge->sums, i), term = sum_at(sums, i);
    if (i + (size_t)merge->command->peaks >= size)
      total = term > total ? term : total;
    else if (!count_add(&total, term, 1))
      return fail_overflow(merge->call->error);
    json_array_set_new(merge->sums, i, json_count(total));
  }
  return true;
}

static bool add_shard(Merge *merge, json_t *record, const Reader *reader) {
  Error *error = merge->call->error;
  Count index = field_count(record, "index"), count = field_count(record, "count");
  CountText number = count_text(index);
  Count format = field_count(record, "format");
  if (format == 0 || format > LATEST_SHARD_FORMAT)
    return fail(error, ERROR_MALFORMED,
                "shard %s has format %s, and this stolb reads formats 1 to %d", number.text,
                count_text(format).text, LATEST_SHARD_FORMAT);
  if (strcmp(field_text(record, "check"), shard_check(record).text) != 0 || index == 0 ||
      index > count || count > MAX_SHARDS)
    return fail(error, ERROR_MALFORMED, "shard %s is damaged: its check does not match",
                number.text);
  if (!merge->first && !start(merge, record)) return false;
  if (!json_equal(json_object_get(record, "job"), json_object_get(merge->first, "job")))
    return refuse_foreign(merge, record);
  if (json_object_get(merge->places, number.text))
    return fail(error, ERROR_MALFORMED, "shard %s/%s is repeated: it is also at %s", number.text,
                count_text(count).text, field_text(merge->places, number.text));
  char place[256];
  snprintf(place, sizeof place, "%s:%ld", reader->name, reader->lines.last.number);
  result_text(merge->places, number.text, place);
  return record == merge->first || add_sums(merge, json_object_get(record, "sums"));
}

/* The results of commands that only set the job up, such as `rules`, may stand among the shards. */
static bool add_line(Merge *merge, const char *line, const Reader *reader) {
  Error *error = merge->call->error;
  json_error_t syntax;
  json_auto_t *result = json_loads(line, 0, &syntax);
  json_t *record = json_object_get(result, "shard");
  bool added = (json_object_get(result, "position") || json_object_get(result, "engine")) &&
               !json_object_get(result, "seconds");
  if (!result && line[text_spaces(line)] == '{')
    error_set(error, ERROR_MALFORMED, "this shard is cut off or damaged: %s", syntax.text);
  else if (json_object_get(result, "error"))
    error_set(error, ERROR_MALFORMED, "this shard failed: %s",
              field_text(json_object_get(result, "error"), "message"));
  else if (json_is_object(record))
    added = add_shard(merge, record, reader);
  else if (!added)
    error_set(error, ERROR_MALFORMED,
              "this is not a shard; run the command with --json and shard=I/K");
  merge->seconds += field_number(result, "seconds");
  return added || fail_in(reader, error);
}

static bool add_file(Merge *merge, const char *name) {
  const Call *call = merge->call;
  CLOSED_BY(reader_close) Reader reader;
  bool added =
      session_open_reader(call->session, &reader, name, call_option(call, "encoding"), call->error);
  reader.longest_line = LONGEST_SHARD;
  for (char *line; added && (added = reader_next(&reader, &line, call->error)) && line;)
    added = !line[text_spaces(line)] || add_line(merge, line, &reader);
  return added;
}

static bool check_complete(const Merge *merge) {
  Error *error = merge->call->error;
  if (!merge->command) return fail(error, ERROR_MALFORMED, "no shard was found");
  size_t count = (size_t)field_count(merge->first, "count"),
         missing = count - json_object_size(merge->places), named = 0;
  if (missing == 0) return true;
  error_set(error, ERROR_MALFORMED, missing > 1 ? N_("missing shards") : N_("missing shard"));
  for (size_t index = 1; index <= count && named < MOST_NAMED; index++)
    if (!json_object_get(merge->places, count_text(index).text) && ++named)
      error_append(error, "%s %zu/%zu", named > 1 ? "," : "", index, count);
  if (named < missing) error_append(error, " and %zu more", missing - named);
  return false;
}

static bool run_merge(Call *call) {
  Merge merge = {.call = call, .places = json_object()};
  bool merged = true;
  for (int i = 0; merged && i < call->word_count; i++) merged = add_file(&merge, call->words[i]);
  merged = merged && check_complete(&merge) && merge.command &&
           merge.command->finish(call, json_object_get(merge.first, "job"), merge.sums);
  result_set(call->result, "seconds", json_real(merge.seconds));
  /* The result is rendered as the job's own would be. */
  if (merged) call->command = merge.command;
  json_decref(merge.first);
  json_decref(merge.sums);
  json_decref(merge.places);
  return merged;
}

const Command MERGE_COMMANDS[] = {
    {"merge", "FILE... [encoding=NAME]", 1, MANY, run_merge,
     .summary = N_("add up the --json lines of a job's shards"),
     .details = N_(
         "perft, divide, stats, rollout, match and tournament take shard=I/K. A missing, repeated, "
         "cut-off or foreign shard is refused. stolb-parallel runs the shards and merges them."),
     .examples = "merge shards.jsonl"},
    {0},
};
