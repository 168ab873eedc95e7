#!/usr/bin/env bash
# What a release saved opens whole, and the fields of its JSON stay.
# shellcheck source=tests/cli/check.sh
. "$ROOT/tests/cli/check.sh"

SAVED=$DATA/saved

# A later release may add fields. Times, the words of errors, and what holds the version may differ.
test_json_holds_all_that_release_1_0_printed() {
  expect 2 stolb -k --json --seed 1 -f "$SAVED/1.0.commands"
  jq -nc --slurpfile old "$SAVED/1.0.jsonl" --slurpfile new out '
    def holds($old): . as $new | if $old | type == "object" then type == "object" and
        all($old | del(.seconds, .message, .version, .fingerprint, .check) | to_entries[]; . as $field | $new | has($field.key) and (.[$field.key] | holds($field.value)))
      elif $old | type == "array" then type == "array" and length == ($old | length) and all(range(length); . as $i | $new[$i] | holds($old[$i]))
      else . == $old end;
    range([$old, $new | length] | max) as $i | select($new[$i] | holds($old[$i]) | not) | $old[$i], $new[$i]' >differences
  same "$(head -c 2000 differences)" ''
}

test_games_and_positions_are_saved_again_as_they_were() {
  for file in {1,2}.0.{stolb,epd}; do
    expect 0 stolb -c "each $SAVED/$file save=$file status"
    cmp "$SAVED/$file" "$file"
  done
}

test_the_chances_of_a_review_reach_the_page() {
  expect 0 stolb --json -c "load $SAVED/2.0.stolb 1" -c 'save page.html' -c 'goto 1' -c comment -c 'goto worst'
  json '.comments // .loss // empty' '["review: 10.2% worse than Rb2-b3"] 0.205'
  same "$(grep -o 'data-chances="[^"]*"' page.html | sed -n '1p; 2p; $p' | xargs)" 'data-chances=50 50  data-chances=40 60  data-chances=64 36 '
}

test_shards_merge() {
  expect 0 stolb --json -c "merge $SAVED/1.0-perft.jsonl" -c "merge $SAVED/1.0-match.jsonl" \
    -c "merge $SAVED/2.0-match.jsonl" -c "merge $SAVED/2.0-tournament.jsonl"
  json '.nodes // [.games, ((.agents // .ranking)[] | .agent, (.share * 12 | round))]' \
    '2804708 [10,"greedy",12,"random",0] [12,"greedy",12,"random",0] [18,"classic,depth=1",11,"greedy",7,"random",0]'
  json 'select(.games) | .shared' 'null null null'
}

# The evaluation alone is asked, so a change to the search does not show here.
test_nets_give_the_chances_that_they_gave_within_a_point() {
  local net rules chance position
  gzip -dc "$SAVED/2.0.net.gz" >small.net
  cp "$SAVED/2.0-tavreli.net" tavreli.net
  while read -r net rules chance position; do
    expect 0 stolb -r "$rules" -p "$position" -e "print(stolb.current():evaluate('search,net=$net').w)"
    json "if . - $chance | fabs < 0.01 then $chance else . end" "$chance"
  done <<'END'
small.net    kremlin  0.545  bb1/3/1ww w
small.net    kremlin  0.44   1(wb)1/3/2w b
tavreli.net  tavreli  0.548  rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq
tavreli.net  tavreli  0.572  rnbqkb1r/pppppp1p/8/6p=n1/8/P=R4N2/1PPPP(Pn)PP/RNBQKB1R w Kkq - 8
tavreli.net  tavreli  0.967  4k3/8/8/3(p=qN)4/8/8/4(PQ)3/R3K3 b Q - 12
tavreli.net  tavreli  0.727  r1b1k2r/ppp2ppp/2(p=hn)2n2/8/2(P=QB)5/5N2/PPP2PPP/RN1QK2R b KQkq
END
}

test_a_folder_of_unfinished_games_is_played_afresh_and_loses_nothing() {
  cp -r "$SAVED/1.0-parallel" job
  expect 0 stolb-parallel --json job
  json "$UNTIMED" "$(stolb --json -r duel --seed 7 -c 'rollout 12' | jq -c "$UNTIMED")"
  cmp job/earlier.*/1.out "$SAVED/1.0-parallel/shards/1.out"
  same "$(cut -f 1 job/log | sort -n | xargs)" 'Seq 1 2 3 4'
}

test_a_folder_of_finished_games_gives_their_result() {
  cp -r "$SAVED/2.0-parallel-games" job
  expect 0 stolb-parallel --json job
  json '[.games, (.seats.w.share * 1000 | round), .turns.shortest, .turns.longest]' '[12,493,44,151]'
  rm job/shards/2.out
  expect 0 stolb-parallel --json job
  json .games 12
  cmp job/earlier.*/1.out "$SAVED/2.0-parallel-games/shards/1.out"
}

test_a_folder_of_counts_resumes_wherever_it_was_killed() {
  local kill
  while read -r kill; do
    rm -rf job && cp -r "$SAVED/2.0-parallel-count" job
    (cd job && eval "$kill")
    expect 0 stolb-parallel job
    prints 3041483
  done <<'END'
rm log shards/*
rm shards/* && : >log
truncate -s -70 log
true
END
  cmp job/shards/1.out "$SAVED/2.0-parallel-count/shards/1.out"
}

run_tests
