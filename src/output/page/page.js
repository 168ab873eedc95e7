// Steps through the game. Each move is a button, whose data name its parent and what it changes.
// Every word that it shows comes from the markup.
"use strict";

/** @type {(selector: string, root?: ParentNode) => HTMLElement[]} */
const all = (selector, root = document) => Array.from(root.querySelectorAll(selector));
/** @type {(id: string) => HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @type {(text: string | undefined) => string[]} */
const words = (text) => (text || "").split(" ").filter(Boolean);

/** @type {(parent: Element, name: string, attributes: Record<string, string | number>, text?: string) => Element} */
const draw = (parent, name, attributes, text = "") => {
  const shape = parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", name));
  for (const [key, value] of Object.entries(attributes)) shape.setAttribute(key, String(value));
  shape.textContent = text;
  return shape;
};

/** @type {(element: Element) => void} Few fonts have these two signs, so the style draws them. */
const drawSigns = (element) => {
  const text = element.lastChild, parts = text?.textContent?.split(/([\u2a71\u2a72])/) || [];
  if (parts.length > 1)
    text?.replaceWith(...parts.map((part, index) => (index % 2 ? Object.assign(document.createElement("span"),
      { className: part === "\u2a72" ? "sign" : "sign upturned", textContent: part }) : part)));
};

const CELL = 640; // as in svg.h
const start = byId("n0"), graph = byId("graph"), boards = all(".board"), moves = all(".move");
let current = start, chosenSquare = "";

// The tree of moves.

/** @type {Map<HTMLElement, HTMLElement[]>} The first child goes on with the line. */
const children = new Map(moves.map((move) => [move, []]));
/** @type {(move: HTMLElement) => HTMLElement | undefined} */
const parentOf = (move) => (move.dataset.parent ? byId(move.dataset.parent) : undefined);
/** @type {(move: HTMLElement | undefined) => HTMLElement[]} */
const childrenOf = (move) => (move && children.get(move)) || [];
/** @type {Map<HTMLElement | undefined, HTMLElement>} A refutation never goes on with the line. */
const refutations = new Map(all(".refutation > :first-child").map((move) => [parentOf(move), move]));
for (const move of moves) if (refutations.get(parentOf(move)) !== move) childrenOf(parentOf(move)).push(move);

/** @type {(move: HTMLElement, next: (move: HTMLElement) => HTMLElement | undefined) => HTMLElement[]} */
const follow = (move, next) => {
  const line = [move];
  for (let step = next(move); step; step = next(step)) line.push(step);
  return line;
};
/** @type {(move: HTMLElement) => HTMLElement[]} */
const lineFrom = (move) => follow(move, (step) => childrenOf(step)[0]);
const mainLine = lineFrom(start), onMainLine = new Set(mainLine);
/** @type {(move: HTMLElement) => HTMLElement[]} */
const betterLine = (move) => words(move.dataset.better).map(byId);
/** @type {HTMLElement | undefined} */
const worst = mainLine.filter((move) => move.dataset.loss).sort((a, b) => Number(b.dataset.loss) - Number(a.dataset.loss))[0];

// A review's line has the chances that were found for it as a whole.
for (const mistake of moves) {
  const refutation = refutations.get(mistake), [better] = betterLine(mistake);
  if (better && !onMainLine.has(better)) better.parentElement?.classList.add("better");
  for (const move of betterLine(mistake)) move.dataset.chances = move.dataset.chances || mistake.dataset.promise || "";
  for (const move of refutation ? lineFrom(refutation) : []) move.dataset.chances = mistake.dataset.chances || "";
}

/** The move of the game that the current line replaces or refutes; or else the current move. */
const moveOfGame = () => {
  const first = follow(current, parentOf).filter((move) => !onMainLine.has(move)).pop(), parent = first && parentOf(first);
  return !parent ? current : refutations.get(parent) === first ? parent : childrenOf(parent)[0];
};
/** The mistake whose lines are on offer. */
const subject = () => (current.dataset.better ? current : moveOfGame());

// The board.

/** @typedef {{x: number, y: number}} Point */
/** @type {(board: HTMLElement, square: string) => Point} */
const cornerOf = (board, square) => {
  const [place] = all(`[data-square="${square}"]`, board);
  return { x: Number(place.getAttribute("x")), y: Number(place.getAttribute("y")) };
};

/** @type {(over: Element, kind: string, route: Point[], aside: number, count: string) => void} */
const drawArrow = (over, kind, route, aside, count) => {
  const tail = 150, head = 370; // as in svg_arrow
  route.slice(1).forEach((to, leg) => {
    const from = route[leg], length = Math.hypot(to.x - from.x, to.y - from.y);
    if (!length) return draw(over, "circle", { class: `ring ${kind}`, cx: to.x + CELL / 2, cy: to.y + CELL / 2, r: 290 });
    const across = (to.x - from.x) / length, down = (to.y - from.y) / length;
    /** @type {(along: number, out: number) => number[]} */
    const at = (along, out) => [from.x + CELL / 2 + along * across - out * down, from.y + CELL / 2 + along * down + out * across];
    draw(over, "path", { class: kind, d: `M${at(tail, aside)}L${at(length - head, aside)}`, "marker-end": `url(#${kind})` });
    if (!count || leg) return;
    const [x, y] = at(tail, 1.9 * aside);
    draw(over, "circle", { class: `count ${kind}`, cx: x, cy: y, r: 105 });
    draw(over, "text", { x, y: y + 60 }, count);
  });
};

/** @type {(board: HTMLElement, over: Element) => void} Arrows that set out the same way go side by side. */
const drawArrows = (board, over) => {
  const [played, suggested] = ["played", "suggested"].map((kind) => {
    const [count, ...squares] = words(current.dataset[kind]), route = squares.map((square) => cornerOf(board, square));
    const [from, to] = route;
    return { count, route, way: to && [from.x, from.y, Math.atan2(to.y - from.y, to.x - from.x).toFixed(3)].join() };
  });
  const aside = played.way === suggested.way ? 125 : 0, numbered = aside && played.count !== suggested.count;
  drawArrow(over, "played", played.route, aside, numbered ? played.count : "");
  drawArrow(over, "suggested", suggested.route, -aside, numbered ? suggested.count : "");
  const [lit] = all(".lit", board);
  lit.textContent = "";
  for (const corner of played.route) draw(lit, "rect", { ...corner, width: CELL, height: CELL });
};

/** @type {(tower: string | undefined) => HTMLElement[]} From the top down. */
const piecesOf = (tower) => words(byId(`t${tower}`)?.dataset.pieces).reverse().map((piece) => byId(`t${piece}`));

/** @type {(pieces: HTMLElement[]) => void} */
const listPieces = (pieces) => {
  const [list] = all("#tower ol");
  byId("tower").hidden = !pieces.length;
  all("#tower h2 span")[0].textContent = chosenSquare;
  list.textContent = "";
  for (const piece of pieces) {
    const item = list.appendChild(document.createElement("li"));
    draw(draw(item, "svg", { viewBox: `0 0 ${CELL} ${CELL}`, "aria-hidden": "true" }), "use", { href: `#${piece.id}` });
    item.append(piece.dataset.name || "");
  }
};

const drawBoard = () => {
  const changes = follow(current, parentOf).reverse().flatMap((move) => words(move.dataset.changes));
  /** @type {Record<string, string>} */
  const towers = Object.fromEntries(changes.map((change) => change.split(":")));
  const [board] = all(".board.shown"), [over] = all(".over", board);
  over.textContent = "";
  drawArrows(board, over);
  for (const place of all("[data-square]", board)) {
    const square = place.dataset.square || "", pieces = piecesOf(towers[square]);
    place.setAttribute("href", `#t${towers[square] || -1}`);
    place.setAttribute("role", "button");
    place.setAttribute("aria-label", `${square}: ${pieces.map((piece) => piece.dataset.name).join("; ")}`);
    place.setAttribute("tabindex", pieces.length > 1 ? "0" : "-1");
    place.style.display = pieces.length ? "" : "none";
    if (pieces.length > 1) draw(over, "use", { ...cornerOf(board, square), href: `#h${towers[square]}` });
  }
  const chosen = piecesOf(towers[chosenSquare]);
  if (chosen.length) draw(over, "rect", { class: "chosen", ...cornerOf(board, chosenSquare), width: CELL, height: CELL });
  else chosenSquare = "";
  listPieces(chosen);
};

/** @type {(square?: string) => void} Choosing a tower again lets go of it. */
const choose = (square = "") => {
  chosenSquare = square === chosenSquare ? "" : square;
  drawBoard();
};

// The graph, of the main line.

const plies = mainLine.length - 1;
/** @type {(ply: number) => string} */
const across = (ply) => `${(100 * ply) / (plies || 1)}%`;

const drawGraph = () => {
  const curves = byId("curves"), colours = all("#players li").map((player) => player.className);
  curves.setAttribute("viewBox", `0 0 ${plies} 100`);
  all(".grid")[0].setAttribute("d", [25, 50, 75].map((height) => `M0 ${height}H${plies}`).join(""));
  const heights = mainLine.map((move) => words(move.dataset.chances).map((chance) => 100 - Number(chance)));
  colours.forEach((colour, player) => {
    const points = heights.flatMap((height, ply) => (height.length ? [ply, height[player]] : []));
    draw(curves, "polyline", { class: colour, points: points.join(" ") });
  });
  const numbers = mainLine.map((move) => Number(move.dataset.number)), span = numbers[plies] - numbers[1];
  const round = 10 ** Math.floor(Math.log10(Math.max(span / 6, 1)));
  const gap = round * ([1, 2, 5].find((factor) => 6 * factor * round >= span) || 10);
  mainLine.forEach((move, ply) => {
    if (numbers[ply] % gap === 0 && numbers[ply] !== numbers[ply - 1])
      draw(graph, "text", { class: "number", x: across(ply), y: "100%", dy: 13 }, String(numbers[ply]));
    const mark = move.dataset.mistake, height = heights[ply][colours.findIndex((colour) => move.classList.contains(colour))];
    if (!mark || height === undefined) return;
    const r = move === worst ? 8 : 3 + ["?!", "?", "??"].indexOf(mark);
    const dot = draw(graph, "circle", { cx: across(ply), cy: `${height}%`, r, "data-mistake": mark, "data-move": move.id });
    draw(dot, "title", {}, move.textContent || "");
    dot.classList.toggle("worst", move === worst);
  });
  graph.append(...all("circle.worst"));
};

// The controls.

/** @type {(offset: number) => HTMLElement | undefined} */
const sibling = (offset) => {
  const siblings = childrenOf(parentOf(current));
  return siblings[siblings.indexOf(current) + offset];
};
/** @type {(first: HTMLElement | undefined) => HTMLElement | undefined} */
const unlessEntered = (first) => (first && follow(current, parentOf).includes(first) ? undefined : first);

/** @type {Record<string, () => HTMLElement | undefined>} Where each control leads, if anywhere. */
const targets = {
  first: () => (current === start ? undefined : start),
  back: () => parentOf(current),
  forward: () => childrenOf(current)[0],
  last: () => lineFrom(current).slice(1).pop(),
  mistake: () => [...lineFrom(current).slice(1), ...lineFrom(moveOfGame()).slice(1)].find((move) => move.dataset.mistake),
  worst: () => worst,
  better: () => unlessEntered(betterLine(subject())[0]),
  refute: () => unlessEntered(refutations.get(subject())),
  leave: () => (onMainLine.has(current) ? undefined : moveOfGame()),
  above: () => sibling(-1),
  below: () => sibling(1),
};

/** @type {(move: HTMLElement | undefined) => string} Without its number. */
const nameOf = (move) => move?.textContent?.replace(/^\d+\.+ /, "") || "";

const describeMove = () => {
  const played = byId("last-move"), chances = words(current.dataset.chances), sequel = lineFrom(current).slice(1);
  const isNumbered = current === start || current.querySelector("small");
  played.textContent = (isNumbered ? "" : `${current.dataset.number}... `) + current.textContent;
  drawSigns(played);
  played.dataset.mistake = current.dataset.mistake || "";
  played.className = current === start ? "" : current.classList[1];
  byId("status").textContent = current.dataset.status || "";
  byId("remarks").replaceChildren(
    ...all(`#moves [data-of=${current.id}]`).flatMap((remark) => [remark.cloneNode(true), " "]),
    onMainLine.has(current) ? "" : sequel.slice(0, 4).map(nameOf).join(" ") + (sequel.length > 4 ? " \u2026" : ""));
  all("#players b").forEach((figure, player) => (figure.textContent = /\d/.test(chances[player]) ? `${chances[player]}%` : ""));
  for (const button of all("nav button")) button.toggleAttribute("disabled", button.id in targets && !targets[button.id]());
  for (const button of all("#lines button")) {
    const target = targets[button.id]();
    button.hidden = !target;
    // Away from the mistake, the refutation says what it answers.
    const line = button.id === "refute" && subject() !== current ? [subject(), target] : [target];
    for (const name of all("span", button)) name.textContent = line.map(nameOf).join(" ");
  }
  for (const end of ["x1", "x2"]) byId("cursor").setAttribute(end, across(mainLine.indexOf(moveOfGame())));
};

/** Only the list scrolls, so that the board stays in view. */
const scrollToCurrent = () => {
  const list = byId("moves"), top = current.offsetTop - list.scrollTop;
  if (top < 0 || top + current.offsetHeight > list.clientHeight) list.scrollTop += top - list.clientHeight / 3;
};

/** @type {(move: HTMLElement | undefined) => void} */
const show = (move) => {
  if (!move) return;
  current.removeAttribute("aria-current");
  current.tabIndex = -1;
  current = move;
  current.setAttribute("aria-current", "step");
  current.tabIndex = 0;
  // The focus goes along, or Space would press a move that was clicked earlier.
  if (document.activeElement?.matches(".move, #lines button")) current.focus({ preventScroll: true });
  drawBoard();
  describeMove();
  scrollToCurrent();
};

/** @type {(control: string) => void} */
const obey = (control) => {
  if (control === "close" || (control === "leave" && chosenSquare)) return choose();
  if (control !== "seat") return show(targets[control]());
  const next = (boards.findIndex((board) => board.classList.contains("shown")) + 1) % boards.length;
  boards.forEach((board, seat) => board.classList.toggle("shown", seat === next));
  drawBoard();
};

/** @type {Record<string, string>} */
const KEYS = {
  ArrowLeft: "back", ArrowRight: "forward", ArrowUp: "above", ArrowDown: "below", Home: "first", End: "last",
  m: "mistake", w: "worst", b: "better", r: "refute", Escape: "leave", f: "seat",
};

document.addEventListener("keydown", (event) => {
  const square = /** @type {HTMLElement} */ (event.target).dataset.square;
  if (square && [" ", "Enter"].includes(event.key)) {
    event.preventDefault();
    return choose(square);
  }
  const control = KEYS[event.key] || KEYS[event.code.replace("Key", "").toLowerCase()];
  if (!control || event.ctrlKey || event.altKey || event.metaKey) return;
  // Where there is no variation to go to, up and down scroll the page as usual.
  if (!["above", "below"].includes(control) || targets[control]()) event.preventDefault();
  obey(control);
});
for (const button of all("button:not(.move)")) button.addEventListener("click", () => obey(button.id));
for (const board of boards)
  board.addEventListener("click", (event) => choose(/** @type {HTMLElement} */ (event.target).dataset.square));
for (const move of moves) {
  move.tabIndex = -1;
  move.addEventListener("click", () => show(move));
}
graph.addEventListener("click", (event) => {
  const box = graph.getBoundingClientRect(), dot = /** @type {HTMLElement} */ (event.target).dataset.move;
  show(dot ? byId(dot) : mainLine[Math.round(((event.clientX - box.left) / box.width) * plies)]);
});

// The address keeps the place. Browsers limit how often it may change, so a held key does not write it.
// It has the move's number without the n of its id, or the browser would scroll there.
const showAddress = () => show(moves.find((move) => move.id === `n${location.hash.slice(1)}`) || start);
const writeAddress = () => {
  if ((location.hash || "#0") !== `#${current.id.slice(1)}`) history.replaceState(null, "", `#${current.id.slice(1)}`);
};
for (const type of ["click", "keyup"]) document.addEventListener(type, writeAddress);
addEventListener("hashchange", showAddress);

all(".move, #key dt").forEach(drawSigns);
worst?.classList.add("worst");
if (mainLine.slice(1).some((move) => move.dataset.chances)) drawGraph();
else byId("chart").hidden = true;
showAddress();
