# shellcheck shell=bash
# Sourced by the command-line tests. Every function whose name starts with test_ is one.

# shellcheck disable=SC2034
DATA=$ROOT/tests/data

# expect STATUS COMMAND...: leaves what it printed in the files out and err.
expect() {
  local wanted=$1 status=0
  shift
  "$@" >out 2>err || status=$?
  [[ $status == "$wanted" ]] || complain "status $status, not $wanted: $*" "$(head -c 2000 out err)"
}

complain() {
  printf '%s\n' "$@"
  exit 1
}

same() { [[ $1 == "$2" ]] || complain "got      $1" "expected $2"; }
has() { grep -qF -- "$2" "$1" || complain "$1 lacks '$2':" "$(head -c 2000 "$1")"; }
lacks() { ! grep -qF -- "$2" "$1" || complain "$1 has '$2':" "$(head -c 2000 "$1")"; }
prints() { same "$(<out)" "$1"; }
json() { same "$(jq -rc "$1" out | paste -sd ' ')" "$2"; }
# A filter for jq that leaves what a seed fixes.
# shellcheck disable=SC2034
UNTIMED='del(.. | .seconds?)'
sanitized() { [[ $STOLB_BUILD == */asan ]]; }

# Waits for a condition, for up to a minute.
eventually() {
  for _ in {1..1200}; do
    "$@" && return
    sleep 0.05
  done
  complain "never true: $*"
}

run_tests() {
  local name status
  for name in $(compgen -A function test_); do
    mkdir "$name"
    (
      set -e
      cd "$name"
      "$name"
    ) >"$name.log" 2>&1
    status=$?
    if ((status == 0)); then echo "ok - $name"; else echo "not ok - $name" && sed 's/^/  /' "$name.log"; fi
  done
}
