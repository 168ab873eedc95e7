/* Dealing numbered items out to the parts of a job. */
#pragma once

#include <assert.h>

#include "stolb/base/rng.h"

enum { MAX_SHARDS = 65536 };

/* Part `index`, from 0, of `count`. */
typedef struct Shard {
  uint32_t index, count;
} Shard;

#define WHOLE_JOB ((Shard){0, 1})

/* Each run of `count` items gives the shard one. Which one varies, so that no shard falls in step
   with a pattern in the items. */
static inline uint64_t shard_item(Shard shard, uint64_t task) {
  return task * shard.count + (shard.index + bits_mix(task) % shard.count) % shard.count;
}

static inline uint64_t shard_size(Shard shard, uint64_t items) {
  assert(shard.count > 0);
  uint64_t runs = items / shard.count;
  return runs + (shard_item(shard, runs) < items);
}
