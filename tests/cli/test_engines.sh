#!/usr/bin/env bash
# Outside engines, and stolb as one.
# shellcheck source=tests/cli/check.sh
. "$ROOT/tests/cli/check.sh"

# The folder in the command tells this test's processes from any others.
engine() { echo "engine mine stolb $ROOT/tests/cli/faulty.lua $1 $PWD"; }
none_left() { ! pgrep -f "faulty.lua .* $PWD" >/dev/null && ! pgrep -f '^sleep 987654$' | xargs -r pwdx 2>/dev/null | grep -qF "$PWD"; }

# forfeits FAULT CAUSE
forfeits() {
  expect 0 stolb -j 2 --json --seed 1 -r duel -c "$(engine "$1")" -c "match 3 mine greedy save=games.stolb timeout=${3:-60}"
  json 'select(.agents) | [.games, .endings.forfeit, (.agents[] | .forfeits, .share)]' '[3,3,3,0,0,1]'
  has err "$2"
  expect 0 stolb --json -c 'each games.stolb comment' -c 'list games.stolb'
  has out "$2"
  json 'select(.over) | [.reason, .winners[], .moves]' '["forfeit","b",4] ["forfeit","w",5] ["forfeit","b",4]'
  same "$(grep -cx uci heard)" 3
  none_left
}

test_a_lie_forfeits() { forfeits lies 'engine mine: illegal move a1-a1'; }
test_no_move_forfeits() { forfeits mumbles 'is not a move'; }
test_dying_forfeits() { forfeits dies 'exited with status 3, saying: Traceback ... out of cheese'; }
test_hanging_forfeits() { forfeits hangs 'no bestmove: timed out after 3 seconds' 3; }
test_endless_info_forfeits() { forfeits floods 'no bestmove: timed out' 3; }
test_an_endless_line_forfeits() { forfeits floods_a_line flooded; }
test_a_late_answer_forfeits() { forfeits is_late 'timed out' 3; }

# One of these limits is reached just as an engine starts.
test_a_lack_of_descriptors_is_no_forfeit() {
  for limit in {25..30}; do
    expect 2 prlimit --nofile="$limit" stolb -j 8 --json -r duel -c "$(engine none)" -c 'match 400 mine random'
    json 'select(.error) | .error.kind' limit
    none_left
  done
}

test_noise_and_stale_answers_do_no_harm() {
  for fault in repeats chatters stays; do
    expect 0 stolb -j 1 --json -r duel -c "$(engine $fault)" -c 'match 2 mine greedy turns=12'
    json 'select(.agents) | .agents[0].forfeits' 0
    none_left
  done
}

test_among_four_the_others_share_a_forfeit() {
  expect 0 stolb --json -c "$(engine lies)" -c 'rollout 3 agent=random r=mine'
  json 'select(.seats) | [.seats[] | .share * 3]' '[1,0,1,1]'
  expect 0 stolb --json -c "$(engine lies)" -c 'tournament 4 mine random'
  json '.ranking // empty | map([.agent, .share, .forfeits])' '[["random",1,0],["mine",0,4]]'
}

test_a_forfeit_ends_versus_and_is_an_error_elsewhere() {
  expect 0 stolb --json --seed 1 -r duel -c "$(engine lies)" -c 'versus mine' -c best -c best -c best
  json 'select(.over) | [.reason, .winners[]]' '["forfeit","w"]'
  same "$(grep -cx uci heard)" 1
  expect 2 stolb --json -r duel -c "$(engine dies)" -c 'hint mine'
  json '.error.kind // empty' io
  expect 0 stolb --json -r tavreli -c "$(engine sound)" -c 'hint mine'
  json '.moves // empty | map(.move)' '["a1-a2"]'
}

test_a_failed_greeting_is_an_error() {
  for command in no-such-program true 'sleep 987654'; do
    expect 2 stolb --json -r duel -c "engine mine $command" -c 'match 2 mine greedy timeout=0.3 save=games.stolb'
    json '.error.kind // empty' io
    [[ ! -e games.stolb ]]
  done
  none_left
}

test_what_an_engine_hears() {
  expect 0 stolb -j 1 --seed 1 -r tavreli -c "$(engine sound)" -c 'match 2 mine,depth=3,nodes=9,time=0.25 mine turns=2 random=0'
  same "$(cut -d ' ' -f 1 heard | uniq | xargs)" \
    'uci setoption isready ucinewgame isready position go isready position go ucinewgame isready position go isready position go quit'
  same "$(grep ^go heard | paste -sd ,)" 'go depth 3 nodes 9 movetime 250,go depth 4,go depth 4,go depth 3 nodes 9 movetime 250'
  has heard "position fen $(stolb -r tavreli -c position) moves a1-a2"
  rm heard
  expect 0 stolb -j 3 -r duel,dice=2,play=all -c "$(engine sound)" -c 'rollout 20 agent=mine turns=4'
  (($(grep -cx uci heard) <= 3))
  same "$(grep -c '^position.* \(moves\|-\) ' heard)" 0
}

test_no_engine_outlives_ctrl_c_or_a_kill() {
  for signal in INT KILL; do
    env --default-signal=INT stolb -j 2 -r duel -c "$(engine hangs)" -c 'match 4 mine greedy' >out 2>err &
    eventually pgrep -f '^sleep 987654$' >/dev/null
    kill -$signal $!
    wait $! || true
    eventually none_left
  done
}

# strace stands in for a system without /proc. One descendant leaves the engine's process group.
test_a_timeout_and_the_clean_up_need_no_proc() {
  ! sanitized || return 0
  echo 'sleep 987654 & setsid sleep 987654 & sleep 987654' >deaf
  expect 2 timeout -s KILL 120 strace -fqq -o /dev/null -P /proc -P /proc/self/fd -e inject=openat:error=ENOENT \
    stolb -c 'engine mine sh deaf' -c 'hint mine timeout=1'
  has err 'timed out after 1 second'
  none_left
}

test_suite_and_compare_speak_the_protocol() {
  expect 0 stolb --seed 1 -c 'engine self stolb --engine' -c 'engine example stolb engine.lua' -c 'compare 2 engine=self positions=20' \
    -c 'rules tavreli' -c 'generate counts.epd positions=9 depth=2' -c 'rules duel' -c 'generate duel.epd positions=9 depth=2' \
    -e 'io.open("counts.epd", "a"):write(io.open("duel.epd"):read("a")):close()' -c 'suite counts.epd engine=self' -c 'suite counts.epd engine=example'
  has out 'agrees on 21 positions'
  same "$(grep -c '18 passed, 0 failed' out)" 2
  echo 'stolb --engine | sed -u "/^Nb1-a3/d"' >lacking
  expect 1 stolb --json -c 'engine lacking sh lacking' -c 'compare 1 engine=lacking'
  json '.missing // empty' '["Nb1-a3"]'
  expect 1 sh -c "$(jq -r '.shrunk.command // empty' out)"
  has out "fault of kind 'moves'"
}

test_each_agents_options_reach_its_own_process() {
  expect 0 stolb -j 1 --json -r duel -c "$(engine sound)" \
    -c 'match 2 "mine,option.Skill Level=A, b,depth=1,option.Clear=" mine,option.Skill=2 turns=2 log=said'
  json '.agents[]?.agent' 'mine,depth=1,option.Skill Level=A, b,option.Clear= mine,option.Skill=2'
  same "$(grep -v Rules said | grep -o 'mine#. > setoption.*' | paste -sd '|')" \
    'mine#1 > setoption name Skill Level value A, b|mine#1 > setoption name Clear|mine#2 > setoption name Skill value 2'
  expect 0 stolb -c 'engine self stolb --engine' -c 'best self,option.hash=1,option.Hsh=1'
  same "$(grep -o 'no option.*' err)" "no option 'Hsh'"
  for bad in 'search,option.A=1' search,notation=chess mine,option.A mine,option.=1 mine,notation=go mine,notation=chess; do
    expect 2 stolb --json -c "$(engine sound)" -c "best $bad"
    json '.error.kind // empty' usage
  done
}

test_the_log_has_every_line_and_drops_nothing() {
  echo earlier >said
  expect 0 stolb -j 1 -r duel -c "$(engine sound)" -c 'match 2 mine greedy turns=4 log=said' -c 'versus mine log=played' -c best -c 'versus off' -c 'hint mine'
  same "$(head -n 1 said)" earlier
  same "$(tail -n +2 said | grep -Evc '^[0-9-]{10}T[0-9:]{8}\.[0-9]{6}Z mine#1 [<>] ')" 0
  same "$(cat said played | sed -n 's/^[^ ]* [^ ]* > //p')" "$(awk '1; /^quit/ && ++quits == 2 { exit }' heard)"
  same "$(grep -c '< bestmove' said) $(grep -c '< bestmove' played)" '4 1'
  expect 2 stolb -c "$(engine sound)" -c 'best mine log=games.stolb'
  expect 2 stolb --json -r duel -c "$(engine sound)" -c 'match 2 mine greedy log=/dev/full'
  has err 'cannot write the log'
}

test_an_engine_is_told_all_the_clocks() {
  expect 0 stolb -j 1 -c "$(engine sound)" -c 'match 1 mine random random random turns=5 tc=1000+2000 save=games.stolb'
  same "$(grep ^go heard | sed -E 's/(time (99|100|299|300))[0-9]{4}/\1/g; s/time 99/time 100/g; s/time 299/time 300/g' | paste -sd ,)" \
    "$(for time in 100 300; do for colour in w r b g; do echo "${colour}time $time ${colour}inc 2000000"; done | xargs echo go; done | paste -sd ,)"
  has games.stolb '[TimeControl "1000+2000"]'
}

test_an_engine_that_outstays_its_clock_loses_on_time() {
  expect 0 stolb -j 2 --json -r duel -c "$(engine hangs)" -c 'match 2 mine random tc=3 timeout=600 save=games.stolb' -c 'list games.stolb'
  json 'select(.agents) | [.endings.time, .endings.forfeit, (.agents[] | .time_losses, .forfeits, .share)]' '[2,null,2,0,0,0,0,1]'
  json 'select(.over) | [.reason, .winners[]]' '["time","b"] ["time","w"]'
  expect 0 stolb --json -r duel -c "$(engine hangs)" -c 'versus w=mine b=random tc=3'
  json 'select(.over) | [.reason, .winners[]]' '["time","b"]'
  none_left
}

# Every search overruns such a clock, so each game is lost by whoever moves first.
test_losses_on_time_are_counted_in_shards_too() {
  local match='match 8 search search search search tc=0.000001'
  expect 0 stolb --json --seed 1 -c "$match"
  json '[.endings.time, .shared, .seats.w.share, [.agents[].time_losses]]' '[8,8,0,[2,2,2,2]]'
  stolb --json --seed 1 -c "$match shard=1/2" -c "$match shard=2/2" >shards.jsonl
  expect 0 stolb -c 'merge shards.jsonl'
  has out '2 lost on time by search'
  has out 'endings: time 8'
  stolb --json --seed 1 -c "$match shard=1/2" -c "${match}1 shard=2/2" >shards.jsonl
  expect 2 stolb -c 'merge shards.jsonl'
}

# A helgi checks as a knight in the second position, and in the third must take as one.
test_a_chess_engine_is_told_which_moves_a_helgi_leaves() {
  local chess=(-r 'tavreli,split=off,stack=off' -c 'engine self stolb --engine')
  expect 0 stolb "${chess[@]}" -p '4k2(rB)/8/8/8/8/8/7H/4K3 b k' -c 'best self,notation=chess log=said'
  has said '> position fen 4k2B/8/8/8/8/8/7Q/4K3 b - - 0 1'
  expect 0 stolb "${chess[@]}" -p '4k3/2H5/8/8/8/8/p7/4K3 b' -c 'best self,notation=chess log=said'
  same "$(grep -o '> go.*' said | tail -n 1)" '> go depth 4 searchmoves e8f8'
  expect 0 stolb --json "${chess[@]}" -p 'k7/8/8/8/8/8/5nPP/3H2RK w' -c 'best self,notation=chess log=said'
  json '.played[]?.move' d1-f2
  expect 0 stolb --json "${chess[@]}" -p '7k/P7/8/8/8/8/8/K7 w' -c 'best self,notation=chess,depth=3 log=said'
  has said '< bestmove a7a8r'
}

test_the_games_before_an_agents_error_are_saved() {
  expect 2 stolb -r duel -e 'local games = 0
    stolb.agent("bad", function(p) games = games + (p.turns < 2 and 1 or 0) return games < 3 and p:moves()[1] or "a1-a1" end)' \
    -c 'match 9 bad greedy save=games.stolb'
  expect 0 stolb --json -c 'list games.stolb'
  json .entry '1 2'
}

run_tests
