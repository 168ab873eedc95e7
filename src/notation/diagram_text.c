/* The board on a terminal, with a panel beside it and the towers spelt out below. */
#include <string.h>

#include "stolb/diagram.h"
#include "stolb/notation.h"
#include "stolb/text.h"

enum { CELL_WIDTH = 6, TALLEST_IN_CELL = CELL_WIDTH - 2, SCREEN_WIDTH = 80, PANEL_LINES = 12 };

#define DIM "\033[2m"
#define BRIGHT "\033[1;33m"

typedef struct PanelLine {
  char text[56];
  const char *code;
} PanelLine;

typedef struct Panel {
  int size;
  PanelLine lines[PANEL_LINES];
} Panel;

/* Black is drawn blue, and white in the terminal's own colour, so both show on any background. */
const char *colour_code(int colour) {
  static const char *const CODES[] = {"\033[1m", "\033[1;31m", "\033[1;34m", "\033[1;32m"};
  return CODES[colour];
}

static void paint(FILE *out, const Diagram *diagram, const char *code, const char *text,
                  int length) {
  bool coloured = diagram->colour && code;
  fprintf(out, "%s%.*s%s", coloured ? code : "", length, text, coloured ? COLOUR_RESET : "");
}

static void paint_checkers(FILE *out, const Diagram *diagram, const char *letters) {
  for (; *letters; letters++) {
    int colour = letter_index(COLOUR_LETTERS, *letters | 0x20);
    paint(out, diagram, colour >= 0 && is_letter(*letters) ? colour_code(colour) : NULL, letters,
          1);
  }
}

static const char *brackets_for(const Diagram *diagram, int square) {
  const Position *position = diagram->position;
  if (bits_have(diagram->chosen, square)) return "<>";
  if (bits_have(diagram->targets, square)) return "()";
  if (bits_have(diagram->last_from | diagram->last_to, square)) return "[]";
  return position->rules.citadel && bits_have(position->board.centre, square) ? "{}" : "  ";
}

/* A low tower is spelt from the bottom up, its owner in capitals; a tall one is owner and height.
 */
static void write_cell(FILE *out, const Diagram *diagram, int square) {
  const Board *board = &diagram->position->board;
  Tower tower = board_tower(board, square);
  LongText content = tower_text(tower);
  int owner = COLOUR_LETTERS[tower_owner(tower)] - ('a' - 'A');
  if (tower.height > TALLEST_IN_CELL)
    snprintf(content.text, sizeof content.text, "%c%d", owner, tower.height);
  else if (tower.height > 0)
    content.text[tower.height - 1] = (char)owner;
  else
    stpcpy(content.text, bits_have(board->open, square) ? "." : "###");
  int length = (int)strlen(content.text), left = (TALLEST_IN_CELL - length) / 2;
  const char *brackets = brackets_for(diagram, square);
  const char *code = *brackets == ' ' ? NULL : BRIGHT;
  fprintf(out, "%*s", left, "");
  paint(out, diagram, code, brackets, 1);
  if (tower.height > 0)
    paint_checkers(out, diagram, content.text);
  else
    paint(out, diagram, DIM, content.text, length);
  paint(out, diagram, code, brackets + 1, 1);
  fprintf(out, "%*s", TALLEST_IN_CELL - length - left, "");
}

#define add_line(panel, colouring, ...)                                                            \
  ((panel)->lines[(panel)->size].code = (colouring),                                               \
   snprintf((panel)->lines[(panel)->size++].text, sizeof(panel)->lines[0].text, __VA_ARGS__))

static Panel make_panel(const Diagram *diagram) {
  const Position *position = diagram->position;
  Turn turn = position->turn;
  Panel panel = {0};
  if (diagram->outcome.ending) {
    add_line(&panel, NULL, "game over: %s", ending_name(diagram->outcome.ending));
  } else if (position->players) {
    add_line(&panel, colour_code(turn.side), "%s to move", colour_name(turn.side));
    add_line(&panel, NULL, "turn %u, %s%s", turn.counter + 1, turn.roll ? "roll " : "no roll",
             turn.roll ? roll_text(turn.roll).text : "");
  }
  FOR_EACH_BIT (colour, position->players)
    add_line(&panel, colour_code(colour), "%-5s %2d%s", colour_name(colour),
             position_score(position, colour),
             bits_have(diagram->outcome.winners, colour) ? "  wins" : "");
  if (diagram->chosen) add_line(&panel, DIM, "< > can go to ( )");
  if (diagram->last_to) add_line(&panel, DIM, "[ ] last move");
  if (position->rules.citadel) add_line(&panel, DIM, "{ } citadel");
  return panel;
}

static void end_row(FILE *out, const Diagram *diagram, const Panel *panel, int row) {
  if (row < panel->size) {
    fputs("  ", out);
    paint(out, diagram, panel->lines[row].code, panel->lines[row].text,
          (int)sizeof panel->lines[row].text);
  }
  fputc('\n', out);
}

static void write_towers(FILE *out, const Diagram *diagram) {
  const Board *board = &diagram->position->board;
  if (!board->tall) return;
  int column = fprintf(out, "towers, bottom first:");
  for (int file = 0; file < board->files; file++)
    FOR_EACH_BIT (square, board->tall & FILE_A << file) {
      int width = (int)strlen("  d4 ()") + board->height[square];
      if (column + width >= SCREEN_WIDTH) column = fprintf(out, "\n");
      column += width;
      fprintf(out, "  %s (", square_text(square).text);
      paint_checkers(out, diagram, tower_text(board_tower(board, square)).text);
      fputc(')', out);
    }
  fputc('\n', out);
}

void diagram_write_text(FILE *out, const Diagram *diagram) {
  const Board *board = &diagram->position->board;
  Panel panel = make_panel(diagram);
  int row = 0;
  for (int rank = board->ranks - 1; rank >= 0; rank--) {
    fprintf(out, "%d |", rank + 1);
    for (int file = 0; file < board->files; file++) write_cell(out, diagram, square_at(file, rank));
    fputc('|', out);
    end_row(out, diagram, &panel, row++);
  }
  for (int file = 0; file < board->files; file++) fprintf(out, "%*c", CELL_WIDTH, 'a' + file);
  if (row < panel.size) fputs("    ", out);
  end_row(out, diagram, &panel, row++);
  for (; row < panel.size; row++) {
    fprintf(out, "%*s", CELL_WIDTH * board->files + 4, "");
    end_row(out, diagram, &panel, row);
  }
  write_towers(out, diagram);
}
