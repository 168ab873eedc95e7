#include "stolb/count/shard.h"

#include "stolb/base/rng.h"

uint64_t shard_item(Shard shard, uint64_t task) {
  return task * shard.count + (shard.index + bits_mix(task) % shard.count) % shard.count;
}

uint64_t shard_size(Shard shard, uint64_t items) {
  uint64_t runs = items / shard.count;
  return runs + (shard_item(shard, runs) < items);
}
