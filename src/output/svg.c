#include "output/svg.h"

#include <math.h>

#include "stolb/variants/position.h"

enum {
  DISC_RADIUS = 235,
  DISC_DEPTH = 105, /* the half-height of the ellipse that a disc's face shows */
  DISC_THICKNESS = 85,
  PILE_ROOM = 350,
};

static const struct {
  const char *face, *side, *letter;
} PAINTS[COLOURS] = {{"#ffffff", "#e9e6dd", INK},
                     {"#e04a3c", "#c2301f", "#ffffff"},
                     {"#44444c", "#222228", "#ffffff"},
                     {"#3aa561", "#21854a", "#ffffff"}};

static const struct {
  const char *name, *paint;
} ARROWS[] = {{"played", "#1f5fbf"}, {"suggested", "#15781b"}};

void markup_text(FILE *out, const char *text) {
  while (*text) {
    uint32_t c = utf8_next(&text);
    char bytes[4];
    if (is_control(c))
      fprintf(out, "\\u%04x", c);
    else if (letter_index("<>&\"'", (int)c) >= 0)
      fprintf(out, "&#%u;", c);
    else
      fwrite(bytes, 1, (size_t)utf8_encode(c, bytes), out);
  }
}

void svg_label(FILE *out, Point at, int size, const char *paint, const char *text) {
  fprintf(out, "<text x=\"%d\" y=\"%d\" font-size=\"%d\" fill=\"%s\">", at.x, at.y, size, paint);
  markup_text(out, text);
  fputs("</text>\n", out);
}

void svg_definitions(FILE *out) {
  fputs("<pattern id=\"wall\" width=\"320\" height=\"320\" patternUnits=\"userSpaceOnUse\">"
        "<path d=\"M0 0h320v320H0z\" fill=\"#7d7468\"/>"
        "<path d=\"M0 0h320M0 160h320M0 320h320M80 0v160M240 160v160\" stroke=\"#c9c1b4\" "
        "stroke-width=\"16\"/></pattern>\n",
        out);
  for (int kind = 0; kind < LENGTH(ARROWS); kind++)
    fprintf(out,
            "<marker id=\"%s\" viewBox=\"0 0 4 4\" markerWidth=\"4\" markerHeight=\"4\" refX=\"1\" "
            "refY=\"2\" orient=\"auto\"><path d=\"M1 0L4 2L1 4z\" fill=\"%s\"/></marker>\n",
            ARROWS[kind].name, ARROWS[kind].paint);
}

Point svg_corner(const Grid *grid, Square square) {
  int place = 0;
  while (grid_square(grid, place % grid->columns, place / grid->columns) != square) place++;
  return (Point){CELL * (place % grid->columns), CELL * (place / grid->columns)};
}

static void write_square(FILE *out, const Grid *grid, Square square, bool lit) {
  bool dark = (file_of(square) + rank_of(square)) % 2 == 0;
  const char *paint = dark ? "#cdb188" : "#f1e4c8";
  if (lit) paint = dark ? "#d9c65a" : "#f3e98c";
  if (!set_has(&grid->shape.open, square)) paint = "url(#wall)";
  Point corner = svg_corner(grid, square);
  fprintf(out, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"%s\"/>\n", corner.x,
          corner.y, CELL, CELL, paint);
}

static void write_frame(FILE *out, Point corner, int width, int height, const char *style) {
  fprintf(
      out,
      "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"none\" stroke-width=\"24\" %s/>\n",
      corner.x, corner.y, width, height, style);
}

void svg_board(FILE *out, const Grid *grid, SquareSet lit) {
  int width = CELL * grid->columns, height = CELL * grid->rows;
  FOR_EACH_SQUARE(square, shape_area(grid->shape))
  write_square(out, grid, square, set_has(&lit, square));
  write_frame(out, (Point){0, 0}, width, height, "stroke=\"" INK "\"");
  if (grid->shape.has_citadel)
    write_frame(out, (Point){width / 2 - CELL, height / 2 - CELL}, 2 * CELL, 2 * CELL,
                "stroke=\"#8a1c12\" stroke-dasharray=\"80 50\"");
  for (int column = 0; column < grid->columns; column++)
    svg_label(out, (Point){CELL * column + CELL / 2, height + 200}, 160, INK,
              grid_column_name(grid, column).text);
  for (int row = 0; row < grid->rows; row++)
    svg_label(out, (Point){-MARGIN / 2, CELL * row + CELL / 2 + 55}, 160, INK,
              grid_row_name(grid, row).text);
}

void svg_tower(FILE *out, Point corner, const Pile *pile) {
  int thickness =
      pile->height * DISC_THICKNESS <= PILE_ROOM ? DISC_THICKNESS : PILE_ROOM / pile->height;
  int x = corner.x + CELL / 2, y = corner.y + (CELL + pile->height * thickness) / 2;
  for (const Piece *piece = pile->pieces; piece < pile->pieces + pile->height; piece++) {
    y -= thickness;
    fprintf(out,
            "<path d=\"M%d %dv%da%d %d 0 0 0 %d 0v%dz\" fill=\"%s\" stroke=\"%s\" "
            "stroke-width=\"%d\"/>\n",
            x - DISC_RADIUS, y, thickness, DISC_RADIUS, DISC_DEPTH, 2 * DISC_RADIUS, -thickness,
            PAINTS[piece->colour].side, piece->colour == BLACK ? "#8c8c96" : INK,
            1 + thickness / 9);
  }
  Colour owner = pile_owner(pile);
  fprintf(out,
          "<ellipse cx=\"%d\" cy=\"%d\" rx=\"%d\" ry=\"%d\" fill=\"%s\" stroke=\"" INK
          "\" stroke-width=\"10\"/>\n",
          x, y, DISC_RADIUS, DISC_DEPTH, PAINTS[owner].face);
  /* The letter tells the colours apart in black-and-white print. */
  char label[16] = {*pile->pieces[pile->height - 1].text};
  if (pile->height > 1) snprintf(label + 1, sizeof label - 1, " %d", pile->height);
  svg_label(out, (Point){x, y + 42}, 130, PAINTS[owner].letter, label);
}

/* It stops short of both middles, to leave the towers' letters clear. The page's script
   does alike. */
void svg_arrow(FILE *out, ArrowKind kind, Point from, Point to) {
  double length = fmax(hypot(to.x - from.x, to.y - from.y), 1), across = (to.x - from.x) / length,
         down = (to.y - from.y) / length;
  const double tail = 120, head = 370, middle = CELL / 2.0;
  fprintf(out,
          "<path class=\"%s\" d=\"M%.0f %.0fL%.0f %.0f\" stroke=\"%s\" stroke-width=\"70\" "
          "opacity=\"0.7\" marker-end=\"url(#%s)\"/>\n",
          ARROWS[kind].name, from.x + middle + tail * across, from.y + middle + tail * down,
          to.x + middle - head * across, to.y + middle - head * down, ARROWS[kind].paint,
          ARROWS[kind].name);
}
