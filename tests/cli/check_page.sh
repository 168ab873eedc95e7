#!/usr/bin/env bash
# The saved page, in Chromium. ChromeDriver listens on the loopback address only.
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
      mobileEmulation: {deviceMetrics: {width: $width, height: 740, mobile: ($width < 500), touch: false}}}}}}')" | jq -r .sessionId)
  driver /url "{\"url\": \"file://$PWD/$1\"}" >/dev/null
}

ask() { driver /execute/sync "$(jq -n --arg script "return $1" '{script: $script, args: []}')" | jq -r .; }
click() { driver "/element/$(driver /element "$(jq -n --arg value "$1" '{using: "css selector", $value}')" | jq -r '.[]')/click" '{}' >/dev/null; }
current() { ask 'document.querySelector("[aria-current]").textContent'; }
no_errors() { same "$(driver /se/log '{"type": "browser"}')" '[]'; }

press() {
  local -A codes=([left]='\uE012' [up]='\uE013' [right]='\uE014' [down]='\uE015' [end]='\uE010' [home]='\uE011')
  for key; do
    key=${codes[$key]:-$key}
    driver /actions "{\"actions\": [{\"type\": \"key\", \"id\": \"keys\", \"actions\":
      [{\"type\": \"keyDown\", \"value\": \"$key\"}, {\"type\": \"keyUp\", \"value\": \"$key\"}]}]}" >/dev/null
  done
}

# The towers that the page draws, beside those that stolb has after the commands.
shows() {
  same "$(ask 'Array.from(document.querySelectorAll(".shown use"), (place) => [place.dataset.square, document.querySelector(place.getAttribute("href"))])
    .filter(([, tower]) => tower).map(([square, tower]) => square + (tower.querySelector("title") || tower.querySelector("text")).textContent).sort().join(" ")')" \
    "$(stolb -c 'load game.stolb' -c "$1" -e 'for square, tower in pairs(stolb.current():towers()) do print(square .. tower) end' | sort | xargs)"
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
  same "$(ask 'document.querySelectorAll(".shown .drawn").length')" 1
  press home m
  same "$(current)" '2. Ka6-a5??'
  click '.variation .move'
  same "$(current)" '2. Bb6-a5'
  click '#back'
  shows 'goto 1'
  click '#seat'
  same "$(ask 'document.querySelector(".shown [data-square=f6]").getAttribute("y")')" 3200
  shows 'goto 1'
  same "$(ask 'document.getElementById("graph")')" null
  no_errors
}

test_a_review_has_a_graph_that_fits_a_phone() {
  expect 0 stolb --seed 1 -c 'rollout 1 turns=30 save=played.stolb' -c 'each played.stolb save=game.stolb review depth=1'
  expect 0 stolb -c 'load game.stolb' -c "tag White $(printf 'W%.0s' {1..200})" -c 'save game.html'
  open game.html 320
  same "$(ask '[document.documentElement.scrollWidth, Math.round(document.querySelector(".shown").getBoundingClientRect().width)].join()')" 320,296
  same "$(ask 'Array.from(document.querySelectorAll("#graph polyline"), (curve) => curve.points.length).join()')" 31,31,31,31
  same "$(ask 'document.querySelectorAll("#graph [data-mistake]").length')" "$(grep -o '{review:' game.stolb | wc -l)"
  click '#graph'
  shows 'goto 15'
  same "$(ask 'document.querySelector("#players b").textContent.endsWith("%")')" true
  press home m
  same "$(ask 'document.querySelectorAll(".shown .drawn").length')" 2
  same "$(ask 'performance.getEntriesByType("resource").length')" 0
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
  for place in title h1 '#players bdi' .comment .comment:last-child dd:last-child; do
    same "$(ask "document.querySelector('$place').textContent")" "$text"
  done
  same "$(ask 'document.querySelectorAll("img, i, dl b").length')" 0
  press end
  same "$(ask 'document.getElementById("towers").textContent.includes("e2")')" true
  no_errors
}

run_tests
