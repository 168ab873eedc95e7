#!/usr/bin/env bash
# Large collections on several threads, and pictures of a game.
# shellcheck source=tests/cli/check.sh
. "$ROOT/tests/cli/check.sh"

# Threads read ahead from guessed places, so the file is full of false starts, faults and notices.
test_threads_find_just_what_one_thread_does() {
  stolb --seed 1 -r duel -c 'rollout 2500 save=plain.stolb' >/dev/null
  awk 'BEGIN { RS = ""; ORS = "\n\n" }
    NR % 400 == 0 { sub(/3\. /, "3. Qa1-a1 ") }
    NR % 20 == 2 { sub(/2\. /, "{see\n\n[Event] too} 2. ") }
    NR % 900 == 0 { sub(/2\. /, "{cut off ") }
    NR % 700 == 0 { sub(/2\. /, "{C:\\} 2. ") }
    NR % 502 == 0 && NR > 3000 { sub(/2\. /, "{\xc8\xe2\xe0\xed} 2. ") }
    NR % 1002 == 1 { sub(/\[Id/, "[Variant \"citadel\"]\n[Id") } 1' plain.stolb >odd.stolb
  sed 's/$/\r/' odd.stolb >windows.stolb
  for file in plain odd windows; do
    for threads in 1 3; do
      stolb -k -j $threads --json -r duel -c "find $file.stolb save=$threads.stolb replace=on" -c "book $file.stolb" \
        -c "find $file.stolb tag=Id:'game 2499' where=nope()" -c "find $file.stolb tag=Id:77 where=nope()" 2>$threads.err | jq -c 'del(.seconds)' >$threads.out
    done
    for kind in stolb err out; do cmp 1.$kind 3.$kind; done
    same "$(jq -c '.matches // empty | .[] | [.entry, .id]' 3.out)" "$(stolb --json -c "list $file.stolb" 2>/dev/null | jq -c 'select(.id) | select(.error | not) | [.entry, .id]')"
  done
  expect 2 stolb -c 'find odd.stolb tag=Id:2500'
  has out 'found 1 of 2500'
  has err 'entry 200 cannot be read: odd.stolb:'
}

test_an_entry_that_fails_is_copied_but_makes_no_puzzle() {
  printf '%s\n' '1. Nb1-c3?? *' '1. Nb1-a3 *' >two.stolb
  expect 2 stolb -k -c 'each two.stolb save=copy.stolb goto worst' -c 'each two.stolb save=puzzles.epd goto worst'
  same "$(grep -c '^1\. ' copy.stolb) $(wc -l <puzzles.epd)" '2 1'
}

test_the_board_is_seen_from_each_seat() {
  expect 0 stolb -p 'rb1/w1g' -c 'view r' -c show -c view -c show -c view -c show -c view -c show
  same "$(cut -d '|' -f 1,2 out | grep -v '^ \{16\}' | sed 's/   *\(white\|red\|black\|green\).*//' | tr -d ' ' | xargs)" \
    'c|.G b|B. a|RW 21 1|G.W 2|.BR cba a|WR b|.B c|G. 12 2|RB. 1|W.G abc'
}

test_a_diagram_has_arrows() {
  expect 0 stolb -c 'save none.svg' -c Nb1-c3 -c 'save three.svg arrows=a2-c2,h2h4'
  xmllint --noout three.svg
  same "$(grep -c marker-end none.svg three.svg | xargs)" 'none.svg:0 three.svg:3'
  for arrows in a2 a2-a9 a2+a3; do expect 2 stolb -c "save bad.svg arrows=$arrows"; done
}

run_tests
