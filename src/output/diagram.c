#include "output/diagram.h"

#include "stolb/variants/move.h"

Diagram position_diagram(const Position *position) {
  return (Diagram){*position, position_verdict(position)};
}

static void mark_move(Diagram *diagram, const Position *before, Move move) {
  StepFacts last = step_facts(before, move.step);
  if (!last.piece) return;
  diagram->last_from = square_bit(last.from);
  diagram->last_to = square_bit(last.to);
}

Diagram move_diagram(const Position *before, Move move, const Position *after) {
  Diagram diagram = position_diagram(after);
  mark_move(&diagram, before, move);
  return diagram;
}

Diagram game_diagram(const Game *game, NodeId id, const Position *position) {
  Diagram diagram = {*position, game_verdict(game, id, position), .caption = game_id(game)};
  if (id == ROOT) return diagram;
  Position before = game_position(game, game_node(game, id)->parent);
  mark_move(&diagram, &before, game_node(game, id)->move);
  return diagram;
}
