#include "output/page/page.h"

#include "output/page/parts.h"
#include "stolb/base/embed.h"
#include "stolb/variants/notation.h"
#include "stolb/variants/position.h"
#include "stolb/variants/rules.h"

EMBED(char, page_style, "src/output/page/page.css");
EMBED(char, page_script, "src/output/page/page.js");

static void write_element(FILE *out, const char *name, const char *text) {
  fprintf(out, "<%s>", name);
  markup_text(out, text);
  fprintf(out, "</%s>\n", name);
}

static void write_head(FILE *out, const char *title) {
  fputs("<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n",
        out);
  write_element(out, "title", title);
  fprintf(out, "<style>\n%s</style>\n</head>\n<body>\n", page_style);
  write_element(out, "h1", title);
}

static bool write_board(FILE *out, const Position *start, Colour seat, bool shown, Towers *towers,
                        Error *error) {
  Grid grid = grid_of(start, seat);
  fprintf(out,
          "<svg class=\"board%s\" viewBox=\"%d %d %d %d\" role=\"img\" aria-label=\"the board from "
          "%s's seat\">\n",
          shown ? " shown" : "", -MARGIN, -MARGIN / 10, CELL * grid.columns + MARGIN + MARGIN / 10,
          CELL * grid.rows + MARGIN, colour_name(seat));
  svg_board(out, &grid, 0);
  FOR_EACH_BIT (square, grid.shape.open) {
    Point corner = svg_corner(&grid, square);
    long number;
    if (!towers_number(towers, start, square, &number, error)) return false;
    fprintf(out, "<use data-square=\"%s\" x=\"%d\" y=\"%d\" href=\"#t%ld\"/>\n",
            square_text(square).text, corner.x, corner.y, number);
  }
  svg_arrow(out, ARROW_PLAYED, (Point){0, 0}, (Point){0, 0});
  svg_arrow(out, ARROW_SUGGESTED, (Point){0, 0}, (Point){0, 0});
  fputs("</svg>\n", out);
  return true;
}

static void write_players(FILE *out, const Game *game) {
  fputs("<ul id=\"players\">\n", out);
  FOR_EACH_BIT (colour, game_start(game)->players) {
    const Note *name = game_find_note(game, ROOT, NOTE_TAG, colour_tag(colour));
    fprintf(out, "<li class=\"%s\">", colour_name(colour));
    write_element(out, "bdi", name ? name->text : colour_name(colour));
    fputs("<b></b></li>\n", out);
  }
  fputs("</ul>\n", out);
}

static bool write_table(FILE *out, const Game *game, Colour seat, Towers *towers, Error *error) {
  const Position *start = game_start(game);
  fputs("<section id=\"table\">\n", out);
  FOR_EACH_BIT (colour, start->players | 1U << seat)
    if (!write_board(out, start, colour, colour == seat, towers, error)) return false;
  fputs("<nav>\n<button id=\"first\" title=\"start (Home)\">|&#8592;</button>\n"
        "<button id=\"back\" title=\"back (left arrow)\">&#8592;</button>\n"
        "<button id=\"forward\" title=\"forward (right arrow)\">&#8594;</button>\n"
        "<button id=\"last\" title=\"end (End)\">&#8594;|</button>\n"
        "<button id=\"mistake\" title=\"next mistake (M)\">?&#8594;</button>\n"
        "<button id=\"seat\" title=\"next seat (F)\">&#8635;</button>\n</nav>\n"
        "<p id=\"status\" aria-live=\"polite\"></p>\n",
        out);
  /* Discs show only colours. */
  if (variant_of(start)->has_piece_kinds) fputs("<p id=\"towers\"></p>\n", out);
  fputs("</section>\n", out);
  return true;
}

static void write_tag(FILE *out, const char *name, const char *text) {
  write_element(out, "dt", name);
  write_element(out, "dd", text);
}

static bool write_tags(FILE *out, const Game *game, Error *error) {
  SCOPED NoteList tags = {0};
  if (!game_notes(game, ROOT, NOTE_TAG, &tags, error)) return false;
  NodeId end = game_line_end(game, ROOT);
  Position last = game_position(game, end);
  Verdict verdict = game_verdict(game, end, &last);
  fputs("<dl>\n", out);
  if (verdict.over) write_tag(out, "Result", verdict_summary(verdict, &last).text);
  write_tag(out, "Rules", rules_text(&last.rules).text);
  for (size_t i = 0; i < tags.size; i++) write_tag(out, tags.items[i]->name, tags.items[i]->text);
  fputs("</dl>\n", out);
  return true;
}

static void write_towers(FILE *out, const Towers *towers) {
  fputs("<svg id=\"shapes\" aria-hidden=\"true\"><defs>\n", out);
  svg_definitions(out);
  for (size_t number = 0; number < towers->size; number++) {
    const Pile *pile = &towers->items[number];
    fprintf(out, "<g id=\"t%zu\">", number);
    if (!pile_is_one_letter(pile)) write_element(out, "title", pile_text(pile).text);
    svg_tower(out, (Point){0, 0}, pile);
    fputs("</g>\n", out);
  }
  fputs("</defs></svg>\n", out);
}

bool page_write(FILE *out, const Game *game, Colour seat, Error *error) {
  SCOPED Towers towers = {0};
  write_head(out, game_id(game) ? game_id(game) : variant_of(game_start(game))->name);
  fputs("<main>\n", out);
  if (!write_table(out, game, seat, &towers, error)) return false;
  fputs("<section id=\"record\">\n", out);
  write_players(out, game);
  page_write_graph(out, game);
  fputs("<div id=\"moves\">\n", out);
  if (!page_write_moves(out, game, &towers, error)) return false;
  fputs("</div>\n</section>\n</main>\n", out);
  if (!write_tags(out, game, error)) return false;
  write_towers(out, &towers);
  fprintf(out, "<script>\n%s</script>\n</body>\n</html>\n", page_script);
  return true;
}
