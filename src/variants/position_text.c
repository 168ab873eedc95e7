/* What is the same in every game about positions as text, and about how a game stands. */
#include <string.h>

#include "stolb/base/words.h"
#include "stolb/variants/notation.h"
#include "stolb/variants/position.h"

static char *write_tower(char *out, const Position *position, Square square) {
  Pile pile = position_pile(position, square);
  return pile.height == 1 ? stpcpy(out, pile.pieces[0].text)
                          : stpcpy(stpcpy(stpcpy(out, "("), pile_text(&pile).text), ")");
}

LongText board_text(const Position *position) {
  Shape shape = position_shape(position);
  LongText result;
  char *out = result.text;
  for (int rank = shape.ranks - 1; rank >= 0; rank--) {
    for (int file = 0, empty = 0; file <= shape.files; file++) {
      Square square = square_of(file, rank);
      bool is_open = set_has(&shape.open, square);
      if (is_open && !set_has(&shape.occupied, square)) {
        empty++;
        continue;
      }
      if (empty >= 10) *out++ = '1';
      if (empty) *out++ = (char)('0' + empty % 10);
      empty = 0;
      out = is_open ? write_tower(out, position, square)
                    : stpcpy(out, file < shape.files ? "*" : "/");
    }
  }
  out[-1] = '\0';
  return result;
}

bool position_parse(const char *text, const Rules *rules, Position *position, Error *error) {
  Position parsed = {.rules = *rules};
  if (!rules->variant->parse(text, &parsed, error))
    return fail_at(error, "position '%s'", excerpt(text).text);
  *position = parsed;
  return true;
}

bool counter_parse(const char *text, uint32_t *counter, Error *error) {
  uint64_t number;
  if (number_parse(text, (Range){N_("the turn counter"), 0, MAX_TURNS, true}, &number, error)) {
    *counter = (uint32_t)number;
    return true;
  }
  if (error->kind == ERROR_USAGE) error->kind = ERROR_MALFORMED;
  return false;
}

bool looks_like_board(const char *line) {
  for (const Variant *const *variant = VARIANTS; *variant; variant++)
    if ((*variant)->looks_like_board(line)) return true;
  return false;
}

LongText winners_text(ColourSet winners, const char *manner) {
  LongText sentence;
  char *out = stpcpy(sentence.text, winners ? "" : _("nobody"));
  FOR_EACH_BIT (colour, winners) {
    if (out != sentence.text) out = stpcpy(out, winners >> colour > 1 ? ", " : _(" and "));
    out = stpcpy(out, colour_name(colour));
  }
  snprintf(out, sizeof sentence.text / 2,
           bits_several(winners) ? _(" share the win %s") : _(" wins %s"), manner);
  return sentence;
}

LongText position_summary(const Position *position) {
  Outcome outcome = position_outcome(position);
  if (outcome.ending)
    return winners_text(outcome.winners, _(variant_of(position)->endings[outcome.ending].manner));
  if (!position->players) return text_format("%s", _("the board is empty"));
  Error illegal;
  if (!position_check(position, &illegal)) return text_format("%.300s", error_text(&illegal));
  const char *side = colour_name(position->turn.side);
  if (!position->turn.roll) return text_format(_("%s to move"), side);
  return text_format(_("%s to move, roll %s"), side,
                     roll_text(&position->rules.dice, position->turn.roll).text);
}

bool position_check_moves(const Position *position, Error *error) {
  if (position_has_moves(position)) return position_is_sound(position, error);
  if (!position_check(position, error)) return false;
  if (!position->players) return fail(error, ERROR_ILLEGAL, "the board is empty");
  return fail(error, ERROR_ILLEGAL, "the game is over: %s", position_summary(position).text);
}
