/* Rules as text: a preset, and then options. */
#include <inttypes.h>
#include <string.h>

#include "stolb/base/words.h"
#include "stolb/variants/notation.h"
#include "stolb/variants/position.h"
#include "stolb/variants/rules.h"

const char *preset_name(int index) {
  for (const Variant *const *variant = VARIANTS; *variant; variant++)
    for (const char *const *name = (*variant)->presets; *name; name++)
      if (index-- == 0) return *name;
  return NULL;
}

const char *game_name(const Presets *presets, int index) {
  for (int i = 0; preset_name(i); i++)
    if (index-- == 0) return preset_name(i);
  if (index < BUNDLED_TOTAL) return BUNDLED_GAMES[index].name;
  return presets && presets->library
             ? presets->library->name_at(presets->library, (size_t)(index - BUNDLED_TOTAL))
             : NULL;
}

LongText source_text(const Variant *variant) {
  if (!variant->file) return (LongText){0};
  return text_format("%.255s %016" PRIx64, basename(variant->file), variant->fingerprint);
}

Rules rules_default(void) { return variant_preset(VARIANTS[0], 0); }

bool die_parse(const char *text, Rules *rules, Error *error) {
  int counts[MAX_FACES], sides = 0;
  bool read = faces_parse(text, &rules->dice, counts, error);
  for (Face face = 0; read && face < MAX_FACES; face++) {
    sides += counts[face];
    rules->dice.sides[face] = (uint8_t)counts[face];
  }
  if (read && sides <= MAX_DIE_SIDES) return true;
  return fail(error, ERROR_USAGE, "die must be 1 to %d letters of %s, not '%s'", MAX_DIE_SIDES,
              rules->dice.letters, excerpt(text).text);
}

LongText die_text(const Rules *rules) {
  LongText result = {0};
  for (Face face = 0; face < MAX_FACES; face++)
    memset(strchr(result.text, '\0'), rules->dice.letters[face], rules->dice.sides[face]);
  return result;
}

bool limit_parse(const char *text, Rules *rules, Error *error) {
  return number_parse(text, (Range){"limit", 0, MAX_TURNS, true}, &rules->limit, error);
}

LongText limit_text(const Rules *rules) { return text_format("%" PRIu64, rules->limit); }

LongText start_text(const Rules *rules) {
  Position start;
  position_start(&start, rules);
  return board_text(&start);
}

static bool set_listed(Rules *rules, const RuleOption *option, const char *value, Error *error) {
  uint8_t *field = (uint8_t *)rules + option->offset;
  if (option->values[1] && strcmp(option->values[0], "off") == 0 &&
      strcmp(option->values[1], "on") == 0 && !option->values[2]) {
    bool on;
    if (!switch_parse(value, option->key, &on, error)) return false;
    *field = on;
    return true;
  }
  error_set(error, ERROR_USAGE, "%s must be", option->key);
  for (int i = 0; option->values[i]; i++) {
    *field = (uint8_t)(option->first + i);
    if (text_same(value, option->values[i])) return true;
    error_append(error, "%s %s", list_separator(i, !option->values[i + 1], _(" or")),
                 option->values[i]);
  }
  error_append(error, ", not '%s'", excerpt(value).text);
  return false;
}

const RuleOption *variant_option(const Variant *variant, const char *key) {
  const RuleOption *option = variant->options;
  while (option->key && strcmp(key, option->key) != 0) option++;
  return option->key ? option : NULL;
}

static bool set_option(Rules *rules, const char *key, const char *value, Error *error) {
  const RuleOption *option = variant_option(rules->variant, key);
  if (option)
    return option->parse ? option->parse(value, rules, error)
                         : set_listed(rules, option, value, error);
  Nearest nearest = {.word = key};
  for (option = rules->variant->options; option->key; option++)
    nearest_offer(&nearest, option->key);
  nearest_report(&nearest, "unknown rule option", error);
  if (!nearest.name && rules->variant != VARIANTS[0])
    error_append(error, " in %s", _(rules->variant->name));
  return false;
}

/* How the name at the start of a text is looked up. */
typedef struct Lookup {
  const Presets *presets;
  bool is_typed;
} Lookup;

static bool find_own_preset(Rules *rules, Nearest *nearest, const Presets *presets) {
  for (size_t i = 0; presets && i < presets->size; i++) {
    nearest_offer(nearest, presets->items[i].name);
    if (strcmp(nearest->word, presets->items[i].name) != 0) continue;
    *rules = presets->items[i].rules;
    return true;
  }
  return false;
}

static bool find_preset(Rules *rules, Nearest *nearest, Lookup lookup, bool *found, Error *error) {
  *found = true;
  if (lookup.is_typed && find_own_preset(rules, nearest, lookup.presets)) return true;
  for (const Variant *const *variant = VARIANTS; *variant; variant++)
    for (int i = 0; (*variant)->presets[i]; i++) {
      if (strcmp(nearest->word, (*variant)->presets[i]) != 0) continue;
      *rules = variant_preset(*variant, i);
      return true;
    }
  Library *library = lookup.presets ? lookup.presets->library : NULL;
  const Variant *game = NULL;
  if (library && !library->find(library, nearest->word, lookup.presets->source, &game, error))
    return false;
  if (game) *rules = variant_preset(game, 0);
  *found = game || find_own_preset(rules, nearest, lookup.presets);
  return true;
}

static bool set_preset(Rules *rules, const char *name, Lookup lookup, bool first, Error *error) {
  Nearest nearest = {.word = name};
  bool found;
  if (!find_preset(rules, &nearest, lookup, &found, error)) return false;
  if (found)
    return first || fail(error, ERROR_USAGE,
                         "the preset '%s' must come first, as it resets every option", name);
  if (variant_option(rules->variant, name))
    return fail(error, ERROR_USAGE, "%s needs a value, as in %s=VALUE", name, name);
  for (int i = 0; game_name(lookup.presets, i); i++)
    nearest_offer(&nearest, game_name(lookup.presets, i));
  nearest_report(&nearest, "unknown preset", error);
  for (int i = 0; !nearest.name && game_name(NULL, i); i++)
    error_append(error, "%s%s %s", i ? "" : _("; the built-in ones are"),
                 list_separator(i, !game_name(NULL, i + 1), _(" and")), game_name(NULL, i));
  if (!nearest.name || !lookup.is_typed)
    error_append(error, "; for a game in Lua, load its file first, as with -r %s%s",
                 excerpt(name).text, strstr(name, ".lua") ? "" : ".lua");
  return false;
}

static bool read_rules(char *list, Lookup lookup, bool first, Rules *rules, bool *restarts,
                       Error *error) {
  char *key, *value;
  for (; list_next(&list, &key, &value); first = false) {
    text_fold(key);
    *restarts = *restarts || !value || strcmp(key, "start") == 0;
    if (value ? !set_option(rules, key, value, error)
              : !set_preset(rules, key, lookup, first, error))
      return false;
  }
  if (first)
    return fail(error, ERROR_USAGE,
                "the rules are empty: give a preset or options, as in duel,dice=2");
  Position start;
  position_start(&start, rules);
  return position_settle(&start, error);
}

/* A file's name keeps its case, its spaces and its commas. Returns how long it is; 0 for none. */
static size_t file_name_length(const char *text) {
  for (const char *end = text; (end = strcasestr(end, ".lua"));)
    if (strchr(", ", *(end += strlen(".lua")))) return (size_t)(end - text);
  return 0;
}

static bool run_file(const char *text, size_t length, Library *library, Rules *rules,
                     Error *error) {
  SCOPED char *name = text_start(text, length, error);
  const Variant *game = name ? library->run(library, text_trim(name), error) : NULL;
  if (game) *rules = variant_preset(game, 0);
  return game;
}

static bool parse(const char *text, Lookup lookup, Rules *rules, bool *restarts, Error *error) {
  Rules changed = *rules;
  Library *library = lookup.is_typed && lookup.presets ? lookup.presets->library : NULL;
  size_t file = library ? file_name_length(text) : 0;
  bool restart = file;
  SCOPED char *plain = text_plain(text + file, error);
  bool read = plain && (!file || run_file(text, file, library, &changed, error)) &&
              read_rules(plain, lookup, !file, &changed, &restart, error);
  if (read) *rules = changed;
  if (restarts) *restarts = restart;
  return read;
}

bool rules_parse(const char *text, const Presets *presets, Rules *rules, bool *restarts,
                 Error *error) {
  return parse(text, (Lookup){presets, true}, rules, restarts, error);
}

bool rules_parse_stored(const char *text, const Presets *presets, Rules *rules, Error *error) {
  return parse(text, (Lookup){presets}, rules, NULL, error);
}

bool rules_starting_at(const Position *position, Rules *rules, Error *error) {
  *rules = position->rules;
  return rules->variant->options->parse(board_text(position).text, rules, error);
}

LongText rule_value_text(const Rules *rules, const RuleOption *option) {
  if (option->text) return option->text(rules);
  return text_format("%s",
                     option->values[((const uint8_t *)rules)[option->offset] - option->first]);
}

static bool same_value(const Rules *a, const Rules *b, const RuleOption *option) {
  return memcmp((const char *)a + option->offset, (const char *)b + option->offset, option->size) ==
         0;
}

/* Appends the options that differ from `base`, or all of them if it is NULL. */
static void append_options(LongText *result, const Rules *rules, const Rules *base) {
  char *out = strchr(result->text, '\0');
  const Rules usual = base ? *base : variant_preset(rules->variant, 0);
  for (const RuleOption *option = rules->variant->options; option->key; option++) {
    if ((base || option->is_extension) && same_value(rules, &usual, option)) continue;
    if (out != result->text) *out++ = ',';
    out = stpcpy(stpcpy(stpcpy(out, option->key), "="), rule_value_text(rules, option).text);
  }
}

/* The start weighs double, so that a duel with a citadel is still called a duel. */
static int likeness(const Rules *a, const Rules *b) {
  int alike = same_value(a, b, a->variant->options);
  for (const RuleOption *option = a->variant->options; option->key; option++)
    alike += same_value(a, b, option);
  return alike;
}

LongText rules_text(const Rules *rules) {
  const Variant *variant = rules->variant;
  Rules nearest = variant_preset(variant, 0);
  LongText result;
  stpcpy(result.text, variant->presets[0]);
  for (int i = 1; variant->presets[i] && !rules_equal(rules, &nearest); i++) {
    Rules preset = variant_preset(variant, i);
    if (likeness(rules, &preset) <= likeness(rules, &nearest)) continue;
    nearest = preset;
    stpcpy(result.text, variant->presets[i]);
  }
  append_options(&result, rules, &nearest);
  return result;
}

LongText rules_full_text(const Rules *rules) {
  LongText result = {0};
  if (rules->variant != VARIANTS[0]) stpcpy(result.text, rules->variant->presets[0]);
  append_options(&result, rules, NULL);
  return result;
}
