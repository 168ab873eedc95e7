/* Every player's chance along the main line. One unit across is a move. */
#include "output/page/page.h"
#include "stolb/play/review.h"
#include "stolb/record/chances.h"
#include "stolb/variants/notation.h"

enum { HEIGHT = 1000 };

static int height_of(double chance) { return (int)(HEIGHT * (1 - chance)); }

static void write_curve(FILE *out, const Game *game, Colour colour) {
  fprintf(out, "<polyline class=\"%s\" points=\"", colour_name(colour));
  NodeId id = ROOT;
  double chances[COLOURS];
  do
    if (game_chances(game, id, chances))
      fprintf(out, "%u,%d ", game_node(game, id)->ply, height_of(chances[colour]));
  while ((id = game_node(game, id)->child));
  fputs("\"/>\n", out);
}

/* The graph is stretched to fit, so a dot is a line of no length, whose round ends are not. */
static void write_mistakes(FILE *out, const Game *game) {
  double chances[COLOURS];
  for (NodeId id = ROOT; (id = game_node(game, id)->child);) {
    const char *mark = mark_for(recorded_mistake(game, id).loss);
    if (!mark || !game_chances(game, id, chances)) continue;
    const Node *node = game_node(game, id);
    Position before = game_position(game, node->parent);
    fprintf(
        out,
        "<path data-mistake=\"%s\" data-move=\"n%u\" d=\"M%u %dh0\"><title>%s%s</title></path>\n",
        mark, id, node->ply, height_of(chances[before.turn.side]),
        move_record_text(&before, node->move).text, mark);
  }
}

void page_write_graph(FILE *out, const Game *game) {
  NodeId end = game_line_end(game, ROOT), last = end;
  double chances[COLOURS];
  while (last && !game_chances(game, last, chances)) last = game_node(game, last)->parent;
  if (!last) return;
  uint32_t moves = game_node(game, end)->ply;
  fprintf(out,
          "<svg id=\"graph\" viewBox=\"0 0 %u %d\" preserveAspectRatio=\"none\" role=\"img\" "
          "aria-label=\"each player's chance to win\">\n<path class=\"grid\" d=\"",
          moves, HEIGHT);
  for (int quarter = 1; quarter < 4; quarter++)
    fprintf(out, "M0 %dH%u", quarter * HEIGHT / 4, moves);
  fprintf(out, "\"/>\n<path id=\"cursor\" d=\"M0 0V%d\"/>\n", HEIGHT);
  FOR_EACH_BIT (colour, game_start(game)->players) write_curve(out, game, colour);
  write_mistakes(out, game);
  fputs("</svg>\n", out);
}
