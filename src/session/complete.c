#include "session/complete.h"

#include <string.h>

#include "output/values.h"
#include "session/command.h"
#include "session/topics.h"
#include "stolb/base/split.h"
#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"

enum { MOST_WORDS = 256 };

typedef struct Completer {
  const Session *session;
  const char *typed;
  char *words[MOST_WORDS]; /* the finished ones, from the command's name on */
  int count;
  const char *begun; /* the part of the current word before a comma or an =, or "" */
  Completions found;
} Completer;

static void offer_with(Completer *completer, const char *word, const char *suffix) {
  if (text_starts(word, completer->typed))
    result_append(completer->found.words, json_sprintf("%s%s", word, suffix));
}

static void offer(Completer *completer, const char *word) { offer_with(completer, word, ""); }

static void offer_commands(Completer *completer) {
  for (size_t i = 0; i < completer->session->commands.size; i++)
    offer(completer, completer->session->commands.items[i]->name);
}

/* The moves after those already on the line. */
static void offer_moves(Completer *completer) {
  Position position = completer->session->position;
  Move move;
  for (int i = 0; i < completer->count; i++) {
    if (text_same(completer->words[i], "startpos")) position_start(&position, &position.rules);
    if (move_parse(completer->words[i], &position, &move, IGNORED)) position_play(&position, move);
  }
  SCOPED MoveList moves = {0};
  bool listed = position_moves(&position, &moves, IGNORED);
  for (size_t i = 0; listed && i < moves.size; i++)
    offer(completer, move_text(&position, moves.items[i]).text);
}

static void offer_rules(Completer *completer, const char *key) {
  const Presets *presets = &completer->session->presets;
  completer->found.open_ended = true;
  for (const RuleOption *option = variant_of(&completer->session->position)->options; option->key;
       option++) {
    if (!key) offer_with(completer, option->key, "=");
    for (int i = 0; key && text_same(key, option->key) && option->values[i]; i++)
      offer(completer, option->values[i]);
  }
  if (*completer->begun) return;
  for (int i = 0; game_name(presets, i); i++) offer(completer, game_name(presets, i));
  for (size_t i = 0; i < presets->size; i++) offer(completer, presets->items[i].name);
}

static void offer_agents(Completer *completer, const char *key) {
  completer->found.open_ended = true;
  bool named = strchr(completer->begun, ','), evaluation = key && text_same(key, "eval");
  for (const char *const *word = named ? AGENT_OPTIONS : AGENT_NAMES; *word && !(named && key);
       word++)
    offer_with(completer, *word, named ? "=" : "");
  if (named && !key) offer(completer, ENGINE_OPTION);
  for (const char *const *word = NOTATION_NAMES; *word && key && text_same(key, "notation"); word++)
    offer(completer, *word);
  completer->found.files |= key && text_same(key, "net");
  for (const Plugin *plugin = completer->session->roster.plugins; plugin; plugin = plugin->next)
    if (plugin->evaluate ? evaluation : !named) offer(completer, plugin->name);
}

/* Offers what one word of a usage stands for. One in lower case stands for itself. */
static void offer_kind(Completer *completer, const char *kind, const char *key) {
  const Position *position = &completer->session->position;
  if (*kind >= 'a' && *kind <= 'z') {
    offer(completer, kind);
    return;
  }
  if (text_same(kind, "SQUARE")) {
    FOR_EACH_SQUARE(square, shape_area(position_shape(position))) {
      offer(completer, square_text(square).text);
    }
  }
  if (text_same(kind, "COLOUR"))
    for (Colour colour = 0; colour < COLOURS; colour++) offer(completer, colour_letter(colour));
  Chance rolls[MAX_ROLLS];
  if (text_same(kind, "ROLL") && position->rules.dice.count)
    for (int i = dice_rolls(&position->rules.dice, rolls); i-- > 0;)
      offer(completer, roll_text(&position->rules.dice, rolls[i].roll).text);
  if (text_same(kind, "TOPIC")) {
    for (const Topic *topic = TOPICS; topic->name; topic++) offer(completer, topic->name);
    for (const Variant *const *variant = VARIANTS; *variant; variant++)
      offer(completer, (*variant)->presets[0]);
  }
  if (text_same(kind, "PLAYER") && !strchr(completer->begun, ',')) offer(completer, "person");
  if (text_same(kind, "AGENT") || text_same(kind, "PLAYER")) offer_agents(completer, key);
  if (text_same(kind, "POSITION")) offer(completer, "startpos");
  if (text_same(kind, "RULES")) offer_rules(completer, key);
  if (text_same(kind, "MOVE")) offer_moves(completer);
  bool has_options = text_same(kind, "COMMAND") && strchr(completer->begun, ',');
  if (has_options) offer_agents(completer, key);
  bool is_program = text_same(kind, "COMMAND") && key && !has_options;
  if (text_same(kind, "COMMAND") && !key) offer_commands(completer);
  for (const Plugin *plugin = completer->session->roster.plugins; plugin; plugin = plugin->next)
    if (plugin->engine && is_program) offer(completer, plugin->name);
  completer->found.files |= text_same(kind, "FILE") || text_same(kind, "PROGRAM") ||
                            (is_program && !strchr(completer->typed, ','));
}

/* Offers each alternative in a usage's word, such as "[files|ranks]". */
static void offer_alternatives(Completer *completer, const char *usage, const char *key) {
  for (usage += strspn(usage, "[");; usage++) {
    Excerpt kind = excerpt(usage);
    kind.text[strcspn(kind.text, "|]., ")] = '\0';
    offer_kind(completer, kind.text, key);
    usage += strlen(kind.text);
    if (*usage != '|') return;
  }
}

static bool has_word(const Completer *completer, const char *word) {
  for (int i = 0; i < completer->count; i++)
    if (text_same(completer->words[i], word)) return true;
  return false;
}

/* The usage's word that the next word of the line answers to, or NULL. The last one repeats for as
   long as the command takes more, in turn with the one before it if that is a SQUARE. */
static const char *expected_word(const Completer *completer, const Command *command, int given) {
  const char *last = NULL, *before_last = NULL, *keyword = strstr(command->usage, "[moves ");
  if (given >= command->most_words) return NULL;
  if (keyword && given > 0)
    return has_word(completer, "moves") ? strchr(keyword, ' ') + 1 : keyword;
  for (const char *usage = command->usage; *usage;
       usage += strcspn(usage, " "), usage += *usage == ' ') {
    if (memchr(usage, '=', strcspn(usage, " "))) continue;
    if (given-- == 0) return usage;
    before_last = last;
    last = usage;
  }
  bool pairs = before_last && strncmp(before_last, "SQUARE", strlen("SQUARE")) == 0;
  return pairs && given % 2 == 0 ? before_last : last;
}

/* The key whose value is being typed, if any: the last "key=" of what is begun. */
static const char *current_key(const char *begun, ShortText *key) {
  size_t length = strlen(begun), start = length ? length - 1 : 0;
  if (length == 0 || begun[start] != '=') return NULL;
  while (start > 0 && is_letter(begun[start - 1])) start--;
  return usage_next_option(begun + start, key) ? key->text : NULL;
}

static void complete_from(Completer *completer, int first) {
  const Command *command = first < completer->count
                               ? session_find_command(completer->session, completer->words[first])
                               : NULL;
  if (first == completer->count) offer_commands(completer);
  if (!command) {
    if (first < completer->count || *completer->typed) offer_moves(completer);
    return;
  }
  int given = 0;
  for (int i = first + 1; i < completer->count; i++) {
    ShortText key;
    if (usage_next_option(completer->words[i], &key) && command_option(command, key.text)) continue;
    const char *expected = expected_word(completer, command, given++);
    if (!expected || strcmp(expected, "COMMAND") != 0) continue;
    complete_from(completer, i);
    return;
  }
  ShortText outer, inner;
  const char *value =
      usage_next_option(completer->begun, &outer) ? command_option(command, outer.text) : NULL;
  const char *expected = value ? value : expected_word(completer, command, given);
  if (expected) offer_alternatives(completer, expected, current_key(completer->begun, &inner));
  /* Options are offered once no word is required, or when one is begun. */
  if (*completer->begun || (given < command->fewest_words && !*completer->typed)) return;
  for (const char *usage = command->usage; (usage = usage_next_option(usage, &outer));)
    offer_with(completer, outer.text, "=");
}

Completions session_complete(const Session *session, const char *before, const char *word) {
  Completer completer = {
      .session = session, .typed = word, .begun = "", .found.words = json_array()};
  size_t length = strlen(before);
  SCOPED char *line = allocate(2 * (length + 1), IGNORED);
  if (!line) return completer.found;
  char *buffer = stpcpy(line, before) + 1;
  /* An open quote belongs to the word being typed, and spaces after a comma count for nothing. */
  if (length > 0 && is_quote((unsigned char)line[length - 1])) line[--length] = '\0';
  size_t end = length;
  while (end > 0 && line[end - 1] == ' ') end--;
  bool begun = end > 0 && (line[end - 1] == ',' || (end == length && line[end - 1] == '='));
  const char *next = line;
  for (Word split;
       completer.count < MOST_WORDS && split_word(&next, &buffer, &split, IGNORED) && split.text;)
    completer.words[completer.count++] = split.text;
  if (begun && completer.count > 0) completer.begun = completer.words[--completer.count];
  complete_from(&completer, 0);
  return completer.found;
}
