#!/usr/bin/env bash
# Games in Lua, as programs see them: faulty rules, threads, and files whose source has changed.
# shellcheck source=tests/cli/check.sh
. "$ROOT/tests/cli/check.sh"

# faulty CODE: Lasca, whose moves first run the code, on line 4, from the third turn on.
faulty() {
  cat >faulty.lua <<EOF
local game, calls = require "lasca", 0
local moves = game.moves
game.name, game.moves = "faulty", function(p, add)
  if p.turns >= 2 then $1 end
  moves(p, add)
end
stolb.variant(game)
EOF
}

test_a_faulty_rule_is_named_with_its_line_and_the_position() {
  while IFS='|' read -r code line message; do
    faulty "$code"
    for command in 'perft 5' 'hint depth=4' 'rollout 3 save=games.stolb' 'conform'; do
      expect 2 stolb -j2 -r faulty.lua -c "$command"
      has err "faulty.lua:$line: "
      has err "$message"
      has err "at the position '"
      same "$(<out)" ''
    done
    [[ ! -s games.stolb ]]
  done <<'EOF'
error "oh"|4|oh
local x = p.nothing|4|no field 'nothing'
add("a1", "z9")|4|z9 is not a square
add("b1", "a2")|4|there is no tower on b1
return {}|3|it must return nothing
p.owner.d4 = "w"|4|cannot change the position
p.side = "b"|4|cannot change the position
p:carry("a1", "d4")|4|only the rule play
counter = 1|4|cannot set the global
p.towers(p.side)|4|with a colon
p.square(1, 1)|4|as in p:square
math.random()|4|must be repeatable
calls = calls + 1 if calls % 2 == 0 then return end|3|not repeatable
EOF
}

test_a_fault_loses_neither_the_game_nor_the_file() {
  faulty 'error "oh"'
  expect 0 stolb -r faulty.lua -c 'play c3-d4' -c 'save game.stolb' -e 'print(pcall(stolb.run, "play e5-c3"))' -c history -c 'perft 1'
  has out 'faulty.lua:4: oh'
  same "$(tail -n 2 out | xargs)" '1. c3-d4 1'
  has game.stolb c3-d4
}

test_a_wrong_definition_names_its_line() {
  while IFS='|' read -r field message; do
    printf '\nstolb.variant { name = "x", start = "b1/1w", moves = print, %s }\n' "$field" >x.lua
    expect 2 stolb -r x.lua -c show
    has err 'x.lua:2: '
    has err "$message"
  done <<'EOF'
reslut = print|no field 'reslut'
start = "b1/1k"|unexpected 'k'
die = "abc"|digits and capitals
pieces = { man = { w = "w", b = "w" } }|a letter of its own
options = { limit = true }|has the option limit already
stuck = "wins"|stuck must be
name = "duel"|a built-in game is called duel
EOF
  echo 'print "hello"' >none.lua
  expect 2 stolb -r none.lua -c show
  has err 'defines no game'
}

test_ctrl_c_stops_a_rule_that_loops_on_any_thread() {
  faulty 'if p.turns == 9 then print "looping" while true do pcall(function() while true do end end) end end'
  set -m
  stolb -j3 -r faulty.lua -c 'perft 12' 2>err &
  until grep -q looping err; do sleep 0.05; done
  kill -INT $!
  wait $! || same $? 130
  lacks err 'has not returned'
}

test_threads_and_shards_change_no_count() {
  same "$(stolb -j4 -r lasca -c 'perft 12')" 97440
  for i in 1 2 3; do stolb --json -r lasca -c "divide 10 shard=$i/3"; done >shards.jsonl
  same "$(stolb -c 'merge shards.jsonl')" "$(stolb -r lasca -c 'divide 10')"
  same "$(stolb -j1 --seed 1 -r lasca -c 'rollout 6 agent=search,nodes=50')" "$(stolb -j3 --seed 1 -r lasca -c 'rollout 6 agent=search,nodes=50')"
}

test_files_know_their_source_and_never_run_it() {
  { echo 'io.open("ran", "w"):close()' && sed 's/name = "lasca"/name = "mine"/' "$ROOT/scripts/lasca.lua"; } >mine.lua
  expect 0 stolb -r mine.lua -c 'play c3-d4' -c 'save game.stolb' -c 'save game.epd' -c 'train mine.net games=2 nodes=20'
  stolb --json -r mine.lua -c 'divide 3 shard=1/2' >shards.jsonl
  rm ran
  sed 's/"mine"/"mine.lua"/' game.stolb >named.stolb
  for file in game.stolb game.epd named.stolb; do
    expect 2 stolb -c "load $file"
    has err '-r mine.lua'
  done
  expect 2 stolb -r lasca -c 'hint net=mine.net'
  printf 'setoption name Rules value mine.lua\nisready\n' | stolb --engine >out
  [[ ! -e ran ]]

  sed -i 's/$/\r/' mine.lua
  expect 0 stolb -r mine.lua -c 'load game.stolb' -c 'hint net=mine.net,depth=1'
  lacks err changed
  sed -i '1a -- A change.' mine.lua
  expect 0 stolb -r mine.lua -c 'load game.stolb' -c 'hint net=mine.net,depth=1'
  has err 'mine.lua has changed since this game was saved'
  has err 'mine.lua has changed since this net was trained'
  stolb --json -r mine.lua -c 'divide 3 shard=2/2' >>shards.jsonl
  expect 2 stolb -r mine.lua -c 'merge shards.jsonl'
}

# game NAME FIELDS: a game in which a tower steps like a rook, unless the fields have other moves.
game() {
  cat >"$1.lua" <<EOF
local function step(p, add)
  for _, from in ipairs(p:towers(p.side)) do
    for _, ray in ipairs(p:rays("rook")[from]) do add(from, ray[1]) end
  end
end
local game = { name = "$1", $2 }
game.moves = game.moves or step
stolb.variant(game)
EOF
}

test_every_move_that_is_written_is_read_back() {
  game wide 'start = ("10bb/"):rep(5) .. "12/12" .. ("/10ww"):rep(5), limit = 20'
  game drops 'start = "b11/12/12/12/12/12/12/12/12/12/12/w11", die = "09K", limit = 6,
    moves = function(p, add) for rank = 1, 12 do add { p:square(11, rank) } add { p:square(2, rank) } end end'
  game long 'start = "11b/12/12/12/12/12/12/12/12/12/12/w11", limit = 1, moves = function(p, add)
    local route = { "a1" }
    for i = 1, 11 do route[i + 1], route[24 - i] = p:square(i, 10), p:square(i, 11) end
    if p.owner.a1 then add(route) end
  end'
  for name in wide drops long; do
    expect 0 stolb --seed 1 -r $name.lua -c 'conform positions=10' -c "rollout 4 agent=random save=$name.stolb" -c "each $name.stolb status"
  done
}

test_a_rule_may_read_the_turn_counter() {
  game late 'start = "1b/**/w1", result = function(p) if p.turns >= 9 then return "w" end end'
  expect 0 stolb --json -r late.lua -c 'mate 6'
  json '.keys[0].mate' 5
}

test_taking_the_last_piece_may_win() {
  game bare 'start = "1b/w1", moves = function(_, add) add { "a1" } end, play = function(p) p:put("a1") p:put("b2") end,
    result = function(p) if not p:towers()[1] then return "b" end end'
  expect 0 stolb --json -r bare.lua -c 'rollout 2 agent=random'
  json '.seats.b.share' 1
}

test_the_longest_rules_fit() {
  game big 'start = ((("(wb)(bw)"):rep(6) .. "/"):rep(5) .. (("*"):rep(12) .. "/"):rep(7)):sub(1, -2),
    die = "12345612345612345612", limit = 1000000000, options = (function(all)
      for i = 1, 12 do all["option_number_" .. string.char(96 + i)] = { "fifteen_letters", "b" } end
      return all
    end) {}'
  expect 0 stolb -r big.lua -c 'perft 1'
  prints 618
}

test_a_seed_fixes_the_games_whatever_ran_before() {
  local match='match 4 classic,nodes=400 classic,nodes=300 turns=60 seed=1'
  expect 0 stolb -j1 -r lasca -c "$match save=first.stolb"
  expect 0 stolb -j3 -r lasca -c 'rollout 50 agent=random' -c "$match save=second.stolb"
  cmp first.stolb second.stolb
  game first 'start = "bbbb/4/4/wwww", moves = function(p, add)
    for from, owner in pairs(p.owner) do if owner == p.side then return add(from, "b2") end end
  end'
  for _ in 1 2 3 4; do
    echo 'go depth 1' | stolb --seed 1 -r kremlin-lua --engine | tail -n 1
    stolb -r first.lua -c moves
  done >listed
  same "$(sort -u listed | wc -l)" 2
}

own_game() { sed 's/name = "lasca"/name = "mine"/' "$ROOT/scripts/lasca.lua" >mine.lua; }

test_a_match_resumes_only_under_the_same_source() {
  own_game
  expect 0 stolb --seed 1 -r mine.lua -c 'match 4 greedy random save=whole.stolb' -c 'match 2 greedy random save=part.stolb'
  expect 0 stolb -r mine.lua -c 'match 4 greedy random save=part.stolb resume=on'
  cmp whole.stolb part.stolb
  sed -i '1a -- A change.' mine.lua
  expect 2 stolb -r mine.lua -c 'match 6 greedy random save=part.stolb resume=on'
  has err 'of another job'
  cmp whole.stolb part.stolb
}

test_shards_in_a_folder_hold_only_for_their_source() {
  own_game
  expect 0 stolb --seed 1 -r mine.lua -c 'match 4 greedy random save=whole.stolb'
  expect 0 stolb-parallel -n 2 --seed 1 -r mine.lua games 'match 4 greedy random save=parts.stolb'
  cmp whole.stolb parts.stolb
  expect 0 stolb-parallel -n 2 -r mine.lua count 'perft 4'
  sed -i '1a -- A change.' mine.lua
  expect 2 stolb-parallel count
  has err 'the rules file has changed'
}

test_faults_name_a_command_that_runs_and_what_an_engine_said() {
  own_game
  expect 1 stolb -r mine.lua,limit=9 -c 'engine own stolb --engine' -c 'compare 1 engine=own positions=1'
  has err 'engine own says: '
  has out "stolb -r 'mine.lua,limit=9' -p"
}

test_a_kept_game_is_listed() {
  mkdir -p state/stolb
  expect 0 stolb -r lasca -c 'play c3-d4' -c 'save state/stolb/unsaved-1.stolb'
  XDG_STATE_HOME=$PWD/state expect 0 stolb --json -c 'resume list'
  json '[.games[] | .rules, .error]' '["lasca",null]'
}

test_balance_compares_different_games() {
  own_game
  expect 0 stolb balance.lua --seed 1 --games 2 --agent greedy mine.lua,limit=8 duel,limit=8
  has out mine.lua,limit=8
  has out 'by stuck'
  has out 'by capture'
}

test_a_game_that_comes_with_stolb_is_found_only_in_its_own_folder() {
  echo 'error "not this one"' >lasca.lua
  expect 0 stolb -r lasca -c 'play c3-d4' -c 'save game.stolb'
  expect 0 stolb -c 'load game.stolb' -c 'goto end' -c moves
  prints e5-c3
}

test_a_review_among_three_has_chances_that_add_up() {
  game three 'start = "r2b/4/4/ww2", stuck = "passes", limit = 12'
  expect 0 stolb --seed 1 -r three.lua -c 'rollout 1 agent=random save=game.stolb' -c 'load game.stolb' -c 'review depth=2' -c 'save game.stolb'
  same "$(tr '\n' ' ' <game.stolb | grep -oP '%chances \K[^]]*' | tr -d 'wrb=' | awk '{ printf "%.1f\n", $1 + $2 + $3 }' | sort -u)" 1.0
}

test_engines_and_experiments_play_it() {
  expect 0 stolb --json --seed 1 -r lasca -c 'engine own stolb --engine' -c 'engine small stolb engine.lua' \
    -c 'match 2 own,depth=3 small' -c 'compare 2 engine=small positions=5'
  same "$(jq -s '[.[2].agents[].forfeits] | add' out)" 0
  expect 0 stolb balance.lua --json --seed 1 --games 4 --agent search,depth=1 lasca
  json '[(.endings | keys), .eval]' '[["cut","limit","stuck"],"classic"]'
}

run_tests
