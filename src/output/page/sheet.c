/* Puzzles as one page. Their boards are drawn in full, so that it prints without its script. */
#include "output/page/page.h"
#include "output/rows.h"
#include "stolb/base/embed.h"
#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"
#include "stolb/variants/rules.h"

EMBED(char, sheet_frame, "src/output/page/sheet.html");
EMBED(char, sheet_style, "src/output/page/sheet.css");
EMBED(char, sheet_script, "src/output/page/sheet.js");

/* The style hides the answer's arrows until the answer is opened. */
static void write_board(FILE *out, const Position *position, Move answer) {
  Grid grid = grid_of(position, position->turn.side);
  Diagram diagram = position_diagram(position);
  StepFacts facts = move_facts(position, answer);
  for (int leg = 0; facts.piece && leg <= facts.stop_total && leg < MOST_ARROWS; leg++)
    diagram.arrows[diagram.arrow_total++] =
        (Arrow){leg ? facts.stops[leg - 1] : facts.from,
                leg < facts.stop_total ? facts.stops[leg] : facts.to};
  page_open_board(out, &grid, true, "img", position_text(position).text);
  svg_diagram(out, &diagram, &grid);
  FOR_EACH_SQUARE(square, grid.shape.open) {
    Point corner = svg_corner(&grid, square);
    fprintf(out, "<rect data-square=\"%s\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"/>\n",
            square_text(square).text, corner.x + 25, corner.y + 25, CELL - 50, CELL - 50);
  }
  fputs("</svg>\n", out);
}

static bool write_choices(FILE *out, const Position *position, Move answer, Error *error) {
  SCOPED MoveList moves = {0};
  if (!position_moves(position, &moves, error)) return false;
  FOR_EACH (move, &moves) {
    StepFacts facts = move_facts(position, *move);
    MoveText text = move_text(position, *move);
    fprintf(out, "<button hidden value=\"%s\"", text.text);
    if (move_same_child(*move, answer, &position->rules)) fputs(" data-right", out);
    if (facts.piece)
      fprintf(out, " data-from=\"%s\" data-to=\"%s\" data-height=\"%d\" data-letter=\"%c\"",
              square_text(facts.from).text, square_text(facts.to).text, facts.height,
              is_letter(*text.text) && position->rules.dice.count
                  ? *text.text
                  : position_pile(position, facts.from).pieces[facts.height - 1].glyph);
    fprintf(out, "><b>%d</b> %s</button>\n", facts.count, text.text);
  }
  return true;
}

/* On the board a covered piece shows only its colour, and in print hardly that. */
static void write_towers(FILE *out, const Position *position) {
  FOR_EACH_SQUARE(square, position_shape(position).occupied) {
    Pile pile = position_pile(position, square);
    if (pile.height < 2) continue;
    fprintf(out, "<li>%s ", square_text(square).text);
    for (int level = pile.height - 1; level >= 0; level--) {
      fprintf(out, "<svg viewBox=\"40 40 %d %d\" role=\"img\"><title>", CELL - 80, CELL - 80);
      page_write_piece_name(out, &pile.pieces[level], variant_of(position));
      fputs("</title>", out);
      svg_tower(out, (Point){0, 0}, &(Pile){1, {pile.pieces[level]}}, variant_of(position));
      fputs("</svg>", out);
    }
    fputs("</li>\n", out);
  }
}

static bool write_puzzle(FILE *out, const Puzzle *puzzle, size_t number, Error *error) {
  const Position *position = &puzzle->position;
  page_write_words(out, "<section class=\"puzzle\">\n<h2>{puzzle}");
  fprintf(out, " %zu <small>", number);
  markup_text(out, position_summary(position).text);
  fputs(" &#183; ", out);
  markup_text(out, rules_text(&position->rules).text);
  fputs("</small></h2>\n", out);
  write_board(out, position, puzzle->line.moves[0]);
  fputs("<ul class=\"towers\">\n", out);
  write_towers(out, position);
  page_write_words(out, "</ul>\n<form><label>{your move} <input autocomplete=\"off\" "
                        "autocapitalize=\"off\" spellcheck=\"false\"></label>"
                        "<button>{check}</button></form>\n<output></output>\n"
                        "<p class=\"choices\">\n");
  if (!write_choices(out, position, puzzle->line.moves[0], error)) return false;
  page_write_words(out, "</p>\n<details><summary>{answer}</summary>");
  fprintf(out, "%s</details>\n</section>\n", line_text(*position, &puzzle->line).text);
  return true;
}

bool page_write_sheet(FILE *out, const Puzzles *puzzles, Error *error) {
  const Puzzle *items = puzzles->items;
  bool has_ratniks = false;
  for (size_t i = 0; i < puzzles->size; i++)
    has_ratniks |= svg_emblem(variant_of(&items[i].position), 'p') >= 0;
  for (const char *rest = sheet_frame, *slot; (slot = page_next_slot(out, &rest));) {
    if (text_starts(slot, "{style}")) fprintf(out, "%s%s", page_common_style(), sheet_style);
    if (text_starts(slot, "{script}")) fputs(sheet_script, out);
    if (text_starts(slot, "{shapes}")) svg_definitions(out);
    if (text_starts(slot, "{key of the pieces}") && has_ratniks)
      page_write_words(out, "{about ratniks}");
    for (size_t i = 0; text_starts(slot, "{questions}") && i < puzzles->size; i++)
      if (!write_puzzle(out, &items[i], i + 1, error)) return false;
    for (size_t i = 0; text_starts(slot, "{lines}") && i < puzzles->size; i++)
      fprintf(out, "<li>%s</li>\n", line_text(items[i].position, &items[i].line).text);
  }
  return true;
}
