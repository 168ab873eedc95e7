#!/usr/bin/env bash
# Russian for people, and the same bytes as ever for programs.
# shellcheck source=tests/cli/check.sh
. "$ROOT/tests/cli/check.sh"
export LC_ALL=C.UTF-8

# tour FOLDER OPTION...: leaves there the tour's files, and what it printed.
tour() {
  mkdir "$1"
  (cd "$1" && expect 2 stolb -k -j 2 --seed 1 "${@:2}" -f - <"$DATA/tour.txt")
}

words() { grep -oP '(?<![\w.%-])[A-Za-z][a-z]{2,}\b(?![=_(]|\.\w)' | tr '[:upper:]' '[:lower:]' | sort -u; }

# Fails on a word in Latin letters that is nothing to be typed, and no proper name.
is_russian() {
  {
    stolb --json -c help | jq -r '.commands[] | .name, .usage, .examples'
    echo "${TYPED:-} lua ctrl home end esc stolb random greedy search classic perfect kremlin citadel siege lasca stdin"
  } | words >typed
  same "$(cat "$@" | sed 's/«[^»]*»//g; s/\b[wrbg]*\b//g' | words | comm -23 - typed | xargs)" ''
}

test_the_tour_is_in_russian() {
  tour ru --lang ru
  # A row that goes to a CSV file is data, and the table shows the same row.
  grep -v 'as the game was cut short' ru/out >text
  TYPED='dead depth dice false game missing nil pass pawn person result seed threats' is_russian text ru/err
  has ru/out '21 партия (зерно 1)'
  has ru/out '4 партии (зерно 1)'
  has ru/out 'белые побеждают матом'
  has ru/out 'тренер: После d1-g4'
  has ru/err 'невозможный ход d1-e1: волхва накрывать нельзя'
  has ru/err 'башня на a2 у красных, а ходят белые'
  has ru/err 'missing.stolb: не удаётся открыть: нет такого файла или папки'
  has ru/err 'lua:1: невозможный ход Qa1-b3'
}

test_the_help_is_in_russian() {
  local rules topic pages=()
  for topic in '' commands agents engines games $(stolb --json -c help | jq -r '.commands[].name'); do pages+=(-c "help $topic"); done
  for rules in kremlin tavreli lasca kremlin.lua; do pages+=(-c "rules $rules" -c help -c 'help rules' -c 'help options' -c 'help notation'); done
  stolb --lang ru "${pages[@]}" >help.txt
  stolb --lang ru --help >>help.txt
  TYPED='agents always any auto color commands duplicate engines eval file forward free games going held interactive
    json keep lang make must never notation one options all pass perftree state threads total towers version tab init
    seed encoding chess game option' is_russian help.txt
}

test_the_scripts_speak_russian() {
  local script
  for script in balance sweep openings pacts puzzles solve mcts threats fit; do stolb --lang ru $script.lua --help; done >text
  {
    stolb --lang ru balance.lua --games 2 --turns 9 duel
    stolb --lang ru sweep.lua --games 2 --turns 9 duel dice=1,2
    stolb --lang ru openings.lua --games 2 --agent greedy duel
    stolb --lang ru pacts.lua --games 2 --agent greedy limit=8
    stolb --lang ru solve.lua start=2/wb
    stolb --lang ru threats.lua
    stolb --lang ru balance.lua --games x || true
    stolb --lang ru balance.lua dule || true
  } >>text 2>&1
  TYPED='gnuplot rollout' is_russian text
  has text 'неизвестный набор правил «dule»'
  same "$(stolb --lang ru balance.lua --json --help)" "$(stolb balance.lua --json --help)"
}

test_the_pages_are_in_russian() {
  tour ru --lang ru
  for page in ru/{game,tavreli,sheet}.html; do
    has "$page" '<html lang="ru">'
    xmllint --html --xpath '//text()[not(ancestor::script or ancestor::style)] |
      //@title | //@aria-label | //@data-status | //@data-name | //@data-right | //@data-wrong' "$page" 2>/dev/null >>text
  done
  TYPED='aria data person' is_russian text
  has text 'разбор: на'
  has text 'ратник белых, на обороте — '
}

test_json_and_files_never_change() {
  tour en --json
  tour ru --json --lang ru
  tour text --lang ru
  same "$(jq -c "$UNTIMED" ru/out)" "$(jq -c "$UNTIMED" en/out)"
  has ru/err 'невозможный ход'
  has en/errors.csv 'illegal move'
  has en/forfeits.stolb 'engine dead'
  diff -r -x out -x err -x '*.html' en ru
  diff -r -x out -x err -x '*.html' en text
  same "$(stolb --lang ru --json -c help -c 'help save')" "$(stolb --json -c help -c 'help save')"
}

test_lua_gets_english_data() {
  cat >data.lua <<'LUA'
for line in io.lines(arg[1]) do
  local ran, result = pcall(stolb.run, line)
  print(ran and (stolb.encode(result):gsub('"seconds": [^,}]*', "")) or result)
end
print(stolb.run("help perft").text)
LUA
  for language in en ru; do
    mkdir $language
    env -C $language stolb --lang $language -j 2 --seed 1 ../data.lua "$DATA/tour.txt" >$language.txt 2>/dev/null
  done
  has ru.txt 'white wins by mate'
  diff en.txt ru.txt
}

test_the_protocol_never_changes() {
  printf '%s\n' uci nonsense 'position fen 3/x' go 'position startpos moves Nb1-b2' 'position startpos' 'go perft 1' d >input
  expect 0 stolb --lang ru --engine <input
  has out 'info string error: illegal move'
  prints "$(stolb --engine <input)"
}

# at_prompt ENVIRONMENT OPTIONS KEYS: leaves what the terminal showed in `out`.
at_prompt() {
  command expect -c "set timeout 60; spawn env -u LC_ALL -u LC_MESSAGES -u LANG $1 stolb $2
    foreach keys {${3:-} quit} { expect -re {(> |\] )\$} { send \"\$keys\r\" } }; expect eof" >out
}

test_russian_is_the_default_only_at_a_russian_prompt() {
  for setting in LANG=ru_RU.UTF-8 'LANG=C LC_MESSAGES=ru_UA.utf8' 'LC_MESSAGES=C LC_ALL=ru'; do
    at_prompt "$setting"
    has out 'ходят белые'
  done
  at_prompt 'LANG=ru_RU.UTF-8 LC_ALL=C'
  has out 'white to move'
  at_prompt LANG=ru_RU.UTF-8 '--lang en'
  has out 'white to move'
  expect 0 env LC_ALL=ru_RU.UTF-8 stolb -c status
  has out 'white to move'
}

test_a_question_takes_a_russian_answer() {
  echo '2/wb' >old.epd
  at_prompt LANG=ru_RU.UTF-8 '' '{save old.epd} нет {save old.epd} да Кb1-c3'
  has out 'old.epd: вы потеряете его содержимое. Заменить? [д/Н]'
  has out 'old.epd остался как был'
  has old.epd kremlin
  has out 'Nb1-c3 (конь)'
}

test_it_needs_no_locale_and_leaves_none() {
  for setting in LC_ALL=C LC_ALL=C.UTF-8 LC_ALL=xx_YY LANGUAGE=en:de LOCPATH=/nowhere; do
    expect 0 env "$setting" stolb --lang ru -c status
    has out 'ходят белые'
  done
  for setting in LOCPATH=/mine LANG=C; do
    same "$(env $setting stolb --lang ru -e 'os.execute("env")' | sort)" "$(env $setting stolb -e 'os.execute("env")' | sort)"
  done
}

test_mistakes_in_the_options() {
  expect 2 stolb --lang de
  has err "--lang must be en or ru, not 'de'"
  expect 2 stolb --colour=never --lang ru
  has err 'может быть, «--color»?'
}

test_columns_line_up() {
  expect 0 stolb --lang ru --seed 1 -r duel -c 'stats 2'
  same "$(while IFS= read -r line; do echo ${#line}; done <out | sort -u | wc -l)" 1
  expect 0 stolb --lang ru --seed 1 -c 'rollout 2 agent=random turns=2'
  same "$(grep random out | while IFS= read -r line; do echo ${#line}; done | sort -u | wc -l)" 1
}

# msgfmt checks printf's conversions, but does not know the {fields} of view_fields.
test_translations_keep_their_fields() {
  local english='' text fields checked=0
  while IFS= read -r text; do
    fields=$(grep -oP '\{[a-z][\w.]*(?=[:}])' <<<"$text" | sort | xargs || true)
    if [[ $text == msgid* ]]; then english=$fields; else same "$fields" "$english" && ((++checked)); fi
  done < <(msggrep --no-wrap -K -e '{[a-z]' "$ROOT/src/po/ru.po" | tr '\n' '\r' | sed 's/\r"/"/g' | tr '\r' '\n' | grep ^msg)
  ((checked > 30))
}

run_tests
