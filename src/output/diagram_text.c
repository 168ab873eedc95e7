/* The board on a terminal, with a panel beside it and the towers spelt out below. */
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "output/diagram.h"
#include "stolb/base/words.h"
#include "stolb/variants/notation.h"
#include "stolb/variants/position.h"

enum { CELL_WIDTH = 6, TALLEST_IN_CELL = CELL_WIDTH - 2, SCREEN_WIDTH = 80, PANEL_LINES = 12 };

#define DIM "\033[2m"
#define BRIGHT "\033[1;33m"

typedef struct PanelLine {
  char text[80];
  const char *code;
} PanelLine;

typedef struct Panel {
  int size;
  PanelLine lines[PANEL_LINES];
} Panel;

static void paint(const View *view, const char *code, const char *text, int length) {
  bool coloured = view->colour && code;
  fprintf(view->out, "%s%.*s%s", coloured ? code : "", length, text, coloured ? COLOUR_RESET : "");
}

static const char *brackets_for(const Diagram *diagram, Shape shape, Square square) {
  if (set_has(&diagram->chosen, square)) return "<>";
  if (set_has(&diagram->targets, square)) return "()";
  if (set_has(&diagram->threatened, square)) return "!!";
  SquareSet route = route_of(&diagram->last);
  if (set_has(&route, square)) return "[]";
  bool is_central = abs(2 * file_of(square) + 1 - shape.files) == 1 &&
                    abs(2 * rank_of(square) + 1 - shape.ranks) == 1;
  return shape.has_citadel && is_central ? "{}" : "  ";
}

/* A low tower is spelt from the bottom up; a tall one is its top piece and its height. */
static void write_cell(const View *view, const Diagram *diagram, Shape shape, Square square) {
  Pile pile = position_pile(&diagram->position, square);
  int first = pile.height > TALLEST_IN_CELL ? pile.height - 1 : 0;
  CountText rest = first ? count_text((Count)pile.height) : (CountText){""};
  if (pile.height == 0) stpcpy(rest.text, set_has(&shape.open, square) ? "." : "###");
  int length = pile.height - first + (int)strlen(rest.text), left = (TALLEST_IN_CELL - length) / 2;
  const char *brackets = brackets_for(diagram, shape, square);
  const char *code = *brackets == ' ' ? NULL : BRIGHT;
  fprintf(view->out, "%*s", left, "");
  paint(view, code, brackets, 1);
  for (const Piece *piece = pile.pieces + first; piece < pile.pieces + pile.height; piece++)
    paint(view, colour_code(piece->colour), &piece->glyph, 1);
  paint(view, pile.height ? NULL : DIM, rest.text, length);
  paint(view, code, brackets + 1, 1);
  fprintf(view->out, "%*s", TALLEST_IN_CELL - length - left, "");
}

PRINTF_LIKE(3) static void add_line(Panel *panel, const char *code, const char *format, ...) {
  PanelLine *line = &panel->lines[panel->size++];
  line->code = code;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(line->text, sizeof line->text, _(format), arguments);
  va_end(arguments);
}

static Panel make_panel(const Diagram *diagram) {
  const Position *position = &diagram->position;
  Turn turn = position->turn;
  Panel panel = {0};
  if (diagram->verdict.over) {
    add_line(&panel, NULL, "game over: %s", shown_name(verdict_label(diagram->verdict)));
  } else if (position->players) {
    add_line(&panel, colour_code(turn.side), "%s to move", colour_name(turn.side));
    if (!position->rules.dice.count)
      add_line(&panel, NULL, "move %u", position_move_number(position));
    else if (diagram->recorded_roll)
      add_line(&panel, NULL, "turn %u, threw %s", turn.counter + 1,
               roll_text(&position->rules.dice, diagram->recorded_roll).text);
    else if (turn.roll)
      add_line(&panel, NULL, "turn %u, roll %s", turn.counter + 1,
               roll_text(&position->rules.dice, turn.roll).text);
    else
      add_line(&panel, NULL, "turn %u, no roll", turn.counter + 1);
  }
  FOR_EACH_BIT (colour, position->players)
    add_line(&panel, colour_code(colour), "%*s %2d%s",
             PADDED(-colour_columns(), colour_name(colour)), position_score(position, colour),
             bits_have(diagram->verdict.winners, colour) ? _("  wins") : "");
  if (set_size(diagram->chosen)) add_line(&panel, DIM, "< > can go to ( )");
  if (diagram->last.piece) add_line(&panel, DIM, "[ ] last move");
  if (set_size(diagram->threatened)) add_line(&panel, DIM, "! ! can be taken");
  if (position_shape(position).has_citadel) add_line(&panel, DIM, "{ } citadel");
  return panel;
}

static void end_row(const View *view, const Panel *panel, int row) {
  if (row < panel->size) {
    fputs("  ", view->out);
    paint(view, panel->lines[row].code, panel->lines[row].text, (int)sizeof panel->lines[row].text);
  }
  fputc('\n', view->out);
}

static void write_towers(const View *view, const Position *position, Shape shape) {
  int column = 0;
  for (int file = 0; file < shape.files; file++)
    for (int rank = 0; rank < shape.ranks; rank++) {
      Square square = square_of(file, rank);
      Pile pile = position_pile(position, square);
      if (pile.height == 0 || pile_is_one_letter(&pile)) continue;
      const char *label = column ? "" : _("towers, bottom first:");
      fputs(label, view->out);
      column += utf8_length(label);
      int width = (int)(strlen("  d4 ()") + strlen(pile_text(&pile).text));
      if (column + width >= SCREEN_WIDTH) column = fprintf(view->out, "\n");
      column += width;
      fprintf(view->out, "  %s (", square_text(square).text);
      for (const Piece *piece = pile.pieces; piece < pile.pieces + pile.height; piece++)
        paint(view, colour_code(piece->colour), piece->text, sizeof piece->text);
      fputc(')', view->out);
    }
  if (column > 0) fputc('\n', view->out);
}

void diagram_write_text(const View *view, const Diagram *diagram) {
  FILE *out = view->out;
  Grid grid = grid_of(&diagram->position, diagram->seat);
  Shape shape = grid.shape;
  Panel panel = make_panel(diagram);
  /* Beside a wider board, the panel would not fit the screen. */
  bool is_wide = grid.columns > TILE_SIDE;
  int margin = shape.ranks > 9 ? 2 : 1, line = 0;
  for (int row = 0; row < grid.rows; row++) {
    fprintf(out, "%*s |", margin, grid_row_name(&grid, row).text);
    for (int column = 0; column < grid.columns; column++)
      write_cell(view, diagram, shape, grid_square(&grid, column, row));
    fputc('|', out);
    end_row(view, &panel, is_wide ? PANEL_LINES : line++);
  }
  for (int column = 0; column < grid.columns; column++)
    fprintf(out, "%*s", CELL_WIDTH + (column ? 0 : margin - 1),
            grid_column_name(&grid, column).text);
  if (!is_wide && line < panel.size) fputs("    ", out);
  end_row(view, &panel, is_wide ? PANEL_LINES : line++);
  for (; line < panel.size; line++) {
    fprintf(out, "%*s", is_wide ? margin : CELL_WIDTH * grid.columns + margin + 3, "");
    end_row(view, &panel, line);
  }
  write_towers(view, &diagram->position, shape);
}
