#!/usr/bin/env bash
# What stolb inherits: descriptors, signals, and an interpreter that is not its own.
# shellcheck source=tests/cli/check.sh
. "$ROOT/tests/cli/check.sh"

test_no_file_takes_a_closed_descriptor() {
  local open='file = io.open("mine", "w+")' status=0
  stolb -e "$open" -c 'perft 1' >&- 2>err || status=$?
  same "$status $(<mine)" '2 '
  has err 'standard output: cannot write'
  stolb -e "$open" -c nonsense 2>&- || status=$?
  same "$status $(<mine)" '2 '
  echo 'perft 1' >commands
  expect 2 stolb -e 'file = io.open("commands")' -f - <&-
  prints ''
  has err '<stdin>'
  stolb -e "$open" -e 'file:write("kept")' <&- >&- 2>&-
  same "$(<mine)" kept
}

# signal_batch SETTING SIGNAL: leaves the status of a batch that waits for a file, in `status`.
signal_batch() {
  rm -f out go
  env "$1" stolb -c 'perft 0' -e 'repeat until io.open("go")' -c 'perft 1' >out &
  eventually test -s out
  kill "-$2" $!
  touch go
  wait $! && status=0 || status=$?
}

test_ignored_signals_stay_ignored() {
  for signal in INT TERM HUP; do
    signal_batch --ignore-signal="$signal" "$signal"
    same "$signal $status $(tail -1 out)" "$signal 0 222"
  done
}

test_a_batch_dies_by_sigterm_and_sighup() {
  signal_batch --default-signal TERM
  same "$status" 143
  signal_batch --default-signal HUP
  same "$status" 129
}

test_a_large_seed_is_digits() {
  local show='print(type(stolb.seed), stolb.seed)'
  expect 0 stolb --seed 9223372036854775807 -e "$show"
  prints $'number\t9223372036854775807'
  expect 0 stolb --seed 9223372036854775808 -e "$show"
  prints $'string\t9223372036854775808'
  expect 0 stolb --seed 18446744073709551615 -e 'print(stolb.rng(stolb.seed):random(0) == stolb.rng(-1):random(0))'
  prints true
  expect 2 stolb -e 'stolb.rng("18446744073709551616")'
  has err 'the seed must be'
}

test_coroutine_errors_are_as_in_stock_lua() {
  cat >errors.lua <<'LUA'
local function try(body) print(select(2, pcall(body))) end
try(function() coroutine.wrap(function() error("inside") end)() end)
try(function() coroutine.wrap(function() error("bare", 0) end)() end)
try(function() coroutine.wrap(function() error(42) end)() end)
try(function() local done = coroutine.wrap(os.time) done() done() end)
try(function() coroutine.close(coroutine.running()) end)
LUA
  expect 0 stolb errors.lua
  prints "$(lua5.4 errors.lua)"
  has out 'errors.lua:2: errors.lua:2: inside'
}

# The stock Lua cannot load a module that was built with sanitizers.
if ! sanitized; then
  export LUA_CPATH="$STOLB_BUILD/?.so"

  test_ctrl_c_reaches_the_module() {
    for call in 'long()' 'coroutine.wrap(long)()' 'while true do pcall(long) end'; do
      rm -f out
      env --default-signal=INT lua5.4 -l stolb -e 'function long() print() io.flush() stolb.position():perft(9) end' \
        -e "$call" >out 2>err &
      eventually test -s out
      sleep 0.3
      kill -INT $!
      wait $! && status=0 || status=$?
      same "$status" 1
      has err interrupted
    done
  }

  test_a_debug_hook_does_not_stop_the_module() {
    expect 0 lua5.4 -l stolb -e 'debug.sethook(os.clock, "crl", 1) print(stolb.position():perft(4), debug.gethook() == os.clock)'
    prints $'1872313436\ttrue'
  }
fi

test_the_module_works_in_stock_lua() {
  sanitized && return
  export LUA_CPATH="$STOLB_BUILD/?.so"
  expect 0 lua5.4 -l stolb "$ROOT/tests/lua/test_binding.lua"
  lacks out 'not ok'
  has out 'ok - no function crashes'
  expect 0 lua5.4 "$ROOT/scripts/perftree.lua" 2 2/wb
  same "$(tail -1 out)" 88
  ldd "$STOLB_BUILD/stolb.so" >libraries
  lacks libraries readline
  lacks libraries liblua
}

run_tests
