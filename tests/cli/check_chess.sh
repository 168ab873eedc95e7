#!/usr/bin/env bash
# The protocol, with the real Stockfish and python-chess on the other side.
# shellcheck source=tests/cli/check.sh
. "$ROOT/tests/cli/check.sh"
PATH=$PATH:/usr/games

with_stockfish() { expect 0 stolb --json --seed 1 -r tavreli,split=off,stack=off -c 'engine sf stockfish' "$@"; }

# python-chess warns of any line that it cannot read.
driven() {
  expect 0 "$STOLB_BUILD/../python/bin/python3" "$ROOT/tests/cli/drive.py" "$1"
  same "$(<err)" ''
}

test_python_chess_plays_on_a_clock() { driven play_on_a_clock && (($(cut -d ' ' -f 2 out) >= 9)); }
test_python_chess_asks_for_three_lines() { driven ask_for_three_lines && prints 'lines 3 Ra8# #+1'; }
test_python_chess_stops_an_endless_analysis() { driven stop_an_endless_analysis && prints 'stopped 6 h2h3'; }

test_stockfish_plays_twenty_games() {
  with_stockfish -c 'match 20 search sf,notation=chess' -c 'match 2 search,depth=2 "sf,notation=chess,depth=5,option.Skill Level=0" tc=600+1 turns=8'
  json 'select(.agents) | [.games, .endings.forfeit, .endings.time]' '[20,null,null] [2,null,null]'
  same "$(<err)" ''
}

test_stockfish_plays_with_helgis_on_the_board() {
  with_stockfish -p 'rnbhkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBHKBNR w KQkq' -c 'match 10 search sf,notation=chess log=said'
  json 'select(.agents) | [.games, .endings.forfeit]' '[10,null]'
  has said searchmoves
}

test_compare_agrees_with_stockfish() {
  with_stockfish -c 'compare 3 engine=sf,notation=chess positions=60 log=said'
  json 'select(.positions) | [.agree, .positions]' '[true,61]'
  has said '< Fen: '
  grep -Eq '< [a-h]7[a-h]8n: 1' said
}

test_compare_sees_stockfishs_board() {
  echo 'stockfish | sed -u "/^Fen/s/ Kkq / KQkq /"' >forgetful
  expect 1 stolb --json -r tavreli,split=off,stack=off -p 'r3k2r/8/8/8/8/8/8/R3K2R w KQkq' -c 'engine sf sh forgetful' -c 'compare 1 engine=sf,notation=chess'
  json 'select(.kind) | [.kind, .move]' '["make","a1-a2"]'
}

run_tests
