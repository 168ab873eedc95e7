#!/usr/bin/env bash
# shellcheck source=tests/cli/check.sh
. "$ROOT/tests/cli/check.sh"

test_each_has_help_and_refuses_nonsense() {
  for script in balance sweep pacts openings puzzles solve mcts threats perftree engine fit; do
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
  # A changed figure shows that the row was read, not played again.
  jq -c '.estimates.white.value = 12.3' sweep.record.jsonl >changed && mv changed sweep.record.jsonl
  expect 0 stolb sweep.lua --games 5 duel dice=1,2 split=on,off
  grep -qE '^duel +12.3 ' out
  same "$(awk -F, '{ print NF - gsub(/,[a-z]+=/, "") }' sweep.csv | uniq -c | xargs)" '5 45'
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
  expect 0 stolb --json -c 'each puzzles.epd hint search,depth=2'
  json '.moves[0].move' "$(sed 's/.*;bm \([^ ]*\).*/\1/' puzzles.epd | xargs)"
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
  same "$(grep -o '"[a-z_]*",' out)" "$(grep -o '"[a-z_]*",' "$ROOT/src/variants/kremlin/search/weights.c")"
}

# Each line must be one object, and the same however JSON is asked for.
prints_json() {
  local filter=$1 wanted=$2
  shift 2
  expect 0 stolb --seed 1 --json "$@"
  same "$(jq -Rr 'fromjson | type' out | sort -u)" object
  json "$filter" "$wanted"
  same "$(stolb --seed 1 "$@" --json)" "$(<out)"
  [[ $1 == mcts.lua || $1 == threats.lua ]] || same "$(stolb --seed 1 --json -c "source $*")" "$(<out)"
}

test_each_prints_json() {
  prints_json '[.rules, .games, .seed, .turns.mean, .endings.limit.share, .seats.w.share + .seats.b.share]' \
    '["duel,limit=2",4,1,2,1,1] ["duel,limit=4",4,1,4,1,1]' balance.lua --games 4 duel,limit=2 duel,limit=4
  prints_json '[.turns.mean, (.endings.limit.low * 1e4 | round), .csv, .chart]' \
    '[2,5101,"sweep.csv","sweep.svg"] [4,5101,"sweep.csv","sweep.svg"]' sweep.lua --games 4 duel limit=2,4
  prints_json '[(.pacts | length), (.pacts[0] | .pair, (.gain.share - .gains.w - .gains.r | fabs < 1e-9))]' \
    '[6,["w","r"],true]' pacts.lua --games 10
  prints_json '.rolls[] | select(.roll == "Q") | [.move, .value, .probability * 6, .rollout]' '["Qa1-c3",1,1,null]' \
    openings.lua --games 5 --agent search,depth=2 start=2b/3/w2
  prints_json '[.file, (.puzzles[] | .diagram, .lead >= 0.03)]' '["puzzles.epd","puzzles-1.svg",true]' \
    puzzles.lua --count 1 --judge search,depth=2 --margin 0.03 duel
  prints_json '[.positions, (.values.w + .values.b | round)]' '[162,1]' solve.lua start=2b/3/w2
  prints_json '[.games, .low <= .share and .share <= .high]' '[2,true]' mcts.lua --games 2 --nodes 5 start=2b/3/w2
  prints_json .side w threats.lua
  prints_json '.weights[0] | map_values(type)' '{"feature":"string","more_players":"number","two_players":"number"}' \
    fit.lua --games 1
  prints_json '.text | startswith("usage")' true balance.lua --help
}

test_the_experiments_know_tavreli() {
  expect 0 stolb balance.lua --seed 1 --json --games 6 --turns 300 tavreli
  json '[(.endings | keys), ([.endings[].share] | add * 100 | round), .tallest.mean <= 32]' \
    '[["cut","limit","mate","repetition","stalemate"],100,true]'
  expect 0 stolb balance.lua --seed 1 --json --games 2 --turns 5000 tavreli,start=k7/8/8/8/8/8/8/K7
  json .endings.repetition.share 1
  expect 0 stolb sweep.lua --games 1 --turns 4 tavreli split=on,off
  has sweep.csv stalemate_low
  expect 0 stolb openings.lua --games 1 --agent search,depth=1 tavreli
  grep -qE '^- +100.0 +[a-h][12]-' out
  expect 0 stolb --json -r tavreli -p '3rk3/8/8/8/8/8/3(p=rP=N)4/7K' threats.lua
  json '.threats | map(.square)' '["d2"]'
}

test_lua_encodes_and_decodes_json() {
  expect 0 stolb -e 'print(stolb.json, stolb.encode { b = { 1, 0.1, "\n" }, a = true, c = 1 << 53 }, stolb.encode(nil))'
  prints $'false\t{"a": true, "b": [1, 0.1, "\\u000a"], "c": "9007199254740992"}\tnull'
  expect 0 stolb --json -e 'print(stolb.json)'
  prints true
  expect 2 stolb -e 'local t = {} t[1] = t stolb.encode(t)'
  has err 'holds itself'
  expect 2 stolb -e 'print(stolb.decode(stolb.encode { a = { 1, 0.1, "\u{42F}" } }).a[3], stolb.decode "0.1") stolb.decode "{"'
  prints $'Я\t0.1'
  has err 'this is not JSON'
}

test_rule_sets_are_never_merged() {
  expect 0 stolb balance.lua --json --games 1 start=2b/3/w2 dice=2 Start=b2/3/w2 duel split=off
  json .rules 'kremlin,start=2b/3/w2,dice=2 kremlin,start=b2/3/w2 duel,split=off'
  for script in balance sweep pacts openings puzzles solve mcts; do
    expect 2 stolb $script.lua duel dice=1 Dice=2
    has err twice
  done
  expect 2 stolb sweep.lua duel dice=1,dice=2
  has err 'dice is set twice'
  for script in fit threats; do
    expect 2 stolb $script.lua duel
    has err "cannot take 'duel'"
  done
}

test_the_largest_seeds_work() {
  local most=18446744073709551615 run
  for run in 'balance.lua --games 2 duel' 'sweep.lua --games 2 duel' 'pacts.lua --games 2' 'fit.lua --games 1' \
    'openings.lua --games 2 start=2b/3/w2' 'mcts.lua --games 2 --nodes 5 start=2b/3/w2' \
    'puzzles.lua --count 1 --judge search,depth=2 --margin 0.01 duel'; do
    read -ra words <<<"$run"
    expect 0 stolb "${words[@]}" --seed $most
    has out "seed $most"
    expect 0 stolb --json --seed $most "${words[@]}"
    json .seed $most
  done
  expect 0 stolb balance.lua --json --games 1 --seed 9223372036854775808 duel
  json .seed 9223372036854775808
  expect 2 stolb balance.lua --seed 18446744073709551616
  has err "from 0 to $most"
}

sweep() { PATH=$STOLB_BUILD expect 0 stolb sweep.lua --json --games 5 duel "$@"; }

test_a_sweep_that_was_killed_gives_the_figures_of_balance() {
  sweep --seed 18446744073709551615 dice=1,2
  json 'del(.csv)' "$(stolb balance.lua --json --seed 18446744073709551615 --games 5 duel duel,dice=2 | jq -c . | paste -sd ' ')"
  mkdir whole && mv out sweep.* whole
  for cut in 1 2 60; do
    head -c "-$cut" whole/sweep.record.jsonl >sweep.record.jsonl
    head -n 2 whole/sweep.csv >sweep.csv
    sweep dice=1,2
    cmp out whole/out
    cmp sweep.csv whole/sweep.csv
    same "$(echo sweep.*)" 'sweep.csv sweep.record.jsonl'
  done
  has err 'sweep.record.jsonl:2: this line is damaged'
}

test_sweep_only_writes_its_table_and_keeps_what_the_user_made_of_it() {
  sweep dice=1
  mv out first
  sed -i -E '2s/[0-9]+\.[0-9]+/99.99/; 1s/$/,mine/' sweep.csv
  cp sweep.csv edited
  sweep dice=1
  cmp out first
  lacks sweep.csv 99.99
  cmp sweep.csv~ edited
}

test_sweep_plays_again_for_other_settings() {
  sweep dice=1
  sweep dice=1 --agent random
  sweep dice=1 --turns 9
  sed -i 's/"version": "[^"]*"/"version": "0.1"/' sweep.record.jsonl
  sweep dice=1
  sweep dice=1
  same "$(wc -l <sweep.record.jsonl) $(wc -l <sweep.csv)" '4 5'
}

test_sweep_keeps_gnuplot_to_one_line() {
  expect 0 stolb sweep.lua --games 2 duel limit=2
  same "$(<err)" ''
  expect 2 stolb sweep.lua --games 2 --chart missing/chart.svg duel limit=2
  has out 'table: sweep.csv'
  has err 'gnuplot could not draw missing/chart.svg: '
  same "$(wc -l <err)" 1
}

run_tests
