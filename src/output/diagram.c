#include "output/diagram.h"

#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"

Diagram position_diagram(const Position *position) {
  return (Diagram){*position, position_verdict(position)};
}

Diagram move_diagram(const Position *before, Move move, const Position *after) {
  Diagram diagram = position_diagram(after);
  diagram.last = move_facts(before, move);
  return diagram;
}

Diagram game_diagram(const Game *game, NodeId id, const Position *position) {
  const Node *node = game_node(game, id);
  Position before = game_position(game, node->parent);
  Diagram diagram =
      id == ROOT ? position_diagram(position) : move_diagram(&before, node->move, position);
  diagram.verdict = game_verdict(game, id, position);
  diagram.caption = game_id(game);
  return diagram;
}

Grid grid_of(const Position *position, Colour seat) {
  Shape shape = position_shape(position);
  bool sideways = seat == RED || seat == GREEN;
  return (Grid){shape, seat, sideways ? shape.ranks : shape.files,
                sideways ? shape.files : shape.ranks};
}

Square grid_square(const Grid *grid, int column, int row) {
  int last_file = grid->shape.files - 1, last_rank = grid->shape.ranks - 1;
  switch (grid->seat) {
  case RED: return square_of(last_file - row, last_rank - column);
  case BLACK: return square_of(last_file - column, row);
  case GREEN: return square_of(row, column);
  default: return square_of(column, last_rank - row);
  }
}

static ShortText line_name(Square square, bool is_file) {
  ShortText name = square_text(square);
  if (is_file) return (ShortText){{*name.text}};
  return (ShortText){{name.text[1], name.text[2]}};
}

ShortText grid_column_name(const Grid *grid, int column) {
  return line_name(grid_square(grid, column, 0), grid->seat % 2 == 0);
}

ShortText grid_row_name(const Grid *grid, int row) {
  return line_name(grid_square(grid, 0, row), grid->seat % 2);
}

SquareSet route_of(const StepFacts *facts) {
  SquareSet route = {0};
  if (!facts->piece) return route;
  set_add(&route, facts->from);
  set_add(&route, facts->to);
  for (int i = 0; i < facts->stop_total; i++) set_add(&route, facts->stops[i]);
  return route;
}
