#!/usr/bin/env bash
# shellcheck source=tests/cli/check.sh
. "$ROOT/tests/cli/check.sh"

test_a_parallel_job_killed_midway_resumes() {
  local job='rollout 48 agent=slow turns=1'
  echo 'stolb.agent("slow", function(p, rng) os.execute("sleep 0.05") return p:choose("random", rng) end)' >slow.lua
  setsid stolb-parallel -r duel -p '2b/3/w2' --init slow.lua --shards 12 -j 2 job "$job" >/dev/null 2>&1 &
  eventually test -s job/shards/3.out
  pkill -KILL -s $!
  wait $! || true
  (($(wc -l <job/log) < 13))
  expect 2 stolb-parallel job 'perft 2'
  has err 'another job'
  # As if the kill had fallen between the log's line and the result.
  : >job/shards/1.out
  expect 0 stolb-parallel --json job
  json "$UNTIMED" "$(stolb --json -r duel -p '2b/3/w2' --init slow.lua --seed "$(<job/job/seed)" -c "$job" | jq -c "$UNTIMED")"
  expect 2 stolb-parallel -n 2 failing 'perft 101'
  has err 'past the limit'
}

# Every name under the folder, with its kind, its link and its bytes.
snapshot() { (cd "$1" && find . -printf '%p %y %l\n' | sort && find . -type f -exec cksum {} + | sort); }

refuses_to_touch() {
  local before
  before=$(snapshot box)
  expect 2 stolb-parallel -r duel -n 2 box/work "${@:2}"
  has err "box/work/$1 is in the way"
  same "$(snapshot box)" "$before"
}

test_the_users_files_under_its_names_are_refused() {
  local name make
  while read -r name make; do
    rm -rf box && mkdir -p box/work box/elsewhere
    (cd box/work && eval "$make")
    refuses_to_touch "$name" 'perft 2'
  done <<'END'
job           mkdir job && echo mine >job/notes
job           mkdir job && echo mine >job/command
job           mkdir job
job           echo mine >job
job           ln -s ../elsewhere job
log           echo mine >log
log           touch log
log           mkdir log
log           ln -s ../missing log
log           parallel --plain --joblog log true ::: 1
shards        echo mine >shards
shards        ln -s ../elsewhere shards
shards/1.out  mkdir shards && echo mine >shards/1.out
END
}

test_the_users_other_files_stay() {
  local own=(job.new/command log.new shards/notes.out) path
  mkdir job.new shards
  for path in "${own[@]}"; do echo mine >"$path"; done
  expect 2 stolb-parallel -n 2 . 'perft 101'
  for _ in started resumed; do
    expect 0 stolb-parallel -r duel -n 2 . 'perft 2'
    prints 17488
  done
  for path in "${own[@]}"; do same "$(<"$path")" mine; done
  same "$(echo *)" 'err job job.new log log.new out shards'
}

test_what_the_user_put_among_its_files_stays() {
  local name make
  expect 2 stolb-parallel -r duel -n 2 failed 'perft 101'
  while read -r name make; do
    rm -rf box && mkdir box && cp -r failed box/work && echo mine >box/mine
    (cd box/work && eval "$make")
    refuses_to_touch "$name" 'perft 2'
  done <<'END'
job/.notes        echo mine >job/.notes
log               echo mine >>log
log               printf mine >log
log               ln -sf ../mine log
shards/1.out.err  ln -sf ../../mine shards/1.out.err
shards/3.out      echo mine >shards/3.out
END
}

test_a_failed_job_gives_way_only_to_a_sound_one() {
  expect 2 stolb-parallel -n 3 job 'perft 101'
  expect 2 stolb-parallel -r nonsense job 'perft 2'
  same "$(<job/job/command)" 'perft 101'
  expect 0 stolb-parallel -r duel -n 2 job 'perft 2'
  prints 17488
  same "$(cd job/shards && echo ./*.out)" './1.out ./2.out'
}

test_a_folder_in_use_is_left_alone() {
  expect 2 stolb-parallel -n 1 job 'perft 101'
  expect 2 flock job/job stolb-parallel job 'perft 2'
  has err 'in use'
  same "$(<job/job/command)" 'perft 101'
}

# Each shard notes its process, and is slow until there is a file `go`.
start_waiting_job() {
  rm -rf job started
  # shellcheck disable=SC2016
  echo 'stolb.agent("slow", function(p) os.execute("echo $PPID >>started; [ -e go ] || sleep 0.1") return p:moves()[1] end)' >slow.lua
  env --default-signal=INT stolb-parallel -r duel --init slow.lua -n 2 -j 1 job 'rollout 600 agent=slow turns=1' >/dev/null 2>&1 &
  eventually test -s started
}

is_unlocked() { flock --nonblock job/job true; }

test_a_signal_ends_the_shards_too() {
  local signal status
  for signal in TERM HUP INT; do
    start_waiting_job
    kill -$signal $!
    status=0 && wait $! || status=$?
    same "$status" $((128 + $(kill -l $signal)))
    eventually is_unlocked
    [[ $(ps -o stat= -p "$(head -n 1 started)") != [RSD]* && ! -e job/shards/2.out ]]
  done
}

test_the_lock_lasts_while_shards_run() {
  start_waiting_job
  kill -KILL $!
  wait $! || true
  expect 2 stolb-parallel job
  touch go
  has err 'in use'
  eventually is_unlocked
  expect 0 stolb-parallel --json job
  json .games 600
}

test_engines_and_openings_are_found_where_the_user_is() {
  cp "$ROOT/scripts/engine.lua" own.lua
  echo 'engine mine stolb --seed 1 ./own.lua' >engines
  echo 'bb1/3/1ww' >openings.epd
  expect 0 stolb-parallel --json --init engines -n 3 job 'tournament 8 mine greedy random openings=openings.epd'
  json '[.games, (.ranking[] | .forfeits), (.table | length)]' '[24,0,0,0,3]'
  expect 2 stolb-parallel other 'match 8 greedy random sprt=0:5'
  has err 'cannot be sharded'
}

# A stand-in for ssh, which runs the command here.
# Like sshd, it sets SHELL, which GNU Parallel runs on the far side.
write_ssh() {
  printf '%s\n' '#!/bin/sh' "echo \"\$1\" >>'$PWD/hosts'" 'shift 2' 'SHELL=/bin/sh exec sh -c "$*"' >mock-ssh
  chmod +x mock-ssh
}

test_relative_names_hold_on_every_machine_and_from_any_directory() {
  local job='match 8 greedy random openings=o.epd' login whole
  echo 'bb1/3/1ww' >o.epd
  whole=$(stolb --seed 1 -c "$job")
  write_ssh
  mkdir elsewhere
  for login in : "1/$PWD/mock-ssh far"; do
    rm -rf job
    expect 0 stolb-parallel --seed 1 -S "$login" -n 2 job "$job"
    prints "$whole"
  done
  : >job/shards/1.out
  expect 0 env -C elsewhere stolb-parallel ../job
  prints "$whole"
}

test_the_saved_games_are_those_of_an_unbroken_run() {
  local rules job
  write_ssh
  while read -r rules job; do
    rm -rf job ./*.stolb
    stolb --seed 1 -r "$rules" -c "$job turns=8 save=whole.stolb" >whole
    expect 0 stolb-parallel --seed 1 -r "$rules" -S "2/$PWD/mock-ssh far" -n 4 job "$job SAVE=\"my games.stolb\" turns=8 resume=on"
    prints "$(<whole)"
    cmp whole.stolb 'my games.stolb'
  done <<'END'
kremlin match 43 greedy random greedy random
tavreli tournament 11 greedy random greedy
duel    rollout 3 moves=Qa2-a5,Nb1-c3 luck=off
END
  expect 0 stolb-parallel job
  same "$(echo my*)" 'my games.stolb'
  echo mine >'my games.stolb'
  mkdir elsewhere
  expect 0 env -C elsewhere stolb-parallel ../job
  cmp whole.stolb 'my games.stolb'
  same "$(<'my games.stolb~')" mine
  expect 2 stolb-parallel other 'rollout 2 save=games.epd'
  has err 'writes a .stolb file'
}

test_the_users_text_stays_text() {
  # shellcheck disable=SC2016
  local odd='{} {#} {1} {.} {%} {= $_=7 =} @@ ::: $HOME `x` \ '\''Я' agent
  mkdir "$odd"
  ln -s "$STOLB_BUILD/stolb" "$odd/remote"
  printf '%s\n' '#!/bin/sh' 'exec stolb "$@"' >"$odd/stolb"
  chmod +x "$odd/stolb"
  echo 'stolb.preset("mine", "duel")' >"$odd/init.lua"
  STOLB=$odd/stolb expect 0 stolb-parallel -r mine --init "$odd/init.lua" -n 2 "$odd/here" 'perft 2'
  prints 17488
  write_ssh
  expect 0 stolb-parallel -S "1/$PWD/mock-ssh far" --remote "$PWD/$odd/remote" -r mine --init "$odd/init.lua" -n 2 "$odd/there" 'perft 2'
  prints 17488
  same "$(sort -u hosts)" far
  for agent in '{}' '{#}' '{=7*6=}'; do
    expect 2 stolb-parallel -n 1 job "rollout 2 agent=$agent"
    has err "$(stolb -c "rollout 2 agent=$agent" 2>&1)"
  done
}

test_the_users_settings_have_no_effect() {
  mkdir -p home/.parallel decoy/job/shards
  echo --dry-run | tee home/.parallel/config >home/.parallelrc
  expect 0 env HOME="$PWD/home" CDPATH="$PWD/decoy" PARALLEL=--nonsense PARALLEL_CSH=--tag PARALLEL_ENV='exit 1;' \
    PARALLEL_SHELL=/bin/false stolb-parallel -r duel -n 2 job 'perft 2'
  prints 17488
  same "$(find decoy -type f)" ''
}

run_tests
