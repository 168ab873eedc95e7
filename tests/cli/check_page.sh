#!/usr/bin/env bash
# The saved page and the puzzle sheet, in Chromium. ChromeDriver listens on the loopback address only.
# shellcheck source=tests/cli/check.sh
. "$ROOT/tests/cli/check.sh"

# driver PATH JSON: prints the answer's value.
driver() { curl -sS --noproxy '*' --fail-with-body --max-time 120 -d "$2" "$address$1" | jq -c .value; }

# open FILE WIDTH
open() {
  local flags='--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync --disable-dev-shm-usage'
  [[ $(id -u) != 0 ]] || flags+=' --no-sandbox'
  chromedriver --port=0 >driver.log 2>&1 &
  # shellcheck disable=SC2064
  trap "curl -s --noproxy '*' -X DELETE \"\$address\" >/dev/null; kill $!" EXIT
  eventually grep -q 'successfully on port' driver.log
  address=http://127.0.0.1:$(sed -n 's/.*successfully on port \([0-9]*\).*/\1/p' driver.log)/session
  address+=/$(driver '' "$(jq -n --arg binary "$(command -v chromium)" --arg flags "$flags --user-data-dir=$PWD/profile" --argjson width "$2" '
    {capabilities: {alwaysMatch: {"goog:loggingPrefs": {browser: "ALL"}, "goog:chromeOptions": {binary: $binary, args: $flags | split(" "),
      mobileEmulation: {deviceMetrics: {width: $width, height: 720, mobile: ($width < 500), touch: false}}}}}}')" | jq -r .sessionId)
  driver /url "{\"url\": \"file://$PWD/$1\"}" >/dev/null
}

ask() { driver /execute/sync "$(jq -n --arg script "return $1" '{script: $script, args: []}')" | jq -r .; }
element() { driver /element "$(jq -n --arg value "$1" '{using: "css selector", $value}')" | jq -r '.[]'; }
click() { driver "/element/$(element "$1")/click" '{}' >/dev/null; }
# The texts of all that a selector finds, between bars.
texts() { ask "Array.from(document.querySelectorAll('$1'), (found) => found.textContent).join('|')"; }
count() { ask "document.querySelectorAll('$1').length"; }
current() { texts '[aria-current]'; }
no_errors() { same "$(driver /se/log '{"type": "browser"}')" '[]'; }

press() {
  local -A codes=([left]='\uE012' [up]='\uE013' [right]='\uE014' [down]='\uE015' [end]='\uE010' [home]='\uE011' [space]=' ' [escape]='\uE00C')
  for key; do
    key=${codes[$key]:-$key}
    driver /actions "{\"actions\": [{\"type\": \"key\", \"id\": \"keys\", \"actions\":
      [{\"type\": \"keyDown\", \"value\": \"$key\"}, {\"type\": \"keyUp\", \"value\": \"$key\"}]}]}" >/dev/null
  done
}

# The towers that the page draws, beside those that stolb has after the commands.
shows() {
  same "$(ask 'Array.from(document.querySelectorAll(".shown [data-square]"), (place) => [place.dataset.square, document.querySelector(place.getAttribute("href"))])
    .filter(([, tower]) => tower).map(([square, tower]) => square + tower.dataset.text).sort().join(" ")')" \
    "$(stolb -c 'load game.stolb' -c "$1" -e 'for square, tower in pairs(stolb.current():towers()) do print(square .. tower) end' | sort | xargs)"
}

theme() {
  driver /goog/cdp/execute "$(jq -n --arg value "$1" '{cmd: "Emulation.setEmulatedMedia", params: {features: [{name: "prefers-color-scheme", $value}]}}')" >/dev/null
}

accessible() {
  jq -Rs '{script: ., args: []}' "$STOLB_BUILD/../axe/node_modules/axe-core/axe.min.js" >axe.json
  driver /execute/sync @axe.json >/dev/null
  for scheme in light dark; do
    theme $scheme
    same "$scheme $(ask 'axe.run().then((found) => found.violations.map((rule) => rule.id + ": " + rule.nodes[0].html).join())')" "$scheme "
  done
}

# A review of a game of Tavreli, with a mistake of each kind.
reviewed() {
  cat >game.stolb <<'END'
[Rules "tavreli"]
{[%chances w=0.500 b=0.500]} 1. d1-e2?! {[%chances w=0.450 b=0.550]} {review: 5.0% worse than d2-d4} (1. d2-d4)
1... e7-e5? {[%chances w=0.550 b=0.450]} {review: 10.0% worse than d7-d5} (1... d7-d5)
2. e2(1)-e3?? {[%chances w=0.250 b=0.750]} {review: 30.0% worse than e2-e3}
{review: better line e2-e3 d7-d6; refutation f8-c5 g1-f3} (2. e2-e3 d7-d6) *
END
  expect 0 stolb -c 'load game.stolb' -c 'save game.html'
}

test_keys_and_clicks_walk_through_the_game() {
  echo '[Rules "duel"] 1. Ra2-a5 Ka6-a5?? (Bb6-a5 Nb1-c3) Nb1-c3 Qa5(2)-c3 *' >game.stolb
  expect 0 stolb -c 'load game.stolb' -c 'save game.html'
  open game.html 1200
  shows 'goto 0'
  press right right
  same "$(current)" '2. Ka6-a5??'
  same "$(ask 'document.getElementById("status").textContent')" 'white to move, roll N'
  shows 'goto 2'
  press down right
  shows 'position startpos moves Ra2-a5 Bb6-a5 Nb1-c3'
  press left up end
  shows 'goto 4'
  same "$(count '.shown [marker-end]')" 1
  press home m
  same "$(current)" '2. Ka6-a5??'
  click '.variation .move'
  same "$(current)" '2. Bb6-a5'
  click '#back'
  shows 'goto 1'
  click '#seat'
  same "$(ask 'document.querySelector(".shown [data-square=f6]").getAttribute("y")')" 3200
  shows 'goto 1'
  same "$(ask 'document.getElementById("graph").checkVisibility()')" false
  no_errors
}

test_a_review_has_a_graph_that_fits_a_phone() {
  expect 0 stolb --seed 1 -c 'rollout 1 agent=random turns=30 save=played.stolb' -c 'each played.stolb save=game.stolb review depth=1'
  expect 0 stolb -c 'load game.stolb' -c "tag White $(printf 'W%.0s' {1..200})" -c 'save game.html'
  open game.html 320
  same "$(ask '[document.documentElement.scrollWidth, Math.round(document.querySelector(".shown").getBoundingClientRect().width)].join()')" 320,296
  same "$(ask 'Array.from(document.querySelectorAll("#graph polyline"), (curve) => curve.points.length).join()')" 31,31,31,31
  same "$(ask 'document.querySelectorAll("#graph [data-mistake]").length')" "$(grep -o '{review:' game.stolb | wc -l)"
  same "$(texts '#graph text')" '100%|50%|0%|5|10|15|20|25|30'
  click '#graph'
  shows 'goto 15'
  same "$(ask 'document.querySelector("#players b").textContent.endsWith("%")')" true
  press home m
  same "$(count '.shown [marker-end]')" 2
  same "$(ask 'performance.getEntriesByType("resource").length')" 0
  no_errors
}

test_a_phone_shows_the_board_the_move_and_its_comment_together() {
  expect 0 stolb --seed 1 -r duel -c 'rollout 1 agent=random turns=56 save=played.stolb' -c 'load played.stolb' -c 'review depth=2' -c 'save game.html'
  open game.html 390
  # shellcheck disable=SC2016 # A template of JavaScript's.
  same "$(ask '(() => {
    const find = (selector) => document.querySelector(selector), faults = [];
    const within = (selector, { top, bottom }) => { const box = find(selector).getBoundingClientRect(); return box.top >= top && box.bottom <= bottom; };
    let comments = 0;
    while (!find("#forward").disabled) {
      find("#forward").click();
      const move = find("[aria-current]"), comment = find(`#moves .comment[data-of=${move.id}]`), now = find("#now");
      comments += Boolean(comment);
      if (![".shown", "#now", "[aria-current]"].every((part) => within(part, { top: 0, bottom: 720 })) ||
          !within("[aria-current]", find("#moves").getBoundingClientRect()) || now.scrollHeight > now.clientHeight ||
          ![move, comment ?? move].every((part) => now.textContent.includes(part.textContent))) faults.push(move.id);
    }
    return [comments > 0, ...faults].join();
  })()')" true
  accessible
}

test_a_tapped_tower_shows_its_pieces() {
  expect 0 stolb -r tavreli -c 'position 4k3/8/8/3(p=rBP=Hq~)4/8/8/8/4K3' -c 'save game.html'
  open game.html 390
  click '.shown [data-square=d5]'
  same "$(texts '#tower li')" 'black knyaz, a turned ratnik|white ratnik, turns into a helgi|white luchnik|black ratnik, turns into a ratoborets'
  # Each is drawn with its colour, its rim, and one emblem or two.
  same "$(ask 'Array.from(document.querySelectorAll("#tower use"), (use) => document.querySelector(use.getAttribute("href")))
    .map((piece) => [piece.querySelector("ellipse").getAttribute("fill"), ...["ellipse", "[transform]"].map((part) => piece.querySelectorAll(part).length)]).join(" ")')" \
    '#44444c,2,1 #ffffff,1,2 #ffffff,1,1 #44444c,1,2'
  accessible
  press escape
  same "$(count '#tower[hidden]')" 1
  no_errors
}

test_marks_are_signs_and_the_place_is_kept() {
  # shellcheck disable=SC2016 # PGN's codes.
  echo '[Rules "tavreli"] 1. d2-d4 $1 d7-d5 $5 2. c2-c4 $14 e7-e6 *' >game.stolb
  expect 0 stolb -c 'load game.stolb' -c 'save game.html'
  open game.html 1200
  same "$(texts .move)" 'start|1. d2-d4!|d7-d5!?|2. c2-c4 ⩲|e7-e6'
  same "$(texts '.move .sign')" ⩲
  click '#n1'
  press right right space
  same "$(texts '[aria-current], .move:focus')" '2. c2-c4 ⩲'
  same "$(ask 'Array.from(document.querySelectorAll(".move")).filter((move) => getComputedStyle(move).backgroundColor !== "rgba(0, 0, 0, 0)").length')" 1
  driver /refresh '{}' >/dev/null
  same "$(current)" '2. c2-c4 ⩲'
  shows 'goto 3'
  no_errors
}

test_the_worst_mistake_leads_to_its_lines_and_back() {
  reviewed
  open game.html 390
  same "$(ask 'Array.from(document.querySelectorAll("#graph circle"), (dot) => dot.getAttribute("r")).join()')" 3,4,8
  click '#worst'
  same "$(current) $(texts .move.worst) $(texts '#players b')" '2. e2(1)-e3?? 2. e2(1)-e3?? 25%|75%'
  click '#better'
  same "$(current) $(texts '#remarks') $(texts '#players b')" '2. e2-e3 d7-d6 55%|45%'
  press right
  same "$(current) $(texts '#players b')" 'd7-d6 55%|45%'
  click '#refute'
  press right
  same "$(texts '#players b')" '25%|75%'
  shows 'position startpos moves d1-e2 e7-e5 e2(1)-e3 f8-c5 g1-f3'
  click '#leave'
  # The refutation is no part of the game.
  press right
  same "$(current)" '2. e2(1)-e3??'
  no_errors
}

test_arrows_along_one_route_lie_side_by_side() {
  reviewed
  open game.html 390
  press w
  same "$(ask '(([a, b]) => a.right < b.left || b.right < a.left)(Array.from(document.querySelectorAll(".shown [marker-end]"), (arrow) => arrow.getBoundingClientRect()))')" true
  same "$(texts '.shown .over text')" '1|2'
  same "$(count 'marker#played, marker#suggested') $(count '#played, #suggested')" '2 2'
}

test_both_themes_are_accessible() {
  reviewed
  open game.html 1200
  for key in m m m b; do
    press $key
    accessible
  done
  same "$(ask 'getComputedStyle(document.body).backgroundColor')" 'rgb(25, 23, 21)'
  theme light
  same "$(ask 'getComputedStyle(document.body).backgroundColor')" 'rgb(250, 248, 243)'
}

test_a_player_without_a_tower_is_said_to_be_skipped() {
  expect 0 stolb -c 'position 5b/6/g5/6/r5/w5 w' -c Ra1-a2 -c 'save game.html'
  open game.html 390
  press end
  same "$(texts '#now .skipped')" 'red has no tower, and is skipped'
}

test_a_game_in_lua_has_its_routes_and_pieces() {
  expect 0 stolb -r lasca -c 'position 6b/7/7/3b3/7/1b5/W6 w' -c best -c 'save game.stolb' -c 'save game.html'
  open game.html 390
  press end
  same "$(count '.shown [marker-end]') $(count '.shown .lit rect')" '2 3'
  same "$(ask 'document.querySelector(".shown [data-square=e5]").getAttribute("aria-label")')" 'e5: white officer; black soldier; black soldier'
  shows 'goto end'
  accessible
  no_errors
}

test_markup_stays_text() {
  local text="</script></title></style><script>document.title='x'</script><img src=x onerror=alert(1)> &amp; <!-- '\"><b>Я"
  TEXT=$text expect 0 stolb -r tavreli -e 'local text, game = os.getenv("TEXT"), stolb.game():play("d1-e2")
    game:comment(text) game:first():comment(text)
    for _, name in ipairs { "Id", "White", "<i>" } do game:tag(name, text) end
    game:save("game.html")'
  same "$(grep -c '<script' game.html)" 1
  open game.html 1200
  for place in title h1 '#players bdi' '#now .comment' '#moves .comment' '#moves .comment:last-child' '#tags dd:last-child'; do
    same "$(ask "document.querySelector('$place').textContent")" "$text"
  done
  same "$(ask 'document.querySelectorAll("img, i, #tags b").length')" 0
  press end
  same "$(texts '#now .comment')" "$text"
  no_errors
}

# sheet OPTION...: a mate that only the top of a tower gives, a run of jumps, and seven rolls in a duel.
sheet() {
  printf '%s\n' '6rk/q6p/6P1/4(BN)3/8/8/r7/7K w ;rules tavreli,stack=off' '7/7/3b3/7/1b1b3/2w4/7 w ;rules lasca' >positions.epd
  for below in b bb bbb bbbb bbbbb bbbbbb bbbbbbb; do echo "2b/3/(${below}w)2 w Q ;rules duel"; done >>positions.epd
  expect 0 stolb --json "$@" -c 'puzzles sheet.html from=positions.epd judge=search,depth=3'
  json '[.count, .puzzles[:3][].move]' '[9,"e5(1)-f7","c2-e4-c6","Qa1-c3"]'
}

visible() { ask "Array.from(document.querySelectorAll('$1')).filter((found) => found.checkVisibility({ visibilityProperty: true })).length"; }
tap() { for square in "${@:2}"; do click ".puzzle:nth-child($1) [data-square=$square]"; done; }

# answer PUZZLE MOVE VERDICT
answer() {
  local input
  input=$(element ".puzzle:nth-child($1) input")
  driver "/element/$input/clear" '{}' >/dev/null
  driver "/element/$input/value" "{\"text\": \"$2\\uE007\"}" >/dev/null
  same "$2: $(ask "document.querySelector('.puzzle:nth-child($1) output').className")" "$2: $3"
}

test_the_sheet_takes_tapped_and_typed_moves() {
  sheet
  open sheet.html 390
  same "$(ask 'document.documentElement.scrollWidth') $(visible '.suggested, .choices button, #answers, [open]')" '390 0'
  same "$(ask 'new Set(Array.from(document.querySelectorAll("[id]"), (found) => found.id)).size')" "$(count '[id]')"
  same "$(texts '.puzzle:first-child .towers title')" 'white vsadnik|white luchnik'
  tap 1 a7
  same "$(count '.chosen, .target')" 0
  tap 1 e5
  same "$(count .chosen) $(count .target)" '1 7'
  tap 1 f7
  same "$(texts '.choices :not([hidden], b)')" '1 e5(1)-f7|2 e5-f7'
  accessible
  click '[value=e5-f7]'
  same "$(texts '.wrong') $(visible '.suggested, .choices button, [open]')" 'That is not it. Try again. 0'
  tap 1 e5 f7
  click '[value="e5(1)-f7"]'
  tap 2 c2 c6
  same "$(texts '.right') $(count '[open]') $(visible .suggested)" 'Right.|Right. 2 3'
  answer 1 e5f7 wrong
  answer 1 'E5(1) f7' right
  answer 1 'е5(1)-f7' right
  answer 1 'e5(3)-f7' illegal
  answer 1 'N(1)f7' right
  answer 1 Nxf7 wrong
  answer 1 Bf7 illegal
  answer 2 c2xc6 right
  answer 2 c2-a4-c6 illegal
  answer 3 'a1(1)-c3' wrong
  answer 3 Ra1-c3 illegal
  answer 4 '' illegal
  accessible
  no_errors
}

test_the_sheet_prints_whole_puzzles_and_the_answers_apart() {
  sheet
  open sheet.html 1200
  click summary
  driver /print '{"page": {"width": 21, "height": 29.7}}' | jq -r . | base64 -d >sheet.pdf
  # On each page: the puzzles that begin, those that end, and the answers.
  same "$(pdftotext sheet.pdf - | awk -v RS='\f' '{ print gsub(/Puzzle [0-9]/, ""), gsub(/Your move/, ""), gsub(/-(f7|c6)|Qa1-/, "") }' | paste -sd ,)" \
    '4 4 0,4 4 0,1 1 0,0 0 9'
}

test_a_printed_game_has_all_its_moves() {
  expect 0 stolb --seed 1 -r duel -c 'rollout 1 agent=random turns=150 save=game.stolb' -c 'load game.stolb' -c 'save game.html'
  open game.html 1200
  driver /print '{"page": {"width": 21, "height": 29.7}}' | jq -r . | base64 -d >game.pdf
  same "$(pdftotext game.pdf - | grep -oE -- '-[a-f][1-6]' | wc -l)" "$(grep -oE -- '-[a-f][1-6]' game.stolb | wc -l)"
}

# Latin words in all that a person may read or hear, less the rules' names, the keys, and the moves.
english() {
  ask '[document.title, ...Array.from(document.querySelectorAll("body, body :not(script)"), (part) => [
    ...Array.from(part.childNodes, (node) => node.data), getComputedStyle(part, "::before").content, getComputedStyle(part, "::after").content,
    ...["title", "aria-label", "data-status", "data-name", "data-right", "data-wrong", "data-illegal", "data-which"].map((name) => part.getAttribute(name))
  ].filter((text) => text !== "none" && !part.matches(".puzzle > svg")))].flat().join(" ")' | grep -oE '\b[A-Za-z]{3,}\b' |
    grep -vxE 'tavreli|stack|off|lasca|duel|Home|End|Esc' | sort -u | xargs
}

test_a_russian_page_has_no_english() {
  reviewed
  expect 0 stolb --lang ru -c 'load game.stolb' -c 'save game.html' -c 'save again.stolb'
  has again.stolb '10.0% worse than d7-d5'
  open game.html 390
  press w
  click '.shown [data-square=e3]'
  same "$(ask 'document.documentElement.lang + document.documentElement.scrollWidth') $(english)" 'ru390 '
  [[ $(texts '#now .comment') == *30?0%*e2-e3 ]]
  accessible
  no_errors
}

test_a_russian_sheet_has_no_english() {
  sheet --lang ru
  open sheet.html 390
  tap 2 c2 c6
  same "$(ask 'document.documentElement.lang + document.documentElement.scrollWidth') $(texts .right) $(english)" 'ru390 Верно. '
  accessible
  no_errors
}

run_tests
