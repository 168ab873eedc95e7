/* The tags say which game of which job it is, and hold what its moves cannot tell. Only an agent
   that plays by the clock has its times there, so that otherwise a seed fixes every byte. */
#include "play/saved_game.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "play/playout.h"
#include "stolb/record/record.h"
#include "stolb/record/verdict.h"
#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"

typedef struct Tag {
  const char *name;
  LongText value;
} Tag;

enum { MOST_NAMING_TAGS = COLOURS + 3 };

LongText saved_game_job(const Series *series) {
  static const char *const COMMANDS[] = {"rollout", "match", "tournament"};
  uint64_t weights = 0;
  for (int i = 0; i < series->agent_total; i++) {
    const NetImage *net = agent_net(&series->agents[i], series->starts);
    if (net) weights = bits_mix(weights + net->checksum);
  }
  LongText job;
  char *out = job.text;
  out += sprintf(out, "stolb " STOLB_VERSION " %s turns=%u", COMMANDS[series->kind],
                 series->most_turns);
  if (series->kind != ROLLOUT) out += sprintf(out, " random=%u", series->random_moves);
  if (series->counts_luck) out = stpcpy(out, " luck=off");
  if (weights) out += sprintf(out, " nets=%016" PRIx64, weights);
  const Variant *variant = variant_of(series->starts);
  if (variant->file) sprintf(out, " source=%016" PRIx64, variant->fingerprint);
  return job;
}

/* One with an empty value is left out of the game. */
static int naming_tags(const Series *series, const char *job, const Played *played,
                       Tag tags[MOST_NAMING_TAGS]) {
  const MoveList *firsts = &series->first_moves;
  Tag *tag = tags;
  tag->name = "Id";
  snprintf(tag++->value.text, sizeof(LongText), "seed %" PRIu64 " game %" PRIu64 "%s%s",
           played_seed(series, played), played->number + 1, firsts->size ? " after " : "",
           firsts->size ? move_text(played->start, firsts->items[played->first_move]).text : "");
  FOR_EACH_BIT (colour, played->start->players)
    *tag++ = (Tag){colour_tag(colour), agent_text(played_agent(series, played, colour))};
  *tag = (Tag){TIME_CONTROL_TAG};
  if (series->time_control.seconds > 0)
    stpcpy(tag->value.text, time_control_text(series->time_control).text);
  (++tag)->name = "Job";
  stpcpy(tag++->value.text, job);
  return (int)(tag - tags);
}

static ShortText seat_tag(Colour colour, const char *subject) {
  ShortText name;
  snprintf(name.text, sizeof name.text, "%s%s", colour_tag(colour), subject);
  return name;
}

static bool add_seat_tags(Game *game, const Series *series, const Played *played, Colour colour,
                          Error *error) {
  const Thinking *thinking = &played->thinking[colour];
  char luck[40] = "", times[100] = "";
  if (series->counts_luck) snprintf(luck, sizeof luck, "%.6f", played->luck[colour]);
  if (series->time_control.seconds > 0 || played_agent(series, played, colour)->budget.seconds > 0)
    snprintf(times, sizeof times, "%" PRIu64 " moves, %" PRIu64 " late, %.6f seconds",
             thinking->moves, thinking->late, (double)thinking->nanoseconds / 1e9);
  return (!*luck || game_set_tag(game, seat_tag(colour, "Luck").text, luck, error)) &&
         (!*times || game_set_tag(game, seat_tag(colour, "Thinking").text, times, error));
}

static bool fill_record(Game *game, const Series *series, const char *job, const Played *played,
                        Error *error) {
  Tag tags[MOST_NAMING_TAGS];
  for (int i = 0, total = naming_tags(series, job, played, tags); i < total; i++)
    if (*tags[i].value.text && !game_set_tag(game, tags[i].name, tags[i].value.text, error))
      return false;
  FOR_EACH_BIT (colour, played->start->players)
    if (!add_seat_tags(game, series, played, colour, error)) return false;
  NodeId node = ROOT;
  for (size_t i = 0; i < played->moves.size; i++)
    if (!game_add_move(game, node, ROOT, played->moves.items[i], &node, error)) return false;
  if (played->fault && !game_add_note(game, node, NOTE_COMMENT, "", played->fault->message, error))
    return false;
  const char *reason = played->fault          ? REASON_FORFEIT
                       : played->lost_on_time ? REASON_TIME
                                              : REASON_CUT;
  return played->outcome.ending ||
         game_conclude(game, node, reason, played->outcome.winners, error);
}

char *saved_game_text(const Series *series, const char *job, const Played *played, size_t *size,
                      Error *error) {
  CLOSED_BY(game_release_at) Game *game = game_new(played->start, error);
  if (!game || !fill_record(game, series, job, played, error)) return NULL;
  char *text = NULL;
  FILE *out = open_memstream(&text, size);
  bool written = out ? game_write(out, game, error) : fail_memory(error);
  if (out && (fclose(out) == 0 || fail_memory(error)) && written) return text;
  free(text);
  return NULL;
}

static const char *tag_text(const Game *game, const char *name) {
  const Note *note = game_find_note(game, ROOT, NOTE_TAG, name);
  return note ? note->text : "";
}

static bool check_same(const char *tag, const char *found, const char *expected, Error *error) {
  return strcmp(found, expected) == 0 ||
         fail(error, ERROR_USAGE, "this game is of another job: its %s is '%.200s', not '%s'", tag,
              found, expected);
}

static bool check_identity(const Series *series, const char *job, const Game *game,
                           const Played *played, Error *error) {
  if (!game) return fail(error, ERROR_USAGE, "this is a position, not a game");
  const Position *start = game_start(game);
  Tag tags[MOST_NAMING_TAGS];
  if (!check_same("Rules", rules_text(&start->rules).text, rules_text(&played->start->rules).text,
                  error) ||
      !check_same("Position", position_text(start).text, position_text(played->start).text, error))
    return false;
  for (int i = 0, total = naming_tags(series, job, played, tags); i < total; i++)
    if (!check_same(tags[i].name, tag_text(game, tags[i].name), tags[i].value.text, error))
      return false;
  return true;
}

/* Takes the next number off a tag's text; 0 if it has none. */
static double take_number(const char **text) {
  char *end;
  double number = strtod(*text + strcspn(*text, "-" DIGITS), &end);
  *text = end;
  return fabs(number) < 1e9 ? number : 0;
}

static void read_seat_tags(const Game *game, Played *played, Colour colour) {
  const char *luck = tag_text(game, seat_tag(colour, "Luck").text),
             *times = tag_text(game, seat_tag(colour, "Thinking").text);
  played->luck[colour] = take_number(&luck);
  played->thinking[colour].moves = (uint64_t)fabs(take_number(&times));
  played->thinking[colour].late = (uint64_t)fabs(take_number(&times));
  played->thinking[colour].nanoseconds = (uint64_t)fabs(take_number(&times) * 1e9);
}

bool saved_game_read(const Series *series, const char *job, const Game *game, Played *played,
                     Error *error) {
  played_seat(series, played);
  if (!check_identity(series, job, game, played, error)) return false;
  FOR_EACH_BIT (colour, played->start->players) read_seat_tags(game, played, colour);
  Position position = *played->start;
  NodeId end = ROOT;
  while (game_node(game, end)->child) {
    position_play(&position, game_node(game, end = game_node(game, end)->child)->move);
    played->turns += !position.turn.roll;
  }
  SCOPED History history = {0};
  if (!game_history(game, end, &history, error)) return false;
  played->outcome = playout_outcome(&history, &position);
  played->last_mover = position.turn.side;
  if (played->outcome.ending || played->turns == series->most_turns ||
      !position_has_moves(&position))
    return true;
  Verdict verdict = game_verdict(game, end, &position);
  played->lost_on_time = verdict.winners && text_same(verdict.reason, REASON_TIME);
  if (!played->lost_on_time && !(verdict.winners && text_same(verdict.reason, REASON_FORFEIT)))
    return fail(error, ERROR_MALFORMED, "this game does not end as it was played");
  played->outcome.winners = verdict.winners;
  return played->lost_on_time || (played->fault = allocate(sizeof *played->fault, error));
}
