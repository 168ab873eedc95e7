#!/usr/bin/env bash
# A series that is stopped and resumed gives the file and the result of an unbroken one.
# shellcheck source=tests/cli/check.sh
. "$ROOT/tests/cli/check.sh"

count() { grep -c '^\[Rules' "$1"; }
has_grown() { [[ -e $1 ]] && (($(stat -c %s "$1") >= $2)); }

# stop_at SIGNAL SIZE ARGUMENT...: signals stolb once games.stolb has that size.
stop_at() {
  env --default-signal stolb "${@:3}" >/dev/null 2>&1 &
  until has_grown games.stolb "$2" || ! kill -0 $! 2>/dev/null; do :; done
  kill -"$1" $! 2>/dev/null || :
  wait $! || stops=$((stops + 1))
}

# Only the first run is given the seed. Some kills are made to fall inside a write.
test_kills_at_random_points_change_nothing() {
  local rules job signals=(KILL KILL INT TERM) stops=0 size
  printf '%s\n' 'bb1/3/1ww w' 'b2/3/1ww b ;rules die=KQ' 'bbb/3/www w' >openings.epd
  RANDOM=5
  while read -r rules job; do
    rm -f ./*.stolb
    stolb --json --seed 3 -r "$rules" -c "$job save=whole.stolb" >whole 2>/dev/null
    size=$(stat -c %s whole.stolb)
    stop_at KILL $((size / 20)) --seed 3 -r "$rules" -c "$job save=games.stolb"
    for part in {1..8}; do
      stop_at "${signals[RANDOM % 4]}" $((size * (part * 100 + RANDOM % 100) / 1000)) -j $((1 + RANDOM % 4)) \
        -r "$rules" -c "$job save=games.stolb resume=on"
      ((RANDOM % 2)) || truncate -s -$((RANDOM % 200)) games.stolb
    done
    expect 0 stolb --json -r "$rules" -c "$job save=games.stolb resume=on"
    json "$UNTIMED" "$(jq -c "$UNTIMED" whole)"
    cmp whole.stolb games.stolb
    same "$(echo games.*)" games.stolb
  done <<'END'
duel    match 2001 greedy random openings=openings.epd
duel    match 9999 search,depth=1 search,depth=1 sprt=0:40 turns=40
kremlin match 400 greedy random random random turns=60
tavreli tournament 61 greedy random search,nodes=50 turns=80
duel    rollout 150 moves=Qa2-a5,Nb1-c3 luck=off turns=40
END
  ((stops > 10))
}

test_a_game_is_on_the_disk_before_the_next_one_begins() {
  # shellcheck disable=SC2016
  local doomed='stolb.agent("doomed", function(p) n = (n or 0) + 1 if n == 4 then os.execute("kill -KILL $PPID") end return p:moves()[1] end)'
  expect 137 stolb -e "$doomed" -c 'rollout 9 agent=doomed turns=1 save=games.stolb'
  same "$(count games.stolb)" 3
}

test_a_full_disk_leaves_whole_games_to_resume_from() {
  stolb --seed 1 -c 'rollout 40 turns=20 save=whole.stolb' >/dev/null
  expect 2 prlimit --fsize=5000 stolb --seed 1 -c 'rollout 40 turns=20 save=games.stolb'
  expect 0 stolb -c 'list games.stolb' -c 'rollout 40 turns=20 save=games.stolb resume=on'
  cmp whole.stolb games.stolb
}

test_forfeits_are_resumed() {
  local job=(--json --seed 1 -r duel -c "engine mine stolb $ROOT/tests/cli/faulty.lua lies $PWD")
  stolb "${job[@]}" -c 'match 6 mine greedy save=whole.stolb' >whole 2>/dev/null
  expect 0 stolb "${job[@]}" -c 'match 3 mine greedy save=games.stolb'
  expect 0 stolb "${job[@]}" -c 'match 6 mine greedy save=games.stolb resume=on'
  json "select(.games) | $UNTIMED" "$(jq -c "select(.endings.forfeit == 6) | $UNTIMED" whole)"
  cmp whole.stolb games.stolb
}

test_a_second_series_is_refused_while_the_first_runs() {
  local waiting='stolb.agent("waits", function(p) n = (n or 0) + 1 while n == 3 and not io.open("go") do os.execute("sleep 0.05") end return p:moves()[1] end)'
  stolb -e "$waiting" -c 'rollout 5 agent=waits turns=1 save=games.stolb' >/dev/null 2>&1 &
  eventually test -s games.stolb
  stolb -c 'rollout 5 save=./games.stolb resume=on' 2>err || :
  stolb -c 'rollout 1 turns=1 save=other.stolb' >/dev/null || :
  touch go
  wait $!
  has err 'another job is saving'
  same "$(count games.stolb) $(count other.stolb)" '5 1'
}

test_require_makes_a_match_a_check() {
  local status job
  while read -r status job; do
    expect "$status" stolb --seed 1 -r duel -c "match $job"
    if ((status)); then has out 'was required'; else lacks out required; fi
  done <<'END'
0 999 greedy random sprt=0:50 require=H1
1 999 greedy random sprt=0:50 require=H0
0 999 random greedy sprt=0:50 require=h0
1 2 greedy random sprt=0:50 require=H1
END
}

test_a_test_with_other_bounds_may_end_before_the_file_does() {
  expect 0 stolb --seed 1 -r duel -c 'match 999 greedy random sprt=0:20 save=games.stolb'
  cp games.stolb before.stolb
  expect 0 stolb -r duel -c 'match 999 greedy random sprt=0:200 save=games.stolb resume=on require=H1'
  cmp games.stolb before.stolb
}

run_tests
