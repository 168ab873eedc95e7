#!/usr/bin/env bash
# shellcheck source=tests/cli/check.sh
. "$ROOT/tests/cli/check.sh"

# Kills stolb as it enters a system call, at each of the calls that a save makes in turn.
test_a_kill_at_any_point_of_a_save_loses_no_entry() {
  sanitized && return
  stolb --seed 1 -r duel -c 'rollout 200 save=before.stolb' >/dev/null
  printf 'comment %s\n' "$(printf 'long %.0s' {1..9000})" >long
  local job call count kills=0
  for job in 'save club.stolb' 'save club.stolb append=on' $'source long\nsave club.stolb append=on' 'save club.stolb entry=7' \
    'rollout 20 save=club.stolb' 'each club.stolb save club.stolb'; do
    cp before.stolb club.stolb
    strace -qq -o calls stolb -j1 --seed 2 -c "$job" >/dev/null 2>&1
    cp club.stolb after.stolb
    RANDOM=9
    while read -r count call; do
      for when in $(printf '%s\n' 1 "$count" $((RANDOM % count + 1)) $((RANDOM % count + 1)) | sort -u); do
        rm -f club.stolb*
        cp before.stolb club.stolb
        (strace -qq -o /dev/null -e "inject=$call:signal=KILL:when=$when" stolb -j1 --seed 2 -c "$job" || :) >/dev/null 2>&1
        cmp -s club.stolb before.stolb && kills=$((kills + 1)) && continue
        [[ $job != rollout* ]] || stolb --seed 2 -c "$job resume=on" >/dev/null
        cmp club.stolb after.stolb || complain "$job: killed at $call $when"
        [[ $job == *@(append|each)* ]] || cmp club.stolb~ before.stolb
      done
    done < <(sed -n '/club.stolb", O_\|readlink/,$s/(.*//p' calls | sort -u | while read -r call; do echo "$(grep -c "^$call(" calls) $call"; done)
  done
  ((kills > 100))
}

# Only a draft has no name. Any other file might be a library that is still being loaded.
is_writing_a_draft() { find "/proc/$1/fd" -lname '* (deleted)' -exec test -s {} \; -print 2>/dev/null | grep -q .; }

test_a_kill_leaves_no_temporary_file() {
  stolb -c 'save game.epd'
  cp game.epd before
  stolb -c 'generate game.epd positions=1000000 depth=1' &
  eventually is_writing_a_draft $!
  kill -KILL $!
  wait $! || :
  cmp before game.epd
  same "$(ls -A)" $'before\ngame.epd'
}

test_a_save_is_synced_with_its_folder() {
  sanitized && return
  for job in 'save a.epd:2' 'save a.epd append=on:1' 'save a.epd entry=1:2' 'save b.epd append=on:2'; do
    strace -qq -e trace=fsync -o calls stolb -c "${job%:*}"
    same "$(grep -c '= 0' calls)" "${job#*:}"
  done
}

test_a_save_keeps_the_owner() {
  touch a.epd
  chown 12:34 a.epd 2>/dev/null || chgrp "$(id -G | awk '{print $NF}')" a.epd
  local before
  before=$(stat -c %u:%g a.epd)
  expect 0 stolb -c 'save a.epd' -c 'save a.epd entry=1'
  same "$(stat -c %u:%g a.epd)" "$before"
}

test_standard_output_is_written_to_and_never_replaced() {
  ln -s /dev/stdout link.epd
  echo first >log
  stolb --seed 1 -p 2/wb -c 'perft 1' -c 'rollout 1 save=/dev/stdout' -c 'save link.epd' -c 'each ../none csv=/dev/fd/1 perft 0' >>log 2>&1 || :
  same "$(head -3 log)" $'first\n11\n[Rules "kremlin"]'
  has log '2/wb w - 0 ;rules'
  echo 2/wb | stolb -c 'each - csv=/dev/fd/3 perft 0' 3>>log >/dev/null
  same "$(head -1 log) $(tail -1 log | cut -c 1-6)" 'first 1,,0,1'
}

test_ctrl_c_keeps_the_finished_games_and_their_figures() {
  env --default-signal=INT stolb --json -r duel -c 'match 100000000 greedy random save=m.stolb' >out 2>err &
  eventually test -s m.stolb
  kill -INT $!
  wait $! && status=0 || status=$?
  same "$status" 130
  json '[.error.kind, .games, (.agents | length)]' "[\"interrupted\",$(stolb --json -c 'load m.stolb' 2>/dev/null | jq .entries),2]"
}

test_the_games_before_an_agents_error_are_saved() {
  expect 2 stolb -e 'n = 0 stolb.agent("tired", function(p) n = n + 1 return n < 4 and p:moves()[1] end)' -c 'rollout 9 agent=tired turns=1 save=m.stolb'
  expect 0 stolb --json -c 'load m.stolb'
  json .entries 3
}

test_from_takes_away_half_a_row() {
  printf '2/wb ;id a, b\n%.0s' 1 2 3 >three.epd
  stolb -c 'each three.epd csv=whole.csv status' >/dev/null
  for length in $(seq "$(head -2 whole.csv | wc -c)" 7 $(($(head -3 whole.csv | wc -c) - 3))); do
    head -c "$length" whole.csv >rows.csv
    expect 0 stolb -c 'each three.epd from=2 csv=rows.csv status'
    cmp rows.csv whole.csv
  done
  printf '\xef\xbb\xbf"entry";"id";"nodes"\r\n1;x;11' >rows.csv
  expect 0 stolb -c 'each three.epd from=3 csv=rows.csv perft 1'
  same "$(tail -2 rows.csv)" $'1;x;11\n3;"a, b";11'
}

test_list_goes_on_after_a_bad_entry_and_load_tells_of_it() {
  printf '2/wb\n2/wx\n2/bw\n' >some.epd
  expect 2 stolb --json -c 'list some.epd' -c 'perft 1'
  json '[.entry, .error.kind]' '[1,null] [2,"malformed"] [3,null]'
  has err 'some.epd:2: '
  expect 0 stolb -c 'load some.epd 3'
  has err 'entry 2 cannot be read: some.epd:2: '
  echo '[Rules "duel"][Variant "citadel"]' | expect 0 stolb -c 'load -'
  has err "<stdin>:1: 'citadel' disagrees with the Rules tag"
}

test_a_batch_skips_a_line_that_it_cannot_read() {
  { echo 'perft 0'; head -c 1048577 /dev/zero | tr '\0' ' '; printf 'perft 1\nper\0ft 1\n\x98\nperft 0\0\n'; } >commands
  expect 2 stolb -k --json -f commands
  json '.nodes // .error.kind' '1 limit malformed malformed 1'
  has err 'commands:3: the line holds a NUL'
}

test_echo_marks_the_end_of_rows_and_gives_way_to_a_users_command() {
  printf '2/wb\n2/bw\n' >two.epd
  expect 0 stolb --json -c 'list two.epd' -c 'echo end 1' -e 'stolb.command{name = "echo", run = function() return {entry = 9} end}' -c echo
  json '.entry // .echo' '1 2 end 1 9'
}

test_ctrl_c_stops_an_endless_entry() {
  for line in K:pass '' '1.' title '% x' '{}'; do
    mkfifo endless
    { [[ $line == title ]] || echo '[Position "w*b/***"]'; yes "$line" | head -n 500000; touch started; yes "$line"; } >endless &
    env --default-signal=INT stolb -c 'load endless' 2>err &
    eventually test -e started
    kill -INT $!
    wait $! && status=0 || status=$?
    same "$status $(<err)" '130 stolb: interrupted'
    rm endless started
  done
}

test_memory_is_bounded() {
  sanitized && return
  ulimit -v 120000
  expect 0 stolb -e 'local text = ("x"):rep(1000)
    for i = 1, 100000 do stolb.run(("tag T%d %s"):format(i % 50, text)) stolb.run("comment " .. text) end'
  stolb -j1 -p 'w*b/***' -r die=K -c 'rollout 3000 turns=1000 save=long.stolb' >/dev/null
  expect 0 stolb -e 'local large = {} for i = 1, 2000000 do large[i] = i end for _ in stolb.games("long.stolb") do end'
}

test_the_program_needs_nothing_that_jansson_2_13_lacks() {
  nm -D --undefined-only "$STOLB_BUILD/stolb" >out
  has out json_object_get
  ! grep -E 'json_object_(getn|setn|deln|iter_key_len)' out
}

test_each_does_not_write_to_its_standard_input() {
  stolb --seed 1 -r duel -c 'rollout 2 save=club' >/dev/null
  cp club before
  for output in save csv; do
    expect 2 stolb -c "each - from=2 $output=club status" <club
    cmp club before
  done
}

test_a_scripts_exit_does_not_hide_an_unreadable_entry() {
  printf '2/wb\n2/wx\n' >some.epd
  expect 2 stolb -k -c 'find some.epd' -e 'os.exit(0)'
}

run_tests
