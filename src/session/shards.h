/* Jobs that can be cut into shards. A shard yields a list of sums. From their totals, the command's
   `finish` makes the result that the whole job would give. */
#pragma once

#include "output/values.h"
#include "session/command.h"
#include "stolb/count/shard.h"

/* A job has format 1 unless it names another. It needs a new one whenever its sums, or the part of
   the job that they cover, change meaning. Since format 2, a shard of games has whole rounds. */
enum { SERIES_SHARD_FORMAT = 3, LATEST_SHARD_FORMAT = 3 };

bool call_shard(const Call *call, Shard *shard);
/* A description of the job, with its command, rules and position. Add all else that it
   depends on. */
json_t *call_job(const Call *call);
/* The position that such a job started from. */
bool call_job_position(const Call *call, const json_t *job, Position *position);
/* Adds the shard's record to the result, and takes over `job` and `sums`. */
void call_add_shard(Call *call, Shard shard, json_t *job, json_t *sums);

/* Covers all of a shard's record but its `check`. */
ShortText shard_check(const json_t *record);

static inline Count sum_at(const json_t *sums, size_t index) {
  return count_of_json(json_array_get(sums, index));
}
