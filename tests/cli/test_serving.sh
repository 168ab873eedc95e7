#!/usr/bin/env bash
# stolb as an engine. A search to depth 100 or an hour's clock would outlast these tests, so they need no timing.
# shellcheck source=tests/cli/check.sh
. "$ROOT/tests/cli/check.sh"

# piped RULES LINE...
piped() {
  printf '%s\n' "${@:2}" >asked
  expect 0 stolb --seed 1 -j 1 -r "$1" --engine <asked
}

moves() { same "$(sed -n 's/^bestmove //p' out | xargs)" "$1"; }
answered() { (($(grep -c "^$2" out) >= $1)); }

# live RULES: what is written to descriptor 3 then goes to the engine.
live() {
  mkfifo input
  timeout 300 stolb -j 2 -r "$1" --engine <input >out &
  exec 3>input
}

test_it_reads_while_it_thinks() {
  live tavreli
  local asked=0
  for budget in 'depth 100' 'movetime 3600000' 'wtime 99999999 btime 1' infinite 'ponder movetime 1'; do
    printf 'go %s\r\nisready\r\n' "$budget" >&3
    eventually answered $((++asked)) readyok
    same "$(grep -c ^bestmove out)" $((asked - 1))
    echo stop >&3
    eventually answered $asked 'bestmove .*-'
  done
  echo 'go depth 100' >&3
  echo isready >&3
  eventually answered $((++asked)) readyok
  sleep 1
  echo quit >&3
  wait $!
}

test_an_endless_search_keeps_its_move_until_it_is_stopped() {
  live tavreli
  printf '%s\n' 'position fen 7k/8/6K1/8/8/8/8/R7 w' 'go infinite' >&3
  eventually answered 1 'info .* score mate 1 '
  echo isready >&3
  eventually answered 1 readyok
  lacks out bestmove
  printf '%s\n' stop 'setoption name Ponder value true' 'position startpos' 'go ponder depth 3' >&3
  eventually answered 1 'info depth 3'
  moves a1-a8
  echo ponderhit >&3
  eventually answered 1 'bestmove .* ponder '
  echo 'go infinite' >&3
  exec 3>&-
  wait $!
  answered 3 bestmove
}

test_a_signal_ends_a_search() {
  live kremlin
  echo 'go depth 100' >&3
  eventually answered 1 'info depth 2'
  kill $!
  expect 143 wait $!
}

test_a_file_of_commands_finishes_each_search() {
  for last in quit '' 'go perft 0'; do
    piped tavreli 'go depth 7' 'position startpos moves b1-c3' 'go depth 8' "$last"
    same "$(grep -B 1 ^bestmove out | grep -o '^info depth [0-9]*' | xargs)" 'info depth 7 info depth 8'
  done
}

test_a_budget_is_clamped_and_unknown_words_are_passed_over() {
  local lines=('joho position fen 7k/8/6K1/8/8/8/8/R7 w' 'debug on' 'setoption name Move Overhead value 5')
  for budget in '' 'movetime 0' 'nodes 0' 'depth 0' 'depth 245' 'depth -1' 'depth many' 'nodes 1e99' 'wtime -5 btime 0' 'wtime 0 winc 0 movestogo 0' \
    $'fast\tdepth\302\2402 please' 'btime 99999999' 'mate 1' 'searchmoves nonsense'; do lines+=("go $budget"); done
  piped tavreli "${lines[@]}"
  same "$(grep -c '^bestmove a1-a8$' out)" 14
  lacks out error
}

test_searchmoves_and_several_lines() {
  piped tavreli 'setoption name MultiPV value 3' 'setoption name Hash value 1' 'setoption name Threads value 2' 'position fen 7k/8/6K1/8/8/8/8/R7 w' \
    'go depth 4' 'go searchmoves a1-a2 a1-a2 a1-h8 depth 4' 'setoption name MultiPV value 0'
  moves 'a1-a8 a1-a2'
  grep -q '^info depth [0-9]* multipv 1 score mate 1 nodes [0-9]* nps [0-9]* time [0-9]* pv a1-a8$' out
  grep -q '^info depth [0-9]* multipv 3 score mate 2 ' out
  lacks out 'multipv 4'
  has out 'info string error: MultiPV'
  piped kremlin 'go searchmoves Nb1-a3' 'setoption name MultiPV value 2' 'position fen 2b/3/w1w w R' 'go depth 2'
  moves 'Nb1-a3 Rc1-c3'
  grep -q 'multipv 1 score cp 10000 .* pv Rc1-c3' out
  has out 'multipv 2'
}

test_it_shows_its_board_in_either_notation() {
  piped kremlin 'position fen 2b/3/w1w w R moves Ra1-a3' d 'setoption name Notation value chess' 'position startpos moves e2e4 d7d5 e4d5 g8f6' d \
    'position fen 6k1/P7/8/8/8/8/8/4K2R w K - 0 9 moves a7a8q g8g7 e1g1' d 'position fen 8/4P3/8/8/8/8/8/K6k w' 'go perft 1' \
    'position fen R6k/8/6K1/8/8/8/8/8 b' go 'setoption name Rules value duel' d
  same "$(sed -n 's/^Fen: //p' out | paste -sd ,)" \
    'w1b/3/2w b - 1,rnbqkb1r/ppp1pppp/5n2/3P4/8/8/PPPP1PPP/RNBQKBNR w KQkq - 0 3,R7/6k1/8/8/8/8/8/5RK1 b - - 0 10,(none)'
  has out 'e7e8q: 1'
  has out 'info depth 0 score mate 0'
  has out 'chess notation needs the rules'
}

test_stolb_as_an_engine_suits_perftree_and_survives_bad_lines() {
  printf '%s\n' 'setoption name UCI_Chess960 value false' 'position fen 2/wb w R 0' 'go perft 1' 'position fen nonsense' go \
    'position fen 2/wb w R 0' 'go wtime 5 movetime 1' frobnicate 'go depth 0' quit isready >asked
  expect 0 stolb --engine <asked
  same "$(sed '1d; /^info depth/d; s/error: .*/error/' out | paste -sd ,)" \
    'Ra1-a2: 1,Ra1-b1: 1,,Nodes searched: 2,,info string error,info string error,bestmove (none),bestmove Ra1-b1,info string error,bestmove Ra1-b1'
  expect 0 stolb -p '2/wb w R' -c 'go perft 1' --eval 'print(7)'
  same "$(tail -n 2 out | paste -sd ,)" 'Nodes searched: 2,7'
}

run_tests
