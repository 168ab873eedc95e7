#include "stolb/record/verdict.h"

#include <assert.h>
#include <string.h>

#include "stolb/variants/notation.h"
#include "stolb/variants/position.h"

static const Ending RECORDED[] = {{REASON_TIME, N_("on time")},
                                  {REASON_CUT, N_("as the game was cut short")},
                                  {REASON_RESIGNATION, N_("by resignation")},
                                  {REASON_REPETITION, N_("by repetition")},
                                  {REASON_FORFEIT, N_("by forfeit")},
                                  {"recorded", N_("by the record")}};

static const Ending *known_ending(const char *reason) {
  for (int i = 0; i < LENGTH(RECORDED); i++)
    if (text_same(reason, RECORDED[i].name)) return &RECORDED[i];
  return NULL;
}

Verdict position_verdict(const Position *position) {
  Outcome outcome = position_outcome(position);
  if (!outcome.ending) return (Verdict){0};
  return (Verdict){true, true, outcome.winners, variant_of(position)->endings[outcome.ending].name};
}

/* Returns whether the game has a result. One that cannot be read is still a result. */
static bool read_winners(const Note *note, const Position *position, ColourSet *winners) {
  if (colours_parse(note->text, winners, IGNORED)) {
    *winners &= position->players;
    return true;
  }
  bool open = !note->text[strspn(note->text, "*? ")];
  *winners = text_same(note->text, "draw")                ? position->players
             : open && text_same(note->name, REASON_TIME) ? position_leaders(position)
                                                          : 0;
  return !open || *winners;
}

Verdict game_verdict(const Game *game, NodeId id, const Position *position) {
  Verdict verdict = position_verdict(position);
  const Note *note = game_find_note(game, id, NOTE_VERDICT, NULL);
  if (note && *note->name) verdict.given_termination = note->name;
  if (verdict.over) return verdict;
  verdict.over = note && read_winners(note, position, &verdict.winners);
  if (note && strcmp(note->text, "*") != 0) verdict.given_result = note->text;
  if (verdict.over) verdict.reason = *note->name ? note->name : "recorded";
  bool may_be_repetition = !verdict.over || (verdict.winners == position->players && !*note->name);
  if (!may_be_repetition || !game_is_repeated(game, id)) return verdict;
  return (Verdict){true, false, position->players, REASON_REPETITION,
                   .given_termination = verdict.given_termination};
}

bool game_conclude(Game *game, NodeId id, const char *reason, ColourSet winners, Error *error) {
  assert(!game_node(game, id)->child && winners);
  return game_promote(game, id, error) && game_drop_notes(game, id, NOTE_VERDICT, NULL, error) &&
         game_add_note(game, id, NOTE_VERDICT, reason, colours_text(winners).text, error);
}

ShortText verdict_letters(Verdict verdict) {
  return verdict.winners ? colours_text(verdict.winners) : (ShortText){"*"};
}

LongText verdict_summary(Verdict verdict, const Position *position) {
  if (!verdict.over || verdict.on_board) return position_summary(position);
  if (!verdict.winners)
    return text_format(_("the record gives the result '%s'"), excerpt(verdict.given_result).text);
  const Ending *known = known_ending(verdict.reason);
  return winners_text(verdict.winners,
                      known ? _(known->manner)
                            : text_format("(%s)", excerpt(verdict.reason).text).text);
}

const char *verdict_label(Verdict verdict) {
  return verdict.on_board || known_ending(verdict.reason) ? verdict.reason : "recorded";
}
