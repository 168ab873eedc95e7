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

run_tests
