#!/usr/bin/env bash
# shellcheck source=tests/cli/check.sh
. "$ROOT/tests/cli/check.sh"

test_each_has_help_and_refuses_nonsense() {
  for script in balance sweep pacts openings puzzles solve mcts threats perftree fit; do
    expect 0 stolb $script.lua --help
    has out "usage: stolb "
    expect 2 stolb $script.lua --nonsense
  done
  expect 2 stolb balance.lua --games 0
  has err '--games must be a whole number from 1 up'
}

test_balance_repeats_with_its_seed() {
  expect 0 stolb balance.lua --seed 3 --games=20 duel,limit=4
  has out 'at the limit, %  100.0'
  grep -qE '^turns +4.0 ' out
  same "$(stolb --seed 3 balance.lua --games 20 duel,limit=4)" "$(<out)"
  [[ $(stolb balance.lua --seed 4 --games 20 duel,limit=4 | tail -n +2) != "$(tail -n +2 out)" ]]
}

test_sweep_resumes_and_charts() {
  expect 0 stolb sweep.lua --games 5 duel dice=1,2
  xmllint --noout sweep.svg
  has sweep.svg 'duel,dice=2'
  # A changed figure shows that the row was read, not played again; a cut-off row is played again.
  sed -i -E '2s/^("duel","greedy",[0-9]+,[0-9]+,[0-9]+),[0-9.]+/\1,12.30/' sweep.csv
  truncate -s -30 sweep.csv
  expect 0 stolb sweep.lua --games 5 duel dice=1,2 split=on,off
  grep -qE '^duel +12.3 ' out
  same "$(awk -F, '{ print NF - gsub(/,[a-z]+=/, "") }' sweep.csv | uniq -c | xargs)" '5 41'
  PATH=$STOLB_BUILD expect 0 stolb sweep.lua --games 2 --csv bare.csv duel split=off
  has err 'gnuplot is not installed'
  has bare.csv split=off
}

test_pacts_help_their_members() {
  expect 0 stolb pacts.lua --seed 1 --games 300
  same "$(awk '/ and / && $6 > 5' out | wc -l)" 6
  expect 2 stolb pacts.lua duel
}

test_openings_take_the_last_tower() {
  expect 0 stolb openings.lua --games 5 --agent search,depth=2 start=2b/3/w2
  grep -qE '^Q +16.7 +Qa1-c3 +1.000' out
}

test_puzzles_have_the_answers_that_they_state() {
  expect 0 stolb puzzles.lua --seed 1 --count 2 --judge search,depth=2 --margin 0,03 duel
  xmllint --noout puzzles-1.svg puzzles-2.svg
  expect 0 stolb --json -c 'each puzzles.epd hint'
  json '(.id | sub(".*answer "; "")) == .moves[0].move' 'true true'
}

test_solve_agrees_with_deep_odds() {
  expect 0 stolb solve.lua start=2b/3/w2
  has out "$(stolb --json -p 2b/3/w2 -c 'odds 100' | jq .probability | xargs printf '%.10f')"
  expect 2 stolb solve.lua --most 500
}

test_mcts_takes_the_win_and_plays_a_match() {
  expect 0 stolb --json -p '2b/3/w2 w Q' -c 'source mcts.lua' -c 'hint mcts,nodes=100'
  json '.moves[0].move' Qa1-c3
  expect 0 stolb mcts.lua --seed 1 --games 10 --nodes 40 --against random duel
  grep -qE 'wins (100|90).0%' out
}

test_threats_is_a_command() {
  expect 0 stolb --json -p 2b/3/w2 -e 'require "threats"' -c 'threats b'
  json '.threats[0] | [.square, .by, .probability * 3]' '["c3","w",1]'
}

test_fit_finds_that_material_is_good() {
  expect 0 stolb fit.lua --seed 1 --games 60
  grep -qE '"log_held", \{[0-9.]+, [0-9.]+\}' out
  same "$(grep -o '"[a-z_]*",' out)" "$(grep -o '"[a-z_]*",' "$ROOT/src/analysis/weights.c")"
}

run_tests
