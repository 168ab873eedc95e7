#!/usr/bin/env bash
# shellcheck source=tests/cli/check.sh
. "$ROOT/tests/cli/check.sh"

# Counts of over a billion are left to the unsanitized build, and the very slowest to the benchmarks.
test_every_count_on_every_kernel() {
  local most=12
  sanitized && most=9
  sed -E "s/;D[0-9]+ [0-9]{$most,}//g" "$DATA"/{starts,middle,edges,random,must,chess-trees,tavreli,tavreli-deep}.epd >all.epd
  for kernel in portable avx2 avx512; do
    export STOLB_KERNEL=$kernel
    if ! stolb --version >out 2>err; then
      has err "this CPU cannot run the $kernel kernel"
      continue
    fi
    has out "$kernel kernel"
    expect 0 stolb -c 'suite all.epd' -c "suite $DATA/deep.epd hash=64"
    prints "$(grep -c ';D[0-9]' all.epd) passed, 0 failed"$'\n5 passed, 0 failed'
  done
}

test_tavreli_counts_with_threads_and_a_table() {
  sed -E 's/;D[0-9]+ [0-9]{9,}//g' "$DATA"/tavreli{,-deep}.epd >all.epd
  for options in '-j 1' '-j 3'; do
    for table in '' hash=1 hash=32; do
      # shellcheck disable=SC2086
      expect 0 stolb $options -c "suite all.epd $table"
      prints "$(grep -c ';D1' all.epd) passed, 0 failed"
    done
  done
}

test_forced_counts_with_threads_and_a_table() {
  sed -E 's/;D[0-9]+ [0-9]{9,}//g' "$DATA/must.epd" >all.epd
  expect 0 stolb -j 3 -c 'suite all.epd' -c 'suite all.epd hash=1'
  prints $'72 passed, 0 failed\n72 passed, 0 failed'
}

test_deep_counts_with_the_smallest_table() {
  sed -n '1,2p;4p' "$DATA/deep.epd" | expect 0 stolb -j 3 -c 'suite - hash=1'
  prints '3 passed, 0 failed'
}

shards() {
  for i in $(seq "$2"); do stolb --json --seed 4 -c "rules ${3:-duel}" -c "$1 shard=$i/$2" >"$i.json"; done
}

test_merged_shards_are_the_whole_job() {
  for rules in duel duel,capture=must tavreli; do
    for job in 'perft 0' 'perft 4' 'divide 4' 'stats 3' 'rollout 3' 'match 21 search,nodes=200 greedy turns=30'; do
      shards "$job" 5 $rules
      expect 0 stolb --json -c 'merge 5.json 3.json 1.json 2.json 4.json'
      json "$UNTIMED" "$(stolb --json --seed 4 -r $rules -c "$job" | jq -c "$UNTIMED")"
      cat ./?.json | expect 0 stolb -c 'merge -'
      prints "$(stolb --seed 4 -r $rules -c "$job")"
      same "$(<err)" ''
    done
  done
}

test_merge_names_the_shard_that_it_refuses() {
  refused() {
    expect 2 stolb --json -c "merge $1"
    json .error.kind malformed
    has err "$2"
  }
  shards 'perft 3' 3
  refused '1.json 3.json' 'missing shard 2/3'
  refused '1.json 2.json 3.json 2.json' 'shard 2/3 is repeated'
  head -c -20 2.json >short.json
  refused '1.json short.json 3.json' 'short.json:2: this shard is cut off'
  sed 's/"sums": \[/&1/' 2.json >edited.json
  refused '1.json edited.json 3.json' 'shard 2 is damaged'
  sed 's/"format": 1/"format": 9/' 2.json >newer.json
  refused newer.json 'has format 9'
  stolb --json -c 'perft 3 shard=2/3' >other.json
  refused '1.json other.json 3.json' 'other.json:1: shard 2/3 belongs to another job than the first shard read: they differ in the rules'
  stolb --json -c 'perft 1' >whole.json
  refused whole.json 'not a shard'
  for shard in 0/3 4/3 3 1/0; do expect 2 stolb -c "perft 3 shard=$shard"; done
}

run_tests
