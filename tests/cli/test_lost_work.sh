#!/usr/bin/env bash
# The rule that nothing is dropped unless the user said so, for each kind of writer.
# shellcheck source=tests/cli/check.sh
. "$ROOT/tests/cli/check.sh"

games() { stolb --seed "${3:-1}" -r duel -c "rollout $2 turns=6 save=$1 replace=on" >/dev/null; }
count() { grep -c '^\[Rules' "$1"; }
copies() { find . -name '*~' | LC_ALL=C sort | paste -sd ' ' | sed 's|\./||g'; }

test_every_copy_stays_and_is_named() {
  for name in one two three four; do expect 0 stolb -c "tag Id $name" -c 'save g.stolb'; done
  has err 'kept as g.stolb~, and the one before as g.stolb.~2~'
  same "$(grep -ho 'Id "[a-z]*' g.stolb.~1~ g.stolb.~2~ g.stolb~ g.stolb | cut -c 5- | paste -sd ' ')" 'one two three four'
}

test_what_drops_nothing_makes_no_copy() {
  games five.stolb 5
  for _ in first again; do
    expect 0 stolb --seed 1 -c 'save g.stolb' -c 'rollout 3 save=r.stolb' -c 'generate s.epd positions=3 depth=1' \
      -c 'each five.stolb save all.stolb' -c 'each five.stolb save=last.epd status' -c 'list five.stolb csv=t.csv' \
      -c 'each five.stolb rollout 2 save=more.stolb' -c 'save d.svg' -c 'best' -c 'save d.svg' -c 'save p.html' -e 'stolb.write("n.txt", "x")'
  done
  expect 0 stolb -c 'save mine.stolb' -c 'save mine.epd' -c Nb1-c3 -c 'save ./mine.stolb' -c 'save mine.epd' -c 'comment x' \
    -e 'stolb.current_game():save("mine.stolb")' -c 'undo 2' -c 'save mine.stolb'
  same "$(copies) $(count all.stolb) $(count more.stolb) $(wc -l <last.epd) $(wc -l <t.csv)" ' 5 10 5 6'
}

test_a_script_keeps_what_it_would_drop() {
  for count in 2 2 1; do expect 0 stolb puzzles.lua --seed 1 --judge search,depth=2 --count $count duel; done
  same "$(copies) $(wc -l <puzzles.epd) $(wc -l <puzzles.epd~)" 'puzzles.epd~ 1 2'
  expect 0 stolb -c 'each puzzles.epd~ save=again.epd status'
  cmp puzzles.epd~ again.epd
}

test_the_last_save_is_only_the_same_games_to_replace() {
  expect 0 stolb -c Nb1-c3 -c 'save a.stolb' -c new -c Nb1-a3 -c 'save a.stolb' \
    -c 'save b.stolb' -e 'io.open("b.stolb", "a"):write("1. Nb1-c3 *\n"):close()' -c 'comment x' -c 'save b.stolb'
  has a.stolb~ Nb1-c3
  has b.stolb~ Nb1-c3
}

test_a_game_that_an_edit_began_anew_keeps_the_old_moves() {
  for job in 'mirror\nsave g.stolb\ncomment x\nsave g.stolb' 'put d4 w\nsave g.stolb' 'rules dice=2\nsave g.stolb' 'new\nsave g.stolb entry=2\nbest\nsave g.stolb entry=2' \
    'each g.stolb save=g.stolb mirror' 'each g.stolb save=g.stolb new' 'lua stolb.run("clear a1") stolb.current_game():save("g.stolb")'; do
    games g.stolb 3
    cp g.stolb before
    expect 0 stolb -c "$(printf 'load g.stolb 2\n%b' "$job")"
    has err 'kept as g.stolb~'
    cmp before g.stolb~
    same "$(copies) $(count g.stolb)" 'g.stolb~ 3'
    rm g.stolb~
  done
  games g.stolb 3
  expect 0 stolb -c 'save g.stolb entry=1 replace=on' -c 'each g.stolb save=g.stolb replace=on mirror'
  same "$(copies) $(count g.stolb)" ' 3'
}

test_each_gathers_its_writes() {
  games five.stolb 5
  for job in '5 save out.stolb' '5 save out.stolb replace=on' '10 rollout 2 save=out.stolb' '25 find five.stolb save=out.stolb' \
    '25 each five.stolb save=out.stolb status' '5 lua stolb.current_game():save("out.stolb")'; do
    games out.stolb 1 9
    expect 0 stolb -c "each five.stolb ${job#* }"
    same "$(count out.stolb) $(copies)" "${job%% *} $([[ $job == *replace* ]] || echo out.stolb~)"
    rm -f out.stolb~
  done
  expect 0 stolb -c 'each five.stolb generate s.epd positions=2 depth=1' -c 'each five.stolb list five.stolb csv=t.csv'
  same "$(grep -c ';D1' s.epd) $(wc -l <t.csv)" '10 26'
  for name in d.svg p.html; do
    expect 2 stolb --json -c "each five.stolb save $name"
    json '.error.kind // empty' usage
  done
}

test_a_job_that_gives_less_than_before_keeps_the_rest() {
  games five.stolb 5
  expect 0 stolb -c 'each five.stolb save out.stolb' -c 'each five.stolb to=2 save out.stolb'
  same "$(count out.stolb) $(count out.stolb~)" '2 5'
}

test_a_file_of_another_kind_is_kept() {
  games five.stolb 5
  for job in 'list five.stolb csv=mine.lua' 'each five.stolb csv=mine.lua status' 'rollout 1 save=mine.lua' 'find five.stolb save=mine.lua' \
    'generate mine.lua positions=1 depth=1' 'lua stolb.write("mine.lua", "x")'; do
    echo 'print(1)' >mine.lua
    expect 0 stolb -c "$job"
    same "$(<mine.lua~)" 'print(1)'
    rm mine.lua~
  done
  expect 2 stolb -c 'train mine.lua games=1'
  expect 0 stolb -c 'list five.stolb csv=mine.lua replace=on'
  same "$(copies)" ''
}

test_a_slip_in_the_options_of_lua_is_an_error() {
  games g.stolb 2
  cp g.stolb before
  for code in 'stolb.current_game():save("g.stolb", {apend = true})' 'stolb.current():save("g.stolb", {true})' \
    'stolb.write("g.stolb", "", {append = true})' 'stolb.command{name = "x", run = print, hlep = ""}' 'stolb.rules{dcie = 2}'; do
    expect 2 stolb -e "$code"
    grep -qE 'unknown (rule )?option' err
  done
  cmp before g.stolb
}

# Holds a file's lock as another program would, until the file `go` exists, and then runs a command.
hold() {
  # shellcheck disable=SC2016
  flock "$1" sh -c 'touch held; until [ -e go ]; do sleep 0.05; done; eval "$0"' "$2" &
  eventually test -e held
}

test_a_save_waits_for_the_lock_says_so_and_follows_a_rename() {
  games theirs.stolb 2 7
  for job in '1 save g.stolb' '3 save g.stolb append=on' '1 rollout 1 save=g.stolb'; do
    rm -f held go g.stolb*
    games g.stolb 1
    hold g.stolb 'cp theirs.stolb new && mv new g.stolb'
    stolb -c "${job#* }" >/dev/null 2>"${job// /}.err" &
    eventually grep -q "g.stolb: waiting for another program's lock" "${job// /}.err"
    touch go
    wait $!
    same "$(count g.stolb) $(cat g.stolb* | grep -c 'seed 7')" "${job%% *} 2"
  done
}

test_a_signal_ends_the_wait_for_a_lock() {
  games g.stolb 1
  cp g.stolb before
  hold g.stolb :
  stolb -c 'save g.stolb' 2>err &
  eventually grep -q waiting err
  kill $!
  wait $! && status=0 || status=$?
  touch go
  cmp before g.stolb
  same "$status $(copies)" '143 '
}

test_entries_that_cannot_go_back_are_kept_beside_the_file() {
  games g.stolb 3
  expect 2 stolb -c 'each g.stolb save=g.stolb lua stolb.run("tag Seen 1") os.execute("stolb -c \"save g.stolb\"")'
  has err 'all the new entries are in g.stolb.~1~'
  same "$(grep -c Seen g.stolb.~1~) $(count g.stolb~) $(count g.stolb)" '3 3 1'
}

test_an_ending_signal_saves_the_finished_work_first() {
  games five.stolb 5
  local stall='stolb.command{name = "stall", run = function() n = (n or 0) + 1 stolb.run("tag Seen 1") while n == 3 do io.open("ready", "w"):close() end end}'
  for signal in TERM:143 HUP:129; do
    for job in 'match 100000000 greedy slow save=m.stolb' 'each five.stolb save=five.stolb stall'; do
      rm -f ready m.stolb
      env --default-signal stolb --json -r duel -e "$stall" -c "$job" \
        --init <(echo 'lua stolb.agent("slow", function(p) m = (m or 0) + 1 if m == 500 then io.open("ready", "w"):close() end return p:moves()[1] end)') >out 2>err &
      eventually test -e ready
      kill -"${signal%:*}" $!
      wait $! && status=0 || status=$?
      same "$status" "${signal#*:}"
      if [[ $job == match* ]]; then json '.games // empty' "$(count m.stolb)"; else same "$(grep -c Seen five.stolb)" 2; fi
    done
  done
}

test_an_ending_signal_saves_the_weights() {
  env --default-signal stolb --json -r start=bb1/3/1ww -c 'train t.net time=1000' >out 2>err &
  eventually grep -q 'against classic' err
  kill $!
  wait $! && status=0 || status=$?
  local total
  total=$(jq .total out)
  expect 0 stolb --json -r start=bb1/3/1ww -c 'train t.net games=1'
  same "$status $(jq .total out) $(copies)" "143 $((total + 1)) "
}

test_a_save_lets_nobody_new_in() {
  games g.stolb 2
  chmod 640 g.stolb
  cp -p g.stolb listed.stolb
  # Some file systems have no access lists.
  setfacl -d -m u:12345:rw . 2>/dev/null || return 0
  setfacl -m u:54321:r listed.stolb
  for file in g.stolb listed.stolb; do
    getfacl -c "$file" >before
    expect 0 stolb -c "load $file" -c "save $file" -c "rollout 1 save=$file" -c new -c "save $file"
    for name in "$file"*; do getfacl -c "$name" | diff before -; done
  done
  expect 0 stolb -c 'save new.stolb'
  getfacl -c new.stolb | grep -q 12345
}

test_a_failed_save_leaves_no_new_file() {
  (ulimit -f 0 && ! stolb -c 'save a.stolb' && ! stolb -c 'save a.stolb append=on') 2>&1 | cat
  same "$(ls -A)" ''
}

test_rows_reach_a_named_pipe_to_the_end() {
  games five.stolb 5
  mkfifo pipe
  wc -l <pipe >lines &
  expect 0 stolb -c 'list five.stolb csv=pipe'
  wait $!
  same "$(<lines)" 6
}

test_a_pipe_that_was_saved_to_is_not_opened_again() {
  games five.stolb 5
  mkfifo pipe.stolb
  cat pipe.stolb >game &
  expect 0 timeout 60 stolb -c 'save pipe.stolb' -e 'stolb.write("-", "")' -c 'list five.stolb csv=-'
  wait $!
  same "$(count game) $(wc -l <out)" '1 6'
}

test_undo_holds_a_bounded_amount() {
  sanitized && return
  stolb -j1 -p 'w*b/***' -r die=K -c 'rollout 1 turns=10000 save=long.stolb' >/dev/null
  ulimit -v 400000
  expect 0 stolb -e 'for _ = 1, 1500 do stolb.run("load long.stolb") end stolb.run("undo 100") print(#stolb.run("history").moves)'
  prints 10000
  expect 2 stolb -e 'for i = 1, 1000 do stolb.run("comment " .. i .. ("x"):rep(1000000)) end stolb.run("undo 100") stolb.run("undo 100")'
  has err 'changes to undo'
}

run_tests
