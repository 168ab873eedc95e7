/* Holding a typed move against a position: what is the same in every game. */
#include <stdlib.h>
#include <string.h>

#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"
#include "stolb/variants/rules.h"
#include "variants/pattern.h"

/* Nearly every move of a file is written as stolb writes it. */
static bool read_plain(const char *text, const Position *position, Move *move) {
  const Dice *dice = &position->rules.dice;
  Step step;
  if (!*text || text[plain_move_length(text, &step)] || !step.faces != !dice->count) return false;
  if (!step.count) step.count = (uint8_t)position_pile(position, step.from).height;
  *move = (Move){step, position->turn.roll};
  if (step.faces && dice->letters[move_face(*move)] != *text) return false;
  if (step.faces && !move->roll) move->roll = roll_of(move_face(*move));
  return step.count && variant_of(position)->allows(position, *move);
}

bool move_parse(const char *text, const Position *position, Move *move, Error *error) {
  bool read = read_plain(text, position, move) ||
              variant_of(position)->parse_move(text, position, move, error);
  return position_is_sound(position, error) && read;
}

bool fail_not_a_move(const char *text, const Position *position, Error *error) {
  return fail(error, ERROR_MALFORMED, "'%s' is not a move, such as %s", excerpt(text).text,
              _(variant_of(position)->example_moves));
}

bool pattern_check(const Pattern *pattern, const Position *position, Error *error) {
  if (!position_check_moves(position, error)) return false;
  Shape shape = position_shape(position);
  return pattern->pass ||
         (pattern->from_file < shape.files && pattern->to_file < shape.files &&
          pattern->from_rank < shape.ranks && pattern->to_rank < shape.ranks) ||
         fail(error, ERROR_ILLEGAL, "a square is off the board, which runs from a1 to %s",
              square_text(square_of(shape.files - 1, shape.ranks - 1)).text);
}

void matches_add(Matches *matches, Move move) {
  if (matches->size < MOST_LISTED) matches->moves[matches->size] = move;
  matches->size++;
}

static bool report_ambiguity(const char *text, const Position *position, const Matches *matches,
                             Error *error) {
  MoveText names[MOST_LISTED];
  int listed = min(matches->size, MOST_LISTED);
  for (int i = 0; i < listed; i++) names[i] = move_text(position, matches->moves[i]);
  qsort(names, (size_t)listed, sizeof *names, text_compare);
  error_set(error, ERROR_AMBIGUOUS, "ambiguous move %s: it could be", excerpt(text).text);
  for (int i = 0; i < listed; i++) error_append(error, "%s %s", i ? "," : "", names[i].text);
  if (listed < matches->size) error_append(error, " or %d more", matches->size - listed);
  return false;
}

bool matches_settle(const Matches *matches, const char *text, const Position *position, Move *move,
                    Error *error) {
  if (matches->size > 1) return report_ambiguity(text, position, matches, error);
  if (matches->size == 0)
    return fail(error, ERROR_ILLEGAL, "illegal move %s: ", excerpt(text).text);
  *move = matches->moves[0];
  return true;
}

static bool forbids_splits(const Rules *rules) {
  const RuleOption *split = variant_option(rules->variant, "split");
  return split && strcmp(rule_value_text(rules, split).text, "off") == 0;
}

bool explain_origin(const Pattern *pattern, const Position *position, Error *error) {
  Square from = square_of(pattern->from_file, pattern->from_rank);
  Pile pile = position_pile(position, from);
  ShortText name = square_text(from);
  if (pile.height == 0)
    error_append(error, "there is no tower on %s", name.text);
  else if (pile_owner(&pile) != position->turn.side)
    error_append(error, "the tower on %s is %s's, and %s is to move", name.text,
                 colour_object(pile_owner(&pile)), colour_name(position->turn.side));
  else if (pattern->count == 0)
    error_append(error, "a move carries at least one piece");
  else if (pattern->count > pile.height)
    error_append(error, "the tower on %s is only %d high", name.text, pile.height);
  else if (pattern->count != UNSAID && pattern->count < pile.height &&
           forbids_splits(&position->rules))
    error_append(error, "towers move whole with split=off");
  else
    return false;
  return true;
}

void explain_targets(SquareSet targets, Error *error) {
  const char *separator = N_("reaches ");
  if (!set_size(targets)) error_append(error, "has no move");
  for (int file = 0; file < LARGEST_SIDE; file++)
    for (int rank = 0; rank < LARGEST_SIDE; rank++) {
      if (!set_has(&targets, square_of(file, rank))) continue;
      error_append(error, "%s%s", _(separator), square_text(square_of(file, rank)).text);
      separator = ", ";
    }
}
