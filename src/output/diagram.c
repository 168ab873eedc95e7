#include "output/diagram.h"

#include "stolb/variants/move.h"

Diagram position_diagram(const Position *position) {
  return (Diagram){*position, position_verdict(position)};
}

Diagram game_diagram(const Game *game, NodeId id, const Position *position) {
  Diagram diagram = {*position, game_verdict(game, id, position), .caption = game_id(game)};
  if (id == ROOT) return diagram;
  Position before = game_position(game, game_node(game, id)->parent);
  StepFacts last = step_facts(&before, game_node(game, id)->move.step);
  if (last.piece) {
    diagram.last_from = square_bit(last.from);
    diagram.last_to = square_bit(last.to);
  }
  return diagram;
}
