#include "output/page/page.h"

#include "stolb/base/embed.h"
#include "stolb/variants/notation.h"
#include "stolb/variants/position.h"
#include "stolb/variants/rules.h"

EMBED(char, common_style, "src/output/page/common.css");
EMBED(char, page_frame, "src/output/page/page.html");
EMBED(char, page_style, "src/output/page/page.css");
EMBED(char, page_script, "src/output/page/page.js");

const char *page_common_style(void) { return common_style; }

static void write_element(FILE *out, const char *name, const char *text) {
  fprintf(out, "<%s>", name);
  markup_text(out, text);
  fprintf(out, "</%s>\n", name);
}

void page_open_board(FILE *out, const Grid *grid, bool shown, const char *role, const char *label) {
  fprintf(out, "<svg class=\"board%s\" viewBox=\"%d %d %d %d\" role=\"%s\" aria-label=\"",
          shown ? " shown" : "", -MARGIN, -MARGIN / 10, CELL * grid->columns + MARGIN + MARGIN / 10,
          CELL * grid->rows + MARGIN, role);
  markup_text(out, label);
  fputs("\">\n", out);
}

/* The script puts the towers on it. */
static void write_board(FILE *out, const Position *start, Colour seat, bool shown) {
  Grid grid = grid_of(start, seat);
  LongText label = text_format(_("the board from %s's seat"), colour_object(seat));
  page_open_board(out, &grid, shown, "group", label.text);
  svg_board(out, &grid, (SquareSet){0});
  fputs("<g class=\"lit\"></g>\n", out);
  FOR_EACH_SQUARE(square, grid.shape.open) {
    Point corner = svg_corner(&grid, square);
    fprintf(out, "<use data-square=\"%s\" x=\"%d\" y=\"%d\"/>\n", square_text(square).text,
            corner.x, corner.y);
  }
  fputs("<g class=\"over\" aria-hidden=\"true\"></g></svg>\n", out);
}

static void write_players(FILE *out, const Game *game) {
  FOR_EACH_BIT (colour, game_start(game)->players) {
    const Note *name = game_find_note(game, ROOT, NOTE_TAG, colour_tag(colour));
    fprintf(out, "<li class=\"%s\">", colour_key(colour));
    write_element(out, "bdi", name ? name->text : colour_name(colour));
    fputs("<b></b></li>\n", out);
  }
}

static void write_tag(FILE *out, const char *name, const char *text) {
  write_element(out, "dt", in_context("tag", name));
  write_element(out, "dd", text);
}

static bool write_tags(FILE *out, const Game *game, Error *error) {
  SCOPED NoteList tags = {0};
  if (!game_notes(game, ROOT, NOTE_TAG, &tags, error)) return false;
  NodeId end = game_line_end(game, ROOT);
  Position last = game_position(game, end);
  Verdict verdict = game_verdict(game, end, &last);
  if (verdict.over) write_tag(out, "Result", verdict_summary(verdict, &last).text);
  write_tag(out, "Rules", rules_text(&last.rules).text);
  for (size_t i = 0; i < tags.size; i++) write_tag(out, tags.items[i]->name, tags.items[i]->text);
  return true;
}

/* A tower lists its pieces, bottom first. Each is a tower itself, which has a name. */
static bool write_towers(FILE *out, Towers *towers, const Variant *variant, Error *error) {
  svg_definitions(out);
  for (size_t number = 0; number < towers->size; number++) {
    Pile pile = towers->items[number];
    fprintf(out, "<g id=\"t%zu\" data-text=\"", number);
    markup_text(out, pile_text(&pile).text);
    fputs("\" data-pieces=\"", out);
    for (int level = 0; level < pile.height; level++) {
      long piece;
      if (!towers_number(towers, &(Pile){1, {pile.pieces[level]}}, &piece, error)) return false;
      fprintf(out, "%ld ", piece);
    }
    fputs("\" data-name=\"", out);
    if (pile.height == 1) page_write_piece_name(out, pile.pieces, variant);
    fprintf(out, "\"><path d=\"M0 0h%dv%dH0z\" fill=\"transparent\"/>\n", CELL, CELL);
    svg_tower(out, (Point){0, 0}, &pile, variant);
    fprintf(out, "</g><g id=\"h%zu\">", number);
    svg_height(out, (Point){0, 0}, &pile);
    fputs("</g>\n", out);
  }
  return true;
}

/* Fills a {slot} of page.html. */
static bool fill(FILE *out, const char *slot, const Game *game, Colour seat, Towers *towers,
                 Error *error) {
  const Position *start = game_start(game);
  if (text_starts(slot, "{title}"))
    markup_text(out, game_id(game) ? game_id(game) : _(variant_of(start)->name));
  if (text_starts(slot, "{style}")) fprintf(out, "%s%s", common_style, page_style);
  if (text_starts(slot, "{script}")) fputs(page_script, out);
  if (text_starts(slot, "{players}")) write_players(out, game);
  if (text_starts(slot, "{shapes}")) return write_towers(out, towers, variant_of(start), error);
  if (text_starts(slot, "{moves}")) return page_write_moves(out, game, towers, error);
  if (text_starts(slot, "{tags}")) return write_tags(out, game, error);
  if (text_starts(slot, "{key of the pieces}") && svg_emblem(variant_of(start), 'p') >= 0)
    page_write_words(out, "{about ratniks}");
  FOR_EACH_BIT (colour, text_starts(slot, "{boards}") ? start->players | 1U << seat : 0)
    write_board(out, start, colour, colour == seat);
  return true;
}

bool page_write(FILE *out, const Game *game, Colour seat, Error *error) {
  SCOPED Towers towers = {0};
  for (const char *rest = page_frame, *slot; (slot = page_next_slot(out, &rest));)
    if (!fill(out, slot, game, seat, &towers, error)) return false;
  return true;
}
