#!/usr/bin/env bash
# Nets, as separate runs of the program see them.
# shellcheck source=tests/cli/check.sh
. "$ROOT/tests/cli/check.sh"

test_a_seed_gives_the_same_games_and_nets_on_every_kernel() {
  for kernel in portable avx2 avx512; do
    export STOLB_KERNEL=$kernel
    stolb --version >/dev/null 2>&1 || continue
    for rules in kremlin duel tavreli; do
      expect 0 stolb -j $((${#kernel} - 3)) --seed 3 -r $rules -c "rollout 2 agent=search,depth=2 turns=12 save=$kernel.stolb replace=on"
      cat $kernel.stolb >>$kernel.games
    done
    expect 0 stolb -j $((${#kernel} - 3)) --seed 3 -r start=bb1/3/1ww -c "train $kernel.net games=100"
    cmp portable.games $kernel.games
    cmp portable.net $kernel.net
  done
}

test_a_review_is_the_same_on_any_number_of_threads() {
  stolb --seed 3 -r tavreli -c 'rollout 1 agent=search,depth=1 turns=20 save=game.stolb' >/dev/null
  for threads in 1 3; do expect 0 stolb -j $threads -c 'load game.stolb' -c 'review nodes=3000' -c "save $threads.stolb"; done
  cmp 1.stolb 3.stolb
  has out '10...  '
  same "$(grep -c luck out)" 0
}

test_ctrl_c_keeps_the_moves_that_a_review_has_done() {
  printf '%s\n' "stolb.evaluation('noted', function(p)" "  if p.turns < 8 then io.stderr:write('early\\n') for _ = 1, 1e6 do end end" \
    "  return p:evaluate('classic') end)" >noted.lua
  stolb --seed 3 -r duel -c 'rollout 1 agent=random turns=10 save=game.stolb' >/dev/null
  env --default-signal=INT stolb --json -f noted.lua -c 'load game.stolb' -c 'review depth=1,eval=noted' >out 2>err &
  eventually grep -q early err
  kill -INT $!
  wait $! || true
  json 'select(.players) | [.interrupted, .moves[-1].turn, .moves[0].turn > 1]' '[true,10,true]'
}

test_ctrl_c_keeps_what_was_learned() {
  env --default-signal=INT stolb --json -r start=bb1/3/1ww -c 'train small.net time=1000' >out 2>err &
  eventually grep -q 'games: .*% against classic' err
  kill -INT $!
  wait $! && status=0 || status=$?
  same "$status" 130
  json '[.error.kind, .file, .games > 0]' '["interrupted","small.net",true]'
  games=$(jq .games out)
  expect 0 stolb --json -r start=bb1/3/1ww -c 'train small.net games=1'
  json .total $((games + 1))
}

test_shards_add_up_to_the_whole_unless_their_nets_differ() {
  run() { stolb --json --seed 1 -r duel -c "$1"; }
  run 'train own.net games=1' >/dev/null
  for job in 'luck=off' 'moves=Qa2-a5,Nb1-c3' 'moves=Qa2-a5,Nb1-c3 luck=off' 'w=depth=1,net=own.net'; do
    for i in 1 2 3; do run "rollout 10 turns=20 $job shard=$i/3"; done >shards
    same "$(run 'merge shards' | jq -c "$UNTIMED")" "$(run "rollout 10 turns=20 $job" | jq -c "$UNTIMED")"
  done
  run 'train own.net games=1' >/dev/null
  { head -n 2 shards && run "rollout 10 turns=20 $job shard=3/3"; } >mixed
  expect 2 stolb -c 'merge mixed'
  has err 'they differ in the weights'
}

test_a_tavreli_net_is_the_same_on_any_number_of_threads() {
  for threads in 1 3; do expect 0 stolb -j $threads --seed 3 -r tavreli,limit=40 -c "train $threads.net games=6 nodes=50"; done
  cmp 1.net 3.net
  expect 2 stolb -r duel -c 'train duel.net nodes=50'
  has err 'nodes= is for games without dice'
}

test_training_does_not_take_players_from_a_net() {
  expect 0 stolb -r start=r1b/3/w2 -c 'train three.net games=1'
  cp three.net before
  expect 2 stolb -r start=2b/3/w2 -c 'train three.net games=1'
  has err 'the net is for 3 players, and this start has 2'
  cmp three.net before
}

run_tests
