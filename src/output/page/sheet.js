// Takes a solver's moves, tapped or typed. Each legal move is a hidden button, which is shown only
// when the solver must choose among several. Every word that it shows comes from the markup.
"use strict";

/** @type {(puzzle: Element) => void} */
const setPuzzle = (puzzle) => {
  /** @type {(selector: string) => HTMLElement[]} */
  const parts = (selector) => Array.from(puzzle.querySelectorAll(selector));
  const moves = parts(".choices button"), squares = parts("[data-square]"), [output] = parts("output");
  const input = /** @type {HTMLInputElement} */ (parts("input")[0]);
  let chosen = "";

  /** @type {(verdict: string, choices?: HTMLElement[]) => void} */
  const say = (verdict, choices = []) => {
    output.className = verdict;
    output.textContent = document.querySelector("main")?.dataset[verdict] || "";
    for (const move of moves) move.hidden = !choices.includes(move);
    if (verdict) (choices[choices.length - 1] || output).scrollIntoView({ block: "nearest" });
  };
  /** @type {(square: string) => void} */
  const choose = (square) => {
    const targets = moves.filter((move) => move.dataset.from === square).map((move) => move.dataset.to);
    chosen = targets.length ? square : "";
    for (const place of squares) {
      place.classList.toggle("chosen", place.dataset.square === chosen);
      place.classList.toggle("target", targets.includes(place.dataset.square));
    }
  };
  /** @type {(fitting: HTMLElement[]) => void} */
  const play = (fitting) => {
    if (fitting.length !== 1) return say(fitting.length ? "which" : "illegal", fitting);
    const isRight = "right" in fitting[0].dataset;
    input.value = fitting[0].getAttribute("value") || "";
    choose("");
    say(isRight ? "right" : "wrong");
    if (isRight) parts("details")[0].toggleAttribute("open", true);
  };
  /** @type {(from?: string, to?: string) => HTMLElement[]} */
  const between = (from, to) => moves.filter((move) => move.dataset.from === from && move.dataset.to === to);

  for (const move of moves) move.addEventListener("click", () => play([move]));
  for (const place of squares)
    place.addEventListener("click", () => {
      const square = place.dataset.square || "", fitting = between(chosen, square);
      if (fitting.length) return play(fitting);
      choose(square === chosen ? "" : square);
      say("");
    });
  // A move may be typed in full, or by its first and last squares, with a count if the tower splits.
  // The last square will do, as in Bc5, and a capital before it must be the piece's.
  parts("form")[0].addEventListener("submit", (event) => {
    event.preventDefault();
    const text = input.value.trim().toLowerCase().replace(/[\u0430\u0441\u0435]|\bo\b/g,
      (lookalike) => "ace0"["\u0430\u0441\u0435o".indexOf(lookalike)]);
    const named = text.match(/[a-l]\d+/g) || [], count = text.match(/\((\d+)\)/)?.[1];
    const spelt = moves.filter((move) => move.getAttribute("value")?.toLowerCase() === text);
    const letter = input.value.trim().match(/^[A-Z](?=[a-lx:(])/)?.[0], last = named[named.length - 1];
    const routed = (named.length === 1 ? moves.filter((move) => move.dataset.to === last) : between(named[0] || "", last))
      .filter((move) => !letter || move.dataset.letter?.toUpperCase() === letter)
      .filter((move) => named.every((square) => move.textContent?.includes(square)));
    const counted = routed.filter((move) => move.firstChild?.textContent === (count || move.dataset.height));
    play(spelt.length ? spelt : count || counted.length ? counted : routed);
  });
};

document.querySelectorAll(".puzzle").forEach(setPuzzle);
