#!/usr/bin/env bash
# A program written against a release keeps working.
# shellcheck source=tests/cli/check.sh
. "$ROOT/tests/cli/check.sh"

# A later release may add fields. Times, the words of errors, and what holds the version may differ.
test_json_holds_all_that_release_1_0_printed() {
  expect 2 stolb -k --json --seed 1 -f "$DATA/saved/1.0.commands"
  jq -nc --slurpfile old "$DATA/saved/1.0.jsonl" --slurpfile new out '
    def holds($old): . as $new | if $old | type == "object" then type == "object" and
        all($old | del(.seconds, .message, .version, .fingerprint, .check) | to_entries[]; . as $field | $new | has($field.key) and (.[$field.key] | holds($field.value)))
      elif $old | type == "array" then type == "array" and length == ($old | length) and all(range(length); . as $i | $new[$i] | holds($old[$i]))
      else . == $old end;
    range([$old, $new | length] | max) as $i | select($new[$i] | holds($old[$i]) | not) | $old[$i], $new[$i]' >differences
  same "$(head -c 2000 differences)" ''
}

test_text_is_what_release_1_0_printed() {
  expect 2 stolb -k --seed 1 -f "$DATA/saved/1.0.commands"
  grep -v '^Elo of ' out | diff "$DATA/saved/1.0.txt" -
}

test_the_files_of_release_2_0_open_whole() {
  local saved=$DATA/saved
  expect 0 stolb -c "each $saved/2.0.stolb save=again.stolb status" -c "each $saved/2.0.epd save=again.epd status"
  cmp "$saved/2.0.stolb" again.stolb
  cmp "$saved/2.0.epd" again.epd
  expect 0 stolb --json -c "merge $saved/2.0-match.jsonl" -c "merge $saved/2.0-tournament.jsonl"
  json '[.games, (.elo // .ranking[0].elo | round)]' '[12,669] [18,417]'
  gzip -dc "$saved/2.0.net.gz" >saved.net
  expect 0 stolb -p 'bb1/3/1ww w N' -c 'hint net=saved.net,depth=1 top=1'
  has out 'Nc1-b3               61.5%'
}

run_tests
