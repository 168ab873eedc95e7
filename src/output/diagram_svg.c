/* The board as SVG, seen from above, with each tower drawn from the side as a pile of discs.
   Lengths are whole numbers in a large view box, so no locale can put a comma in them. */
#include <string.h>

#include "output/diagram.h"
#include "stolb/variants/notation.h"
#include "stolb/variants/position.h"

enum {
  UNITS_PER_PIXEL = 10,
  CELL = 640,
  MARGIN = 300,
  LINE = 240,
  NARROWEST = 6 * CELL,
  DISC_RADIUS = 235,
  DISC_DEPTH = 105, /* the half-height of the ellipse that a disc's face shows */
  DISC_THICKNESS = 85,
  PILE_ROOM = 350,
  CAPTION_CHARACTER = 85, /* a generous guess at the width of one */
};

#define INK "#30281e"

static const struct {
  const char *face, *side, *letter;
} PAINTS[COLOURS] = {{"#ffffff", "#e9e6dd", INK},
                     {"#e04a3c", "#c2301f", "#ffffff"},
                     {"#44444c", "#222228", "#ffffff"},
                     {"#3aa561", "#21854a", "#ffffff"}};

typedef struct Point {
  int x, y;
} Point;

static void write_label(FILE *out, Point at, int size, const char *paint, const char *text) {
  fprintf(out, "<text x=\"%d\" y=\"%d\" font-size=\"%d\" fill=\"%s\">", at.x, at.y, size, paint);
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
  fputs("</text>\n", out);
}

/* A line that is centred on the picture, in smaller letters if it is long. */
static void write_fitted(FILE *out, Point centre, const char *text) {
  int fitting = (2 * centre.x - MARGIN) / CAPTION_CHARACTER, length = utf8_length(text);
  write_label(out, centre, length > fitting ? 1 + 150 * fitting / length : 150, INK, text);
}

static Point corner_of(Shape shape, Point origin, Square square) {
  return (Point){origin.x + CELL * square_file(square),
                 origin.y + CELL * (shape.ranks - 1 - square_rank(square))};
}

static void write_square(FILE *out, const Diagram *diagram, Point corner, Square square) {
  bool dark = (square_file(square) + square_rank(square)) % 2 == 0;
  const char *paint = dark ? "#cdb188" : "#f1e4c8";
  if (bits_have(diagram->last_from | diagram->last_to, square))
    paint = dark ? "#d9c65a" : "#f3e98c";
  if (!bits_have(position_shape(&diagram->position).open, square)) paint = "url(#wall)";
  fprintf(out, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"%s\"/>\n", corner.x,
          corner.y, CELL, CELL, paint);
}

static void write_tower(FILE *out, Point corner, Pile pile) {
  int thickness =
      pile.height * DISC_THICKNESS <= PILE_ROOM ? DISC_THICKNESS : PILE_ROOM / pile.height;
  int x = corner.x + CELL / 2, y = corner.y + (CELL + pile.height * thickness) / 2;
  for (const Piece *piece = pile.pieces; piece < pile.pieces + pile.height; piece++) {
    y -= thickness;
    fprintf(out,
            "<path d=\"M%d %dv%da%d %d 0 0 0 %d 0v%dz\" fill=\"%s\" stroke=\"%s\" "
            "stroke-width=\"%d\"/>\n",
            x - DISC_RADIUS, y, thickness, DISC_RADIUS, DISC_DEPTH, 2 * DISC_RADIUS, -thickness,
            PAINTS[piece->colour].side, piece->colour == BLACK ? "#8c8c96" : INK,
            1 + thickness / 9);
  }
  Colour owner = pile_owner(&pile);
  fprintf(out,
          "<ellipse cx=\"%d\" cy=\"%d\" rx=\"%d\" ry=\"%d\" fill=\"%s\" stroke=\"" INK
          "\" stroke-width=\"10\"/>\n",
          x, y, DISC_RADIUS, DISC_DEPTH, PAINTS[owner].face);
  /* The letter tells the colours apart in black-and-white print. */
  char label[16] = {*pile.pieces[pile.height - 1].text};
  if (pile.height > 1) snprintf(label + 1, sizeof label - 1, " %d", pile.height);
  write_label(out, (Point){x, y + 42}, 130, PAINTS[owner].letter, label);
}

static void write_frame(FILE *out, Point corner, int width, int height, const char *style) {
  fprintf(
      out,
      "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"none\" stroke-width=\"24\" %s/>\n",
      corner.x, corner.y, width, height, style);
}

static void write_board(FILE *out, const Diagram *diagram, Point origin) {
  Shape shape = position_shape(&diagram->position);
  FOR_EACH_BIT (square, shape_area(shape))
    write_square(out, diagram, corner_of(shape, origin, square), square);
  write_frame(out, origin, CELL * shape.files, CELL * shape.ranks, "stroke=\"" INK "\"");
  if (shape.citadel)
    write_frame(out, corner_of(shape, origin, bits_first(shape.citadel) + MAX_SIDE), 2 * CELL,
                2 * CELL, "stroke=\"#8a1c12\" stroke-dasharray=\"80 50\"");
  FOR_EACH_BIT (square, shape.occupied)
    write_tower(out, corner_of(shape, origin, square), position_pile(&diagram->position, square));
  for (int file = 0; file < shape.files; file++)
    write_label(out,
                (Point){origin.x + CELL * file + CELL / 2, origin.y + CELL * shape.ranks + 200},
                160, INK, (char[]){(char)('a' + file), 0});
  for (int rank = 0; rank < shape.ranks; rank++)
    write_label(
        out, (Point){origin.x - MARGIN / 2, origin.y + CELL * (shape.ranks - rank) - CELL / 2 + 55},
        160, INK, (char[]){(char)('1' + rank), 0});
}

/* Discs show only colours, so where pieces differ in kind, the towers are spelt out below the
   board. Returns the number of lines, and writes them unless `out` is NULL. */
static int write_tower_list(FILE *out, const Position *position, Point at) {
  enum { LINE_LENGTH = 54 };
  if (!variant_of(position)->has_piece_kinds) return 0;
  LongText line = {"towers, bottom first:"};
  int lines = 0, towers = 0;
  FOR_EACH_BIT (square, position_shape(position).occupied) {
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
    snprintf(line.text + used, sizeof line.text - used, " %s (%.100s)", square_text(square).text,
             pieces.text);
  }
  if (out && towers) write_fitted(out, (Point){at.x, at.y + LINE * lines}, line.text);
  return lines + (towers > 0);
}

void diagram_write_svg(FILE *out, const Diagram *diagram) {
  Shape shape = position_shape(&diagram->position);
  int board_width = CELL * shape.files;
  int width = (board_width > NARROWEST ? board_width : NARROWEST) + 2 * MARGIN;
  Point below = {width / 2, MARGIN / 2 + CELL * shape.ranks + MARGIN + LINE};
  int bottom = below.y + LINE * write_tower_list(NULL, &diagram->position, below);
  int height = bottom + (diagram->caption ? LINE : 0) + MARGIN / 2;
  fprintf(
      out,
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\""
      " font-family=\"sans-serif\" text-anchor=\"middle\">\n<title>%s</title>\n",
      width / UNITS_PER_PIXEL, height / UNITS_PER_PIXEL, width, height,
      position_text(&diagram->position).text);
  fputs("<pattern id=\"wall\" width=\"320\" height=\"320\" patternUnits=\"userSpaceOnUse\">"
        "<path d=\"M0 0h320v320H0z\" fill=\"#7d7468\"/>"
        "<path d=\"M0 0h320M0 160h320M0 320h320M80 0v160M240 160v160\" stroke=\"#c9c1b4\" "
        "stroke-width=\"16\"/>"
        "</pattern>\n<rect width=\"100%\" height=\"100%\" fill=\"#ffffff\"/>\n",
        out);
  write_board(out, diagram, (Point){(width - board_width) / 2, MARGIN / 2});
  write_tower_list(out, &diagram->position, below);
  write_label(out, (Point){width / 2, bottom}, 150, INK,
              verdict_summary(diagram->verdict, &diagram->position).text);
  if (diagram->caption) write_fitted(out, (Point){width / 2, bottom + LINE}, diagram->caption);
  fputs("</svg>\n", out);
}
