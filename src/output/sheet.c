#include "output/sheet.h"

#include <string.h>

#include "output/svg.h"
#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"

static const char STYLE[] =
    ":root { color-scheme: light dark; font: 16px/1.4 system-ui, sans-serif }\n"
    "main { max-width: 72rem; margin: auto }\n"
    ".puzzles { display: grid; gap: 1.5rem; margin-bottom: 2rem;\n"
    "  grid-template-columns: repeat(auto-fill, minmax(min(21rem, 100%), 1fr)) }\n"
    "section { break-inside: avoid }\n"
    "section > svg { width: 100%; height: auto }\n"
    "h2 { font-size: 1.1rem; margin: 0 0 .3rem }\n"
    "input, button { font: inherit; padding: .3rem }\n"
    "input { width: 8rem }\n"
    "output { display: block; min-height: 1.4em; font-weight: bold }\n"
    "summary { cursor: pointer; padding: .3rem 0 }\n"
    "@media print {\n"
    "  :root { color-scheme: light; font-size: 12px }\n"
    "  .puzzles { grid-template-columns: 1fr 1fr }\n"
    "  input { border: 0; border-bottom: 1px solid; width: 14rem }\n"
    "  button, output, section details, .on-screen, #answers:not([open]) { display: none }\n"
    "  #answers { break-before: page }\n"
    "}\n";

/* A move is known by its first and last squares, and by its count, which a whole tower may omit. */
static const char SCRIPT[] =
    "<script>\n"
    "for (const form of document.forms) form.onsubmit = event => {\n"
    "  event.preventDefault();\n"
    "  const text = form.elements.move.value.toLowerCase(), answer = form.dataset;\n"
    "  const squares = text.match(/[a-z]\\d+/g) ?? [];\n"
    "  const count = text.match(/\\((\\d+)\\)/)?.[1] ?? answer.height;\n"
    "  const right = squares[0] === answer.from && squares.at(-1) === answer.to &&\n"
    "    count === answer.count;\n"
    "  form.elements.verdict.value = right ? answer.right : answer.wrong;\n"
    "  if (right) form.nextElementSibling.open = true;\n"
    "};\n</script>\n";

LongText line_text(Position position, const ExpectedLine *line) {
  LongText result = {""};
  char *out = result.text, *last = result.text + sizeof result.text - sizeof(MoveText) - 1;
  for (int i = 0; i < line->size && out < last; i++) {
    out = stpcpy(stpcpy(out, i ? " " : ""), move_text(&position, line->moves[i]).text);
    position_play(&position, line->moves[i]);
  }
  return result;
}

static void write_puzzle(FILE *out, const Puzzle *puzzle, size_t number) {
  Diagram diagram = position_diagram(&puzzle->position);
  diagram.seat = puzzle->position.turn.side;
  StepFacts answer = move_facts(&puzzle->position, puzzle->line.moves[0]);
  fprintf(out, "<section>\n<h2>%s %zu</h2>\n", _("Puzzle"), number);
  diagram_write_svg(out, &diagram);
  fprintf(out,
          "<form data-from=\"%s\" data-to=\"%s\" data-count=\"%d\" data-height=\"%d\" "
          "data-right=\"%s\" data-wrong=\"%s\">\n"
          "<label>%s <input name=\"move\" autocomplete=\"off\" autocapitalize=\"off\">"
          "</label>\n<button>%s</button><output name=\"verdict\"></output>\n</form>\n"
          "<details><summary>%s</summary>",
          square_text(answer.from).text, square_text(answer.to).text, answer.count, answer.height,
          _("Right."), _("That is not it. Try again."), _("Your move:"), _("Check"), _("Answer"));
  markup_text(out, line_text(puzzle->position, &puzzle->line).text);
  fputs("</details>\n</section>\n", out);
}

void sheet_write(FILE *out, const Puzzles *puzzles) {
  fprintf(
      out,
      "<!DOCTYPE html>\n<html lang=\"%s\">\n<meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
      "<title>%s</title>\n<style>\n%s</style>\n<main>\n<h1>%s</h1>\n<p>%s</p>\n"
      "<p class=\"on-screen\">%s</p>\n<div class=\"puzzles\">\n",
      _("en"), _("Puzzles"), STYLE, _("Puzzles"),
      _("In each position, one move is much better than all the others. Write it by its squares, "
        "as in b1-c3. If only the top of a tower moves, say how many pieces, as in b1(2)-c3."),
      _("To print the answers on a page of their own, first open the list at the end."));
  for (size_t i = 0; i < puzzles->size; i++) write_puzzle(out, &puzzles->items[i], i + 1);
  fprintf(out, "</div>\n<details id=\"answers\"><summary>%s</summary>\n<ol>\n",
          _("All the answers"));
  for (size_t i = 0; i < puzzles->size; i++) {
    fputs("<li>", out);
    markup_text(out, line_text(puzzles->items[i].position, &puzzles->items[i].line).text);
    fputs("</li>\n", out);
  }
  fprintf(out, "</ol>\n</details>\n</main>\n%s</html>\n", SCRIPT);
}
