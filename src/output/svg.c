#include "output/svg.h"

#include <math.h>
#include <string.h>

enum { DISC_RADIUS = 255, DISC_THICKNESS = 80, TOWER_ROOM = 600 };

#define GOLD "#f0b429"

/* In the order of TAVRELI_LETTERS, each within 100 of its middle. */
static const char *const EMBLEMS[] = {
    /* The volkhv's sun. */
    "M0-100l19 54 52-25-25 52 54 19-54 19 25 52-52-25-19 54-19-54-52 25 25-52-54-19 54-19-25-52 "
    "52 25zM0-34a34 34 0 1 0 1 0zM0-19a19 19 0 1 0 1 0z",
    /* The knyaz's crown. */
    "M-68 40l-30-98 58 44 40-76 40 76 58-44-30 98zM-68 54h136v26h-136zM0-18l16 22-16 22-16-22z",
    /* The ratoborets's gate tower. */
    "M-68-84h32v26h20v-26h32v26h20v-26h32v54l-16 16v70l20 10v18h-50v-46a22 22 0 0 0-44 0v46h-50"
    "v-18l20-10v-70l-16-16z",
    /* The luchnik's bow. */
    "M-36-96C46-72 46 72-36 96v-8C8 56 8-56-36-88zM-44-96h8v192h-8zM-100-26l26 17h30v18h-30"
    "l-26 17 10-26zM-36-9h33v18h-33zM25-9h29v-22l50 31-50 31v-22h-29z",
    /* The vsadnik's horse. */
    "M-48 86c0-44 38-54 40-86l-30 12-22 20-26-26 44-66 6-32 24 22c66-2 88 66 80 156zM-32-44"
    "a9 9 0 1 0 1 0z",
    /* The ratnik's helmet. */
    "M0-88C8-44 54-44 56 12H-56C-54-44-8-44 0-88zM-62 22h124v50l-26-8v-22h-26v34l-10 10-10-10v-34"
    "h-26v22l-26 8z",
    /* The helgi's crowned horse. */
    "M-44 94c0-34 32-42 34-64l-26 10-20 16-24-22 42-58h62c36 24 44 66 38 118zM-28-6a8 8 0 1 0 1 0z"
    "M-38-34l-18-54 32 22 17-36 17 36 32-22-18 54z"};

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
  FOR_EACH_SQUARE(square, shape_area(grid->shape)) {
    write_square(out, grid, square, set_has(&lit, square));
  }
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

/* Tavreli is the one game in C whose pieces differ in kind. */
int svg_emblem(const Variant *variant, char letter) {
  return variant->has_piece_kinds && !variant->file ? letter_index(TAVRELI_LETTERS, letter | 0x20)
                                                    : -1;
}

static void write_emblem(FILE *out, Point at, const char *scale, char letter, const char *paint) {
  const char *emblem = EMBLEMS[strcspn(TAVRELI_LETTERS, (char[2]){(char)(letter | 0x20)})];
  fprintf(out,
          "<path transform=\"translate(%d %d)scale(%s)\" d=\"%s\" fill=\"%s\" "
          "fill-rule=\"evenodd\"/>\n",
          at.x, at.y, scale, emblem, paint);
}

static void write_ellipse(FILE *out, Point at, int across, int down, const char *paint,
                          const char *edge, int width) {
  fprintf(out,
          "<ellipse cx=\"%d\" cy=\"%d\" rx=\"%d\" ry=\"%d\" fill=\"%s\" stroke=\"%s\" "
          "stroke-width=\"%d\"/>\n",
          at.x, at.y, across, down, paint, edge, width);
}

/* A golden rim is for a turned ratnik, and for a capital whose small letter is of the same colour,
   such as Lasca's officer. */
static bool has_rim(const Piece *piece, const Variant *variant) {
  for (const Piece *other = variant->pieces; other && other->glyph; other++)
    if (other->colour == piece->colour && *other->text == *piece->text + 'a' - 'A') return true;
  return piece->text[1] == '~';
}

static void write_face(FILE *out, Point at, int depth, const Piece *piece, const Variant *variant) {
  const char *paint = PAINTS[piece->colour].letter, *text = piece->text;
  write_ellipse(out, at, DISC_RADIUS, depth, PAINTS[piece->colour].face, INK, 10);
  if (has_rim(piece, variant))
    write_ellipse(out, at, DISC_RADIUS - 24, depth - 24, "none", GOLD, 40);
  if (svg_emblem(variant, *text) < 0) {
    write_ellipse(out, at, DISC_RADIUS * 3 / 4, depth * 3 / 4, "none", "#99999980", 10);
    /* The letter tells the colours apart in black-and-white print. */
    svg_label(out, (Point){at.x, at.y + depth * 3 / 10}, depth * 11 / 10, paint, (char[2]){*text});
  } else if (text[1] == '=') {
    write_emblem(out, (Point){at.x - 70, at.y}, "1.4", *text, paint);
    write_emblem(out, (Point){at.x + 120, at.y - 25}, ".8", text[2], paint);
  } else
    write_emblem(out, at, "1.55", *text, paint);
}

void svg_tower(FILE *out, Point corner, const Pile *pile, const Variant *variant) {
  /* The half-height of a face, which is tilted further where it has a kind to show. */
  int depth = variant->has_piece_kinds ? 200 : 125, room = TOWER_ROOM - 2 * depth;
  int thickness = pile->height * DISC_THICKNESS <= room ? DISC_THICKNESS : room / pile->height;
  int x = corner.x + CELL / 2, y = corner.y + (CELL + pile->height * thickness) / 2;
  for (const Piece *piece = pile->pieces; piece < pile->pieces + pile->height; piece++) {
    y -= thickness;
    fprintf(out,
            "<path d=\"M%d %dv%da%d %d 0 0 0 %d 0v%dz\" fill=\"%s\" stroke=\"%s\" "
            "stroke-width=\"%d\"/>\n",
            x - DISC_RADIUS, y, thickness, DISC_RADIUS, depth, 2 * DISC_RADIUS, -thickness,
            PAINTS[piece->colour].side, piece->colour == BLACK ? "#8c8c96" : INK,
            1 + thickness / 9);
  }
  write_face(out, (Point){x, y}, depth, &pile->pieces[pile->height - 1], variant);
}

void svg_height(FILE *out, Point corner, const Pile *pile) {
  if (pile->height < 2) return;
  char number[12];
  Point at = {corner.x + CELL - 112, corner.y + CELL - 150};
  write_ellipse(out, at, 104, 104, "#fff6d8", INK, 10);
  int size = snprintf(number, sizeof number, "%d", pile->height) > 1 ? 135 : 180;
  svg_label(out, (Point){at.x, at.y + size * 9 / 25}, size, INK, number);
}

/* It stops short of both middles, to leave the towers' faces clear, as the page's script does. */
void svg_arrow(FILE *out, ArrowKind kind, Point from, Point to) {
  if (from.x == to.x && from.y == to.y) return;
  double length = hypot(to.x - from.x, to.y - from.y), across = (to.x - from.x) / length,
         down = (to.y - from.y) / length;
  const double tail = 150, head = 370, middle = CELL / 2.0;
  fprintf(out,
          "<path class=\"%s\" d=\"M%.0f %.0fL%.0f %.0f\" stroke=\"%s\" stroke-width=\"56\" "
          "opacity=\"0.85\" marker-end=\"url(#%s)\"/>\n",
          ARROWS[kind].name, from.x + middle + tail * across, from.y + middle + tail * down,
          to.x + middle - head * across, to.y + middle - head * down, ARROWS[kind].paint,
          ARROWS[kind].name);
}
