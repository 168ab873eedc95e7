#include "output/diagram.h"

#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"

Diagram position_diagram(const Position *position) {
  return (Diagram){*position, position_verdict(position)};
}

Diagram move_diagram(const Position *before, Move move, const Position *after) {
  Diagram diagram = position_diagram(after);
  StepFacts last = step_facts(before, move.step);
  diagram.last_from = last.piece ? square_bit(last.from) : 0;
  diagram.last_to = last.piece ? square_bit(last.to) : 0;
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
  case RED: return square_at(last_file - row, last_rank - column);
  case BLACK: return square_at(last_file - column, row);
  case GREEN: return square_at(row, column);
  default: return square_at(column, last_rank - row);
  }
}

char grid_column_name(const Grid *grid, int column) {
  return square_text(grid_square(grid, column, 0)).text[grid->seat % 2];
}

char grid_row_name(const Grid *grid, int row) {
  return square_text(grid_square(grid, 0, row)).text[1 - grid->seat % 2];
}
