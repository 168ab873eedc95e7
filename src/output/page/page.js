// Steps through the game. Each move is a button, whose data name its parent and what it changes.
"use strict";

/** @type {(selector: string, root?: ParentNode) => HTMLElement[]} */
const all = (selector, root = document) => Array.from(root.querySelectorAll(selector));
/** @type {(id: string) => HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @type {(text: string | undefined) => string[]} */
const words = (text) => (text || "").split(" ").filter(Boolean);

const start = byId("n0"), graph = byId("graph"), boards = all(".board");
let current = start;

/** @type {Map<HTMLElement, HTMLElement[]>} The first child goes on with the line. */
const children = new Map(all(".move").map((move) => [move, []]));
/** @type {(move: HTMLElement) => HTMLElement | undefined} */
const parentOf = (move) => (move.dataset.parent ? byId(move.dataset.parent) : undefined);
/** @type {(move: HTMLElement | undefined) => HTMLElement[]} */
const childrenOf = (move) => (move && children.get(move)) || [];
for (const move of children.keys()) childrenOf(parentOf(move)).push(move);

/** @type {(move: HTMLElement, next: (move: HTMLElement) => HTMLElement | undefined) => HTMLElement[]} */
const follow = (move, next) => {
  const line = [move];
  for (let step = next(move); step; step = next(step)) line.push(step);
  return line;
};
/** @type {(move: HTMLElement) => HTMLElement[]} */
const lineFrom = (move) => follow(move, (step) => childrenOf(step)[0]);
const mainLine = lineFrom(start);

/** @type {(board: HTMLElement, kind: string) => void} The lengths are those of svg_arrow. */
const drawArrow = (board, kind) => {
  const [arrow] = all(`.${kind}`, board), middle = 320, tail = 120, head = 370;
  const [from, to] = words(current.dataset[kind]).map((square) => {
    const [place] = all(`[data-square="${square}"]`, board);
    return { x: Number(place.getAttribute("x")) + middle, y: Number(place.getAttribute("y")) + middle };
  });
  if (!arrow.classList.toggle("drawn", Boolean(to))) return;
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const across = (to.x - from.x) / length, down = (to.y - from.y) / length;
  arrow.setAttribute("d", `M${from.x + tail * across} ${from.y + tail * down}L${to.x - head * across} ${to.y - head * down}`);
};

/** @type {(path: HTMLElement[]) => void} */
const drawBoards = (path) => {
  /** @type {Record<string, string>} */
  const towers = Object.fromEntries(path.flatMap((move) => words(move.dataset.changes)).map((change) => change.split(":")));
  for (const place of all("[data-square]")) place.setAttribute("href", `#t${towers[place.dataset.square || ""] || -1}`);
  for (const board of boards) for (const kind of ["played", "suggested"]) drawArrow(board, kind);
  const spelt = Object.keys(towers).sort().flatMap((square) =>
    all(`#t${towers[square]} title`).map((title) => `${square}\u00a0(${title.textContent})`));
  for (const list of all("#towers")) list.textContent = spelt.length ? `towers, bottom first: ${spelt.join(" ")}` : "";
};

/** Only the list scrolls, so that on a phone the board stays in view. */
const scrollToCurrent = () => {
  const list = byId("moves"), top = current.offsetTop - list.scrollTop;
  if (top < 0 || top + current.offsetHeight > list.clientHeight) list.scrollTop += top - list.clientHeight / 2;
};

/** @type {(offset: number) => HTMLElement | undefined} */
const sibling = (offset) => {
  const siblings = childrenOf(parentOf(current));
  return siblings[siblings.indexOf(current) + offset];
};

/** @type {Record<string, () => HTMLElement | undefined>} Where each control leads, if anywhere. */
const targets = {
  first: () => (current === start ? undefined : start),
  back: () => parentOf(current),
  forward: () => childrenOf(current)[0],
  last: () => lineFrom(current).slice(1).pop(),
  mistake: () => lineFrom(current).slice(1).find((move) => move.dataset.mistake),
  above: () => sibling(-1),
  below: () => sibling(1),
};

/** @type {(move: HTMLElement | undefined) => void} */
const show = (move) => {
  if (!move) return;
  current.removeAttribute("aria-current");
  current = move;
  current.setAttribute("aria-current", "step");
  const path = follow(move, parentOf).reverse(), chances = words(move.dataset.chances);
  drawBoards(path);
  byId("status").textContent = move.dataset.status || "";
  all("#players b").forEach((figure, player) => (figure.textContent = chances[player] ? `${chances[player]}%` : ""));
  const ply = path.filter((step, index) => step === mainLine[index]).length - 1;
  if (graph) byId("cursor").setAttribute("transform", `translate(${ply})`);
  for (const button of all("nav button")) button.toggleAttribute("disabled", button.id in targets && !targets[button.id]());
  scrollToCurrent();
};

/** @type {(control: string) => void} */
const obey = (control) => {
  if (control !== "seat") return show(targets[control]());
  const next = (boards.findIndex((board) => board.classList.contains("shown")) + 1) % boards.length;
  boards.forEach((board, seat) => board.classList.toggle("shown", seat === next));
};

/** @type {Record<string, string>} */
const KEYS = {
  ArrowLeft: "back", ArrowRight: "forward", ArrowUp: "above", ArrowDown: "below",
  Home: "first", End: "last", m: "mistake", f: "seat",
};

document.addEventListener("keydown", (event) => {
  const control = KEYS[event.key] || KEYS[event.code.replace("Key", "").toLowerCase()];
  if (!control || event.ctrlKey || event.altKey || event.metaKey) return;
  // Where there is no variation to go to, up and down scroll the page as usual.
  if (!["above", "below"].includes(control) || targets[control]()) event.preventDefault();
  obey(control);
});
for (const button of all("nav button")) button.addEventListener("click", () => obey(button.id));
for (const move of children.keys()) move.addEventListener("click", () => show(move));
graph?.addEventListener("click", (event) => {
  const box = graph.getBoundingClientRect(), dot = /** @type {HTMLElement} */ (event.target).dataset.move;
  show(dot ? byId(dot) : mainLine[Math.round(((event.clientX - box.left) / box.width) * (mainLine.length - 1))]);
});
show(start);
