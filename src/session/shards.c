#include "session/shards.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "stolb/io/bytes.h"
#include "stolb/variants/notation.h"

bool call_shard(const Call *call, Shard *shard) {
  const char *text = call_option(call, "shard");
  *shard = WHOLE_JOB;
  if (!text) return true;
  Excerpt index = excerpt(text);
  char *slash = strchr(index.text, '/');
  if (!slash)
    return fail(call->error, ERROR_USAGE, "shard must be I/K, as in 3/16, not '%s'", index.text);
  *slash = '\0';
  uint64_t number, count;
  if (!number_parse(slash + 1, (Range){N_("the K of shard=I/K"), 1, MAX_SHARDS}, &count,
                    call->error) ||
      !number_parse(index.text, (Range){N_("the I of shard=I/K"), 1, count}, &number, call->error))
    return false;
  *shard = (Shard){(uint32_t)number - 1, (uint32_t)count};
  return true;
}

json_t *call_job(const Call *call) {
  json_t *job = json_pack("{s:s}", "command", call->command->name);
  result_position(job, &call->session->position);
  const Variant *variant = variant_of(&call->session->position);
  if (variant->file) result_text(job, "source", strrchr(source_text(variant).text, ' ') + 1);
  return job;
}

bool call_job_position(const Call *call, const json_t *job, Position *position) {
  Rules rules = rules_default();
  Presets presets = call->session->presets;
  presets.source = strtoull(field_text(job, "source"), NULL, 16);
  if (!rules_parse_stored(field_text(job, "rules"), &presets, &rules, call->error)) return false;
  if (rules.variant->fingerprint != presets.source)
    return fail(call->error, ERROR_MALFORMED,
                "the rules file of %s has changed since these shards were made",
                _(rules.variant->name));
  return position_parse(field_text(job, "position"), &rules, position, call->error);
}

static int absorb_text(const char *text, size_t size, void *hash) {
  *(uint64_t *)hash = fingerprint_with(*(uint64_t *)hash, text, size);
  return 0;
}

static ShortText fingerprint_of(const json_t *value) {
  uint64_t hash = 1;
  json_dump_callback(value, absorb_text, &hash, JSON_COMPACT | JSON_SORT_KEYS | JSON_ENCODE_ANY);
  ShortText text;
  snprintf(text.text, sizeof text.text, "%016" PRIx64, hash);
  return text;
}

ShortText shard_check(const json_t *record) {
  json_auto_t *rest = json_copy((json_t *)record);
  json_object_del(rest, "check");
  return fingerprint_of(rest);
}

void call_add_shard(Call *call, Shard shard, json_t *job, json_t *sums) {
  result_count(job, "shards", shard.count);
  json_t *record = json_pack("{s:i,s:i,s:i,s:s,s:o,s:o}", "format",
                             json_object_get(job, "format") ? (int)field_count(job, "format") : 1,
                             "index", (int)shard.index + 1, "count", (int)shard.count,
                             "fingerprint", fingerprint_of(job).text, "job", job, "sums", sums);
  result_text(record, "check", shard_check(record).text);
  result_set(call->result, "shard", record);
}
