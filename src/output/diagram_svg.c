/* A diagram as an SVG file. */
#include <string.h>

#include "output/svg.h"
#include "stolb/variants/notation.h"
#include "stolb/variants/position.h"

enum {
  UNITS_PER_PIXEL = 10,
  LINE = 240,
  NARROWEST = 6 * CELL,
  CAPTION_CHARACTER = 85, /* a generous guess at the width of one */
};

/* A line that is centred on the picture, in smaller letters if it is long. */
static void write_fitted(FILE *out, Point centre, const char *text) {
  int fitting = (2 * centre.x - MARGIN) / CAPTION_CHARACTER, length = utf8_length(text);
  svg_label(out, centre, length > fitting ? 1 + 150 * fitting / length : 150, INK, text);
}

void svg_diagram(FILE *out, const Diagram *diagram, const Grid *grid) {
  svg_board(out, grid, route_of(&diagram->last));
  /* A page colours the names of the squares, but nothing in this group. */
  fputs("<g>\n", out);
  FOR_EACH_SQUARE(square, grid->shape.occupied) {
    Pile pile = position_pile(&diagram->position, square);
    svg_tower(out, svg_corner(grid, square), &pile, variant_of(&diagram->position));
  }
  const StepFacts *last = &diagram->last;
  for (int leg = 0; last->piece && leg <= last->stop_total; leg++)
    svg_arrow(out, ARROW_PLAYED, svg_corner(grid, leg ? last->stops[leg - 1] : last->from),
              svg_corner(grid, leg < last->stop_total ? last->stops[leg] : last->to));
  for (const Arrow *arrow = diagram->arrows; arrow < diagram->arrows + diagram->arrow_total;
       arrow++)
    svg_arrow(out, ARROW_SUGGESTED, svg_corner(grid, arrow->from), svg_corner(grid, arrow->to));
  FOR_EACH_SQUARE(square, grid->shape.occupied) {
    Pile pile = position_pile(&diagram->position, square);
    svg_height(out, svg_corner(grid, square), &pile);
  }
  fputs("</g>\n", out);
}

/* A covered piece shows only its colour, so where pieces differ in kind, the towers are spelt out
   below the board. Returns the number of lines, and writes them unless `out` is NULL. */
static int write_tower_list(FILE *out, const Position *position, Point at) {
  enum { LINE_LENGTH = 54 };
  if (!variant_of(position)->has_piece_kinds) return 0;
  LongText line = {"towers, bottom first:"};
  int lines = 0, towers = 0;
  FOR_EACH_SQUARE(square, position_shape(position).occupied) {
    Pile pile = position_pile(position, square);
    if (pile_is_one_letter(&pile)) continue;
    towers++;
    LongText pieces = pile_text(&pile);
    if (strlen(line.text) + strlen(pieces.text) > LINE_LENGTH) {
      if (out) write_fitted(out, (Point){at.x, at.y + LINE * lines}, line.text);
      lines++;
      *line.text = '\0';
    }
    size_t used = strlen(line.text);
    snprintf(line.text + used, sizeof line.text - used, " %s (%.200s)", square_text(square).text,
             pieces.text);
  }
  if (out && towers) write_fitted(out, (Point){at.x, at.y + LINE * lines}, line.text);
  return lines + (towers > 0);
}

void diagram_write_svg(FILE *out, const Diagram *diagram) {
  Grid grid = grid_of(&diagram->position, diagram->seat);
  int board_width = CELL * grid.columns;
  int width = (board_width > NARROWEST ? board_width : NARROWEST) + 2 * MARGIN;
  Point below = {width / 2, MARGIN / 2 + CELL * grid.rows + MARGIN + LINE};
  int bottom = below.y + LINE * write_tower_list(NULL, &diagram->position, below);
  int height = bottom + (diagram->caption ? LINE : 0) + MARGIN / 2;
  fprintf(
      out,
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\""
      " font-family=\"sans-serif\" text-anchor=\"middle\">\n<title>%s</title>\n",
      width / UNITS_PER_PIXEL, height / UNITS_PER_PIXEL, width, height,
      position_text(&diagram->position).text);
  svg_definitions(out);
  fputs("<rect width=\"100%\" height=\"100%\" fill=\"#ffffff\"/>\n", out);
  fprintf(out, "<g transform=\"translate(%d %d)\">\n", (width - board_width) / 2, MARGIN / 2);
  svg_diagram(out, diagram, &grid);
  fputs("</g>\n", out);
  write_tower_list(out, &diagram->position, below);
  svg_label(out, (Point){width / 2, bottom}, 150, INK,
            verdict_summary(diagram->verdict, &diagram->position).text);
  if (diagram->caption) write_fitted(out, (Point){width / 2, bottom + LINE}, diagram->caption);
  fputs("</svg>\n", out);
}
