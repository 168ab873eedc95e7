#!/usr/bin/env bash
# shellcheck source=tests/cli/check.sh
. "$ROOT/tests/cli/check.sh"

test_rules_and_position_come_first_and_the_rest_in_order() {
  echo 'perft 1' >commands
  echo 'print(arg[0], arg[1], ...)' >script.lua
  expect 0 stolb -c position -e 'print(stolb.current():rules())' -f commands -p 2/wb -r duel script.lua --json
  prints $'2/wb w - 0\nduel\n11\nscript.lua\t--json\t--json'
  expect 2 stolb -r duel -c undo
  expect 0 stolb -c $'perft 0\nperft 1' -c quit -c 'perft 2'
  prints $'1\n222'
}

test_standard_input_is_a_batch() {
  printf '# note\nrules duel\r\n\nRa2-a5 # takes\nroll Q\nposition' | expect 0 stolb
  prints 'bbbbbb/(bw)bbbbb/6/6/1wwwww/wwwwww b Q 1'
  printf 'perft 1\nNb1-b3\nperft 0\n' | expect 2 stolb
  prints 222
  has err '<stdin>:2: illegal move Nb1-b3: a knight on b1 reaches a3, c3, d2'
}

test_another_program_can_drive_it_through_a_pipe() {
  coproc stolb --json
  for depth in 0 1; do
    echo "perft $depth" >&"${COPROC[1]}"
    read -rt 60 line <&"${COPROC[0]}"
    same "$(jq .depth <<<"$line")" $depth
  done
  echo quit >&"${COPROC[1]}"
}

test_exit_statuses() {
  echo '2/wb ;id mine ;D1 12' >wrong.epd
  expect 1 stolb -c 'suite wrong.epd' -c 'perft 1'
  prints $'wrong.epd:1: mine: depth 1: expected 12, counted 11\n  stolb -r \'kremlin\' -p \'2/wb w - 0\' -c \'divide 1\'\n0 passed, 1 failed'
  expect 1 stolb -k -c 'suite wrong.epd' -c 'perft 1'
  has out 222
  expect 2 stolb -k -c nonsense -c 'suite wrong.epd' -c 'perft 1'
  has out 222
  expect 2 stolb -k -c nonsense -e 'os.exit(0)'
  expect 7 stolb -e 'os.exit(7)'
  for option in --jsn -x -j0 --seed=x --color=red --json=1 -c missing.lua; do expect 2 stolb "$option"; done
  STOLB_KERNEL=mmx expect 2 stolb --version
  has err "unknown kernel 'mmx'"
}

test_bad_input_has_its_kind_and_leaves_the_game() {
  expect 2 stolb -k --json -r duel -c 'position 3/wb' -c 'rules dices=2' -c Nb1-b3 -c Nc4 -c 'perft -1' -c 'perft 101' \
    -c 'load none' -c 'lua error{}' -c undo -c 'put g1 w' -c position
  json '.error.kind // .position' 'malformed usage illegal ambiguous usage limit io lua illegal illegal bbbbbb/bbbbbb/6/6/wwwwww/wwwwww w - 0'
}

test_json_is_one_object_for_each_command() {
  printf 'perft 1\nnew\n' >commands
  expect 0 stolb --json -p 'w*b/***' -e '' -c 'perft 20' -c 'perft 21' -c 'go perft 1' -c 'lua print(1) io.write(2)' -c 'lua 1 + 1, "#"' \
    -c 'source commands' -c quit
  json '.nodes // .output // .values // "changed"' '3656158440062976 21936950640377856 6 1 2 [2,"#"] 6 changed'
  same "$(wc -l <out)" 7
  same "$(jq -r '.nodes | type' out | head -2 | paste -sd ' ')" 'number string'
}

test_divide_and_moves_as_text() {
  expect 0 stolb -r die=NP -p 2/wb -c 'divide 2' -c moves -c 'divide 0'
  prints $'N:pass: 2\nPa1-a2: 2\n\nNodes searched: 4\nN:pass\nPa1-a2\n\nNodes searched: 1'
}

test_a_seed_fixes_everything_and_a_drawn_one_is_reported() {
  local job=(-c roll -e 'print(math.random(1 << 40), stolb.rng():random(1 << 40))' -c 'rollout 20')
  expect 0 stolb --json "${job[@]}"
  seed=$(head -1 out | jq .seed)
  same "$(stolb --json --seed "$seed" -j 3 "${job[@]}" | jq -c "$UNTIMED")" "$(jq -c "$UNTIMED" out)"
}

test_lua_draws_from_the_seed_of_its_entry_or_game() {
  printf '2b/3/w2\n%.0s' 1 2 3 >three.epd
  local draw='lua math.random(1 << 40), stolb.rng():random(1 << 40)'
  expect 0 stolb --json --seed 1 -c "each three.epd $draw" -c "each three.epd from=3 $draw" -c 'lua stolb.seed'
  same "$(uniq -c out | cut -c 7 | paste -sd ' ')" '1 1 2 1'
  same "$(tail -1 out | jq -c .values)" '[1]'
  echo 'stolb.agent("any", function(p) print("thinking") return p:moves()[math.random(#p:moves())] end)' >any.lua
  expect 0 stolb --json --seed 1 --init any.lua -p 2b/3/w2 --command='rollout 6 agent=any'{' shard='{1,2,3}/3,}
  same "$(head -3 out | stolb --json -c 'merge -' | jq -c .turns)" "$(tail -1 out | jq -c .turns)"
}

test_colour_only_when_asked_or_on_a_terminal() {
  expect 0 stolb -c show
  lacks out $'\e'
  NO_COLOR=1 expect 0 stolb --color always -c show
  has out $'\e[1;31mR'
}

test_the_tallest_tower_fits_80_columns() {
  tower=$(printf 'wrbg%.0s' {1..15})
  expect 0 stolb -r citadel -p "($tower)7/8/8/8/8/8/8/(wbr)6w g N 999999999" -c show
  has out "a8 ($tower)"
  (($(wc -L <out) <= 80))
}

test_a_full_disk_is_status_2() {
  for job in '-c|perft 1' '-e|print(1)' '-e|io.write(1)' '-e|io.write(1) os.exit(0)' '-e|while true do print(1) end' '--version|-k'; do
    stolb "${job%|*}" "${job#*|}" >/dev/full 2>err && status=0 || status=$?
    same "$status $job" "2 $job"
    has err 'standard output'
  done
}

test_a_closed_pipe_ends_quietly() {
  (trap '' PIPE && stolb -r dice=3 -c moves -c moves 2>err | head -1 >out)
  same "$(<err)" ''
  prints BBB:Bb1-a2
}

test_ctrl_c_stops_a_batch() {
  for job in 'perft 12' 'lua while true do pcall(coroutine.wrap(function() while true do end end)) end' 'rollout 1000000000' 'hint depth=30'; do
    rm -f out
    env --default-signal=INT stolb -k -c 'perft 0' -c "$job" -c 'perft 1' >out 2>err &
    eventually test -s out
    sleep 0.3
    kill -INT $!
    wait $! && status=0 || status=$?
    same "$status $job" "130 $job"
    grep -qx 222 out && complain "the batch went on after $job"
  done
  has out '(interrupted)'
}

test_a_failed_save_leaves_the_old_file() {
  stolb -c 'save game.stolb'
  cp game.stolb before
  for append in off on; do
    (ulimit -f 1 && expect 2 stolb -c "comment $(printf 'long %.0s' {1..900})" -c "save game.stolb append=$append")
    has err 'game.stolb: cannot write'
    cmp before game.stolb
  done
  same "$(ls -A)" $'before\nerr\ngame.stolb\nout'
}

test_saving_keeps_links_and_modes() {
  touch real.epd && chmod 640 real.epd && ln -s real.epd link.epd
  expect 0 stolb -c 'save link.epd'
  [[ -L link.epd && -s real.epd && $(stat -c %a real.epd) == 640 ]]
}

test_limits_are_refused_at_once_under_a_memory_cap() {
  sanitized || ulimit -v 100000
  echo 'source self' >self
  expect 2 stolb --json -k -f self
  json .error.kind limit
  echo 'stolb.run("source self.lua")' >self.lua
  expect 2 stolb --json self.lua
  json .error.kind limit
  yes | tr -d '\n' | expect 2 stolb --json
  json .error.kind limit
  (echo 'Nb1-c3 {' && yes) | expect 2 stolb --json -c 'load -'
  json .error.kind limit
  (echo 'Nb1-c3' && yes '(Nb1-a3' | head -1000000) | expect 2 stolb --json -c 'load -'
  json .error.kind limit
  expect 2 stolb --json -k -p 'w*b/***' -c 'perft 50 hash=16' -c 'rules limit=1000000001' -c 'position 2/wb w - 99999999999999999999999999999999999999999' -c 'odds 101'
  json .error.kind 'limit limit limit limit'
}

test_source_nests_50_deep() {
  for i in {1..50}; do echo "source $((i + 1))" >"$i"; done
  echo 'perft 0' >./51
  expect 0 stolb -c 'source 2'
  expect 2 stolb -c 'source 1'
  has err 'nested more than 50'
}

test_each_as_table_json_and_csv_with_error_rows() {
  printf '2/1(bw) ;id =cmd|"x"\e[2J\n2/wx\n2/wb ;id b, c\n' >some.epd
  expect 2 stolb --json -c 'each some.epd hint greedy'
  json .error.kind illegal
  expect 2 stolb -k --json -c 'each some.epd csv=rows.csv odds 1 side=w'
  json '[.entry, .probability, .error.kind]' '[1,1,null] [2,null,"malformed"] [3,0.5,null]'
  same "$(cut -d, -f1-6 rows.csv | head -2)" $'entry,id,side,depth,probability,fraction\n1,"\'=cmd|""x""\\u001b[2J",w,1,1.0,1'
  has rows.csv "some.epd:2: position '2/wx'"
  expect 2 stolb -k -c 'each some.epd perft 1'
  lacks out $'\e'
  same "$(tail -1 out | cut -c1-36)" '3      b, c                1      11'
  expect 0 stolb -c 'each some.epd from=3 csv=- status'
  has out '3,"b, c",kremlin'
}

test_the_init_file_runs_only_when_named() {
  mkdir -p ~/.config/stolb
  echo 'stolb.preset("mine", "duel,dice=2")' >~/.config/stolb/init.lua
  expect 2 stolb -r mine -c rules
  expect 0 stolb --init ~/.config/stolb/init.lua -r mine -c rules
  prints duel,dice=2
  rm -r ~/.config
}

test_lua_files_as_people_save_them() {
  printf '#!/usr/bin/env stolb\r\nprint("\xe4\xe0")\r\nerror("x")' >old.lua
  expect 2 stolb old.lua
  has err 'old.lua:2: the line is not UTF-8; add encoding='
  expect 2 stolb --encoding cp1251 old.lua
  prints да
  has err 'old.lua:3: x'
}

test_encoding_sets_the_default_for_commands_and_data() {
  for name in cp1251 utf-16; do
    echo '2/wb ;id да' | iconv -t $name >data
    printf 'load data\ncomment нет\ncomment\nlua (select(2, stolb.positions("data")()))\n' | iconv -t $name >commands
    expect 0 stolb --encoding $name -f commands -f - -f threats.lua < <(cat commands)
    prints $'нет\nда\nнет\nда'
  done
  expect 2 stolb --encoding klingon -c new
}

test_what_a_user_defines_hides_a_built_in_only_in_what_is_typed() {
  stolb -r duel -c 'save duel.stolb' -c 'save duel.epd' --json -c 'perft 1 shard=1/1' | tail -1 >shard
  cat >mine.lua <<'END'
for _, name in ipairs { "perft", "play", "position", "go", "divide", "exit" } do
  stolb.command { name = name, run = function() return { mine = name } end }
end
stolb.preset("duel", "tavreli")
for _, name in ipairs { "greedy", "search" } do stolb.agent(name, function() error("mine") end) end
END
  expect 0 stolb --init mine.lua --json -c 'perft 1' -c exit -c 'rules duel' -c 'load duel.epd' -c 'load duel.stolb' -c 'merge shard' \
    -c Ra2-a5 -c best -c 'rollout 1'
  json '.mine // .games // .nodes // .played[0].side // .rules' 'perft exit tavreli duel duel 134 w b 1'
  expect 2 stolb --init mine.lua -c 'best greedy'
  has err mine
  printf 'setoption name Rules value duel\nposition startpos\ngo perft 1\n' | expect 0 stolb --init mine.lua --engine
  has out 'Nodes searched: 134'
}

run_tests
