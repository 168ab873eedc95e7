#!/usr/bin/env bash
# shellcheck source=tests/cli/check.sh
. "$ROOT/tests/cli/check.sh"

# Debug information and a second, plain copy of each object would double the time, and change no code.
use_packagers_flags() {
  eval "$(DEB_BUILD_MAINT_OPTIONS='optimize=+lto hardening=+all' DEB_CFLAGS_MAINT_STRIP='-g -ffat-lto-objects' \
    dpkg-buildflags --export=sh)"
  [[ $CFLAGS == *-flto* ]]
}

unpack_source_package() {
  make -s -C "$ROOT" dist BUILD="$PWD/dist"
  mkdir source
  tar -xf dist/stolb-*.tar.gz -C source --strip-components 1
}

# Installs from the folder `source`, which is then removed, and moves the prefix.
install_and_use() {
  use_packagers_flags
  make -s -C source -j"$(nproc)" install DESTDIR="$PWD/stage" prefix=/opt/x >/dev/null
  expect 0 make -s -C source run
  has out 'perft 4: 1872313436'
  command expect -c 'set timeout 120; spawn make -s -C source run; expect -re "white.*> " {send "quit\r"; expect eof}' >out
  has out '> quit'
  cp -r stage removed
  make -s -C source uninstall DESTDIR="$PWD/removed" PREFIX=/opt/x >/dev/null
  same "$(find removed -type f)" ''
  make -s -C source distclean
  [[ ! -e source/build ]]
  rm -r source
  mv stage/opt/x 'moved prefix'
  PATH="$PWD/moved prefix/bin:/usr/bin:/bin"
  expect 0 stolb -c 'perft 3' balance.lua --games 2 duel
  has out 9596632
  has out 'lead changes'
  for rules in kremlin tavreli; do
    expect 0 stolb --json -r "$rules" -c 'hint depth=1'
    json .eval "$rules"
  done
  expect 0 stolb -r lasca -c 'perft 11' -c c3-d4 -c e5xc3 -c best -c history
  has out 37124
  has out '1. c3-d4 e5-c3 2. b2-d4'
  expect 0 stolb --lang ru -c status
  has out 'ходят белые'
  expect 0 stolb -c 'save page.html'
  has page.html addEventListener
  expect 0 stolb-parallel -n 2 job 'perft 3'
  prints 9596632
  same "$(cd 'moved prefix/share' && echo man/*/* stolb/types/*)" \
    'man/man1/stolb.1 man/man3/stolb-lua.3 man/man5/stolb-formats.5 man/man6/stolb-rules.6 man/man6/stolb-tavreli.6 man/man7/stolb-changes.7 man/man7/stolb-engine.7 man/man7/stolb-games.7 man/man7/stolb-tutorial.7 stolb/types/stolb.lua'
}

test_from_the_source_package() {
  unpack_source_package
  install_and_use
  # shellcheck source=scripts/completion.bash
  . 'moved prefix/share/bash-completion/completions/stolb'
  for typed in '--ke:--keep-going' 'bal:balance.lua' '-c perf:perft' '-r d:duel'; do
    read -ra COMP_WORDS <<<"stolb ${typed%:*}"
    COMP_CWORD=$((${#COMP_WORDS[@]} - 1)) COMPREPLY=()
    _stolb stolb || true
    same "${COMPREPLY[*]}" "${typed#*:}"
  done
}

# A clone of the files as they stand, less what git ignores, so that work in progress is tested too.
# With the files of the source package, it builds as that does.
test_a_git_clone_has_the_same_files() {
  git init -q --bare origin
  git --git-dir=origin --work-tree="$ROOT" add -A
  git --git-dir=origin --work-tree="$ROOT" -c user.name=test -c user.email=test@localhost commit -qm test
  git clone -q origin clone
  rm -rf clone/.git
  unpack_source_package
  git --no-pager diff --no-index --stat --exit-code source clone
}

run_tests
