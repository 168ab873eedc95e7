/* How a game stands, for a message or a diagram. */
#include <string.h>

#include "stolb/diagram.h"
#include "stolb/notation.h"

LongText position_summary(const Position *position, Outcome outcome) {
  static const char *const MANNERS[] = {"", "by capture", "by taking the citadel",
                                        "at the turn limit", "on time"};
  LongText sentence = {"the board is empty"};
  if (!position->players) return sentence;
  char *out = sentence.text;
  if (!outcome.ending) {
    out = stpcpy(stpcpy(out, colour_name(position->turn.side)), " to move");
    if (position->turn.roll) stpcpy(stpcpy(out, ", roll "), roll_text(position->turn.roll).text);
    return sentence;
  }
  FOR_EACH_BIT (colour, outcome.winners) {
    if (out != sentence.text) out = stpcpy(out, outcome.winners >> colour > 1 ? ", " : " and ");
    out = stpcpy(out, colour_name(colour));
  }
  stpcpy(stpcpy(out, bits_several(outcome.winners) ? " share the win " : " wins "),
         MANNERS[outcome.ending]);
  return sentence;
}

bool outcome_allows_moves(const Position *position, Outcome outcome, Error *error) {
  if (outcome.ending)
    return fail(error, ERROR_ILLEGAL, "the game is over: %s",
                position_summary(position, outcome).text);
  return position->players || fail(error, ERROR_ILLEGAL, "the board has no checkers");
}

Diagram game_diagram(const Game *game, NodeId id, const Position *position) {
  Diagram diagram = {
      .position = position, .outcome = game_outcome(game, id, position), .caption = game_id(game)};
  Step last = game_node(game, id)->move.step;
  if (!step_is_pass(last)) {
    diagram.last_from = square_bit(last.from);
    diagram.last_to = square_bit(last.to);
  }
  return diagram;
}
