#!/usr/bin/env bash
# shellcheck source=tests/cli/check.sh
. "$ROOT/tests/cli/check.sh"

BUGGY="engine=\"lua5.4 $ROOT/tests/cli/buggy.lua\""
START='b(wb)b1/1*1b/w1(bww)1/1w1w'

test_the_generator_without_a_bug_agrees() {
  expect 0 stolb --json --seed 1 -p "$START" -c "compare 2 $BUGGY positions=25" -c 'compare 0 engine="stolb perftree.lua"'
  json '[.agree, .positions]' '[true,26] [true,1]'
}

# planted BUG KIND
planted() {
  export BUG=$1
  expect 1 stolb --json --seed 1 -p "$START" -c "compare 2 $BUGGY positions=200"
  json '[.kind, .shrunk.kind]' "[\"$2\",\"$2\"]"
  cp out found
  towers=$(jq -r .shrunk.start found | cut -d ' ' -f 1 | sed 's/([a-z]*)/T/g' | tr -cd Twrbg | wc -c)
  ((towers <= 4)) || complain "$towers towers: $(<found)"
  for case in . .shrunk; do
    same "$(stolb -p "$(jq -r "$case | .start" found)" -c "position moves $(jq -r "$case | .moves | join(\" \")" found)" -c position)" "$(jq -r "$case | .position" found)"
  done
  expect 1 sh -c "$(jq -r .shrunk.command found)"
  has out "fault of kind '$2'"
}

for plant in split_height:moves knight_walls:moves slides_through:moves pawn_direction:moves no_pass:moves plays_on:moves twice:duplicate \
  reverses:make reverses_buried:make reverses_deep:make removes:make split_bottom:make forgets_buried:state weak_hash:state finished_leaf:total total_skips_pass:total; do
  eval "test_finds_${plant%:*}() { planted ${plant/:/ }; }"
done

test_it_digs_up_what_a_move_has_buried() {
  BUG=reverses_deep expect 1 stolb --json -p 'w2b/4/4/w(wbb)1b w R' -c "compare 1 $BUGGY"
  json '[.kind, .moves, .move, .shown, (.dig | map(select(test("b1"))) | length)]' '["make",["Ra1-b1"],"Ra1-b1",null,2]'
  BUG=reverses_deep expect 1 stolb -p 'w2b/4/4/w(wbb)1b w R' -c "compare 1 $BUGGY"
  has out '  then      '
}

# The example engine, but it shows the towers of three with their lower two changed round.
test_it_asks_an_engine_for_its_board() {
  printf '%s\n' 'stolb engine.lua | sed -uE "/^Fen/s/\(([wrbg])([wrbg])([wrbg])\)/(\2\1\3)/"' >turning
  expect 1 stolb --json --seed 1 -c 'engine turning sh turning' -c 'compare 2 engine=turning positions=200 log=said'
  json 'select(.kind) | [.kind, .shrunk.kind, .shown != .position, .shrunk.dig]' '["make","make",true,[]]'
  has said '> d'
  (($(jq -r '.shrunk.start // empty' out | cut -d ' ' -f 1 | tr -cd wrbg | wc -c) <= 5))
  expect 1 sh -c "$(jq -r '.shrunk.command // empty' out)"
  has out '  it shows  '
}

# The example engine with its `d` kept secret, so it is dug in every game.
test_digging_finds_nothing_in_a_sound_engine() {
  echo 'stolb engine.lua | sed -u /answers/d' >secretive
  for rules in kremlin duel,dice=2,play=all,stack=on siege,limit=9 tavreli; do
    expect 0 stolb --seed 1 -r $rules -c 'engine secretive sh secretive' -c "compare 1 engine=secretive positions=15 log=$rules.log"
    lacks $rules.log '> d'
    grep -q ' moves [^ ]* [^ ]* ' $rules.log
  done
}

test_it_says_which_moves_are_missing() {
  BUG=split_height expect 1 stolb --json -p 'b1/(www)1 w R' -c "compare 1 $BUGGY"
  json '[.moves, .missing, .extra]' '[[],["Ra1(2)-a2","Ra1(2)-b1"],[]]'
}

test_a_suite_checks_an_engine() {
  printf '2/wb ;D1 11 ;D2 88\nw*b/*** ;id passes ;D1 6\n' >two.epd
  expect 0 stolb -c 'suite two.epd engine="stolb perftree.lua"' -c "suite two.epd $BUGGY"
  BUG=no_pass expect 1 stolb -c "suite two.epd $BUGGY"
  has out 'two.epd:2: passes: depth 1: expected 6, counted 0'
  BUG=no_pass expect 1 sh -c "$(sed -n 4p out)"
  has out 'missing   B:pass'
}

engine() {
  printf '#!/bin/sh\n%s\n' "$1" >engine
  chmod +x engine
}

test_the_engine_gets_the_convention_and_may_answer_as_divide() {
  # shellcheck disable=SC2016
  engine 'echo "$STOLB_RULES|$1|$2" >asked; exec stolb -r "$STOLB_RULES" -p "$2" -c "position moves $3" -c "divide $1"'
  STOLB_RULES=stale expect 0 stolb -r citadel,start=2/wb,dice=2 -c 'compare 2 engine=./engine'
  same "$(<asked)" 'start=2/wb,die=KQRBNP,dice=2,play=one,pawn=forward,split=on,stack=off,citadel=on,score=free,limit=0|2|2/wb w - 0'
}

test_a_broken_engine_gets_a_clear_error() {
  while IFS='|' read -r script cause; do
    engine "$script"
    expect 2 stolb --json -c 'compare 1 engine=./engine timeout=2,5'
    json .error.kind io
    has err "$cause"
  done <<'END'
kill -SEGV $$|crashed with signal 11
echo oh no >&2; exit 3|exited with status 3, saying: oh no
sleep 600|timed out after 2.5 seconds
yes|flooded
yes >&2|flooded
true|printed nothing
echo hello world|printed 'hello world' where MOVE COUNT
printf '%0120d x'|printed '000
echo Nb1-c3 1|printed no total
printf 'a\0b'|not lines of text
END
  expect 2 stolb -c 'compare 1 engine=./absent'
  has err 'No such file'
}

is_gone() { [[ ! -e /proc/$(<child) || $(<"/proc/$(<child)/stat") == *') Z '* ]]; }

test_no_child_outlives_stolb() {
  # shellcheck disable=SC2016
  engine 'setsid sleep 600 & echo $! >child.new; mv child.new child; [ "$1" = 0 ] && echo 1 || wait'
  expect 0 stolb -c 'compare 0 engine=./engine'
  eventually is_gone
  for signal in INT TERM KILL; do
    rm child
    stolb -c 'compare 1 engine=./engine' &
    eventually test -s child
    kill -$signal $!
    eventually is_gone
  done
}

run_tests
