/* A command's words and options. */
#include <string.h>

#include "session/command.h"
#include "stolb/variants/notation.h"

const char *usage_next_option(const char *usage, ShortText *key) {
  const char *equals = strchr(usage, '='), *start = equals;
  if (!equals) return NULL;
  while (start > usage && is_letter(start[-1])) start--;
  snprintf(key->text, sizeof key->text, "%.*s", (int)(equals - start), start);
  return equals + 1;
}

LongText usage_text(const Command *command) {
  LongText result;
  snprintf(result.text, sizeof result.text, "%.31s%s%.760s", command->name,
           *command->usage ? " " : "",
           shown_names(command->usage, "ABCDEFGHIJKLMNOPQRSTUVWXYZ").text);
  return result;
}

const char *command_option(const Command *command, const char *key) {
  ShortText declared;
  const char *value = command->usage;
  while ((value = usage_next_option(value, &declared)) && !text_same(declared.text, key)) continue;
  return value;
}

bool call_add_option(Call *call, const char *key, const char *value) {
  const char *form = command_option(call->command, key);
  bool repeats = form && text_starts(form + strcspn(form, "] "), "]...");
  if (call_option(call, key) && !repeats)
    return fail(call->error, ERROR_USAGE, "%s= is given twice", key);
  if (form && call->option_count == MAX_OPTIONS)
    return fail(call->error, ERROR_LIMIT, "a command takes at most %d options", MAX_OPTIONS);
  if (form) {
    call->options[call->option_count++] = (Option){key, value};
    return true;
  }
  ShortText declared[MAX_OPTIONS];
  Nearest nearest = {.word = key};
  const char *usage = call->command->usage;
  for (int i = 0; i < MAX_OPTIONS && (usage = usage_next_option(usage, &declared[i])); i++)
    nearest_offer(&nearest, declared[i].text);
  nearest_report(&nearest, "unknown option", call->error);
  if (!nearest.name) error_append(call->error, "; usage: %s", usage_text(call->command).text);
  return false;
}

const char *call_option(const Call *call, const char *key) {
  for (int i = 0; i < call->option_count; i++)
    if (text_same(call->options[i].key, key)) return call->options[i].value;
  return NULL;
}

bool call_number(const Call *call, Range range, uint64_t *number) {
  const char *text = call_option(call, range.name);
  return !text || number_parse(text, range, number, call->error);
}

bool call_switch(const Call *call, const char *key, bool *on) {
  const char *text = call_option(call, key);
  return !text || switch_parse(text, key, on, call->error);
}

bool call_depth(const Call *call, const char *text, int least, int *depth) {
  uint64_t number;
  if (!text) return true;
  if (!number_parse(text, (Range){"depth", (uint64_t)least, MAX_DEPTH, true}, &number, call->error))
    return false;
  *depth = (int)number;
  return true;
}

char *call_join(const Call *call, int first) {
  size_t size = 1;
  for (int i = first; i < call->word_count; i++) size += strlen(call->words[i]) + 1;
  char *text = allocate(size, call->error), *out = text;
  for (int i = first; text && i < call->word_count; i++)
    out = stpcpy(stpcpy(out, i > first ? " " : ""), call->words[i]);
  return text;
}

bool call_decimal(const Call *call, const char *key, double most, double *number) {
  const char *text = call_option(call, key);
  return !text || decimal_parse(text, key, most, number, call->error);
}

bool call_seed(const Call *call, uint64_t *seed) {
  return call_number(call, (Range){"seed", 0, UINT64_MAX}, seed);
}

bool call_time_control(const Call *call, TimeControl *control) {
  const char *text = call_option(call, "tc");
  return !text || time_control_parse(text, control, call->error);
}

bool call_agent_or(const Call *call, const char *typed, const char *usual, const Position *position,
                   Agent *agent) {
  Session *session = call->session;
  if (!typed) return agent_parse(usual, &(Roster){0}, agent, call->error);
  if (!agent_parse(typed, &session->roster, agent, call->error) ||
      !(agent->timeout > 0 || call_decimal(call, "timeout", LONGEST_TIMEOUT, &agent->timeout)) ||
      !agent_check(agent, position, call->error))
    return false;
  if (agent->net) net_tell_of_source(agent->net, position, &session->notices);
  return agent_greet(agent, position, &session->control, call->error);
}

bool call_agent(const Call *call, int first, Agent *agent) {
  SCOPED char *text = call_join(call, first);
  return text && call_agent_or(call, call->word_count > first ? text : NULL, "search",
                               &call->session->position, agent);
}

void *call_exhibit(Call *call, size_t size) { return call->exhibit = allocate(size, call->error); }

bool call_needs_moves(const Call *call) {
  const Session *session = call->session;
  if (!session_is_over(session)) return position_check_moves(&session->position, call->error);
  return fail(call->error, ERROR_ILLEGAL, "the game is over: %s", session_summary(session).text);
}

bool call_needs_player(const Call *call, Colour colour) {
  return bits_have(call->session->position.players, colour) ||
         fail(call->error, ERROR_ILLEGAL, "%s has nothing on the board", colour_object(colour));
}

void call_fail_usage(const Call *call, const char *complaint) {
  error_set(call->error, ERROR_USAGE, "%s; usage: %s", _(complaint),
            usage_text(call->command).text);
}
