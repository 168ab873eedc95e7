/* Rules as text: the table of options, and the presets. */
#include <stdlib.h>
#include <string.h>

#include "stolb/array.h"
#include "stolb/notation.h"
#include "stolb/text.h"
#include "stolb/words.h"

enum { START = 0, DIE = 1, LIMIT = RULE_OPTION_COUNT - 1 };

#define LISTED(field, lowest) .offset = offsetof(Rules, field), .first = (lowest)

const RuleOption RULE_OPTIONS[RULE_OPTION_COUNT] = {
    {"start", .form = "BOARD", .help = "the board and the set-up"},
    {"die", .form = "FACES", .help = "1 to 20 of KQRBNP; a repeated one is likelier"},
    {"dice", {"1", "2", "3"}, .help = "how many dice a turn throws", LISTED(dice, 1)},
    {"play",
     {"one", "all"},
     .help = "play one face of the roll, or each in turn",
     LISTED(play_all, 0)},
    {"pawn",
     {"forward", "any"},
     .help = "the directions in which P steps and captures",
     LISTED(pawn_any, 0)},
    {"split", {"off", "on"}, .help = "the top part of a tower may move alone", LISTED(split, 0)},
    {"stack", {"off", "on"}, .help = "a side may land on its own tower", LISTED(stack, 0)},
    {"citadel", {"off", "on"}, .help = "the four central squares win the game", LISTED(citadel, 0)},
    {"score",
     {"free", "held", "towers"},
     .help = "count free checkers, all held, or towers",
     LISTED(score, 0)},
    {"limit", .form = "TURNS", .help = "the score decides after so many turns; 0 for never"},
};

/* A released preset never changes. */
Preset preset_built_in(int index) {
  static const struct {
    const char *name, *start;
    bool citadel;
  } PRESETS[BUILT_IN_PRESETS] = {
      {"kremlin", "1bbbbbb1/r6g/r6g/r6g/r6g/r6g/r6g/1wwwwww1", false},
      {"citadel", "1bbbbbb1/r6g/r6g/r6g/r6g/r6g/r6g/1wwwwww1", true},
      {"duel", "bbbbbb/bbbbbb/6/6/wwwwww/wwwwww", false},
  };
  Preset preset = {
      .rules = {
          .die = {1, 1, 1, 1, 1, 1}, .dice = 1, .split = true, .citadel = PRESETS[index].citadel}};
  snprintf(preset.name, sizeof preset.name, "%s", PRESETS[index].name);
  Board board = {0};
  Error impossible;
  board_parse(PRESETS[index].start, &board, &impossible);
  preset.rules.start = board_pack(&board);
  return preset;
}

Rules rules_default(void) { return preset_built_in(0).rules; }

static bool set_die(Rules *rules, const char *value, Error *error) {
  int counts[FACES], sides = 0;
  bool read = faces_parse(value, counts, error);
  for (int face = 0; read && face < FACES; face++) {
    sides += counts[face];
    rules->die[face] = (uint8_t)counts[face];
  }
  if (read && sides <= MAX_DIE_SIDES) return true;
  return fail(error, ERROR_USAGE, "die must be 1 to %d letters of KQRBNP, not '%s'", MAX_DIE_SIDES,
              excerpt(value).text);
}

static bool set_listed(Rules *rules, const RuleOption *option, const char *value, Error *error) {
  uint8_t *field = (uint8_t *)rules + option->offset;
  if (strcmp(option->values[0], "off") == 0) {
    bool on;
    if (!switch_parse(value, option->key, &on, error)) return false;
    *field = on;
    return true;
  }
  error_set(error, ERROR_USAGE, "%s must be", option->key);
  for (int i = 0; option->values[i]; i++) {
    *field = (uint8_t)(option->first + i);
    if (strcmp(value, option->values[i]) == 0) return true;
    error_append(error, "%s %s",
                 i == 0                  ? ""
                 : option->values[i + 1] ? ","
                                         : " or",
                 option->values[i]);
  }
  error_append(error, ", not '%s'", excerpt(value).text);
  return false;
}

static bool set_option(Rules *rules, const char *key, const char *value, Error *error) {
  Nearest nearest = {.word = key};
  int index = 0;
  for (; index < RULE_OPTION_COUNT && strcmp(key, RULE_OPTIONS[index].key) != 0; index++)
    nearest_offer(&nearest, RULE_OPTIONS[index].key);
  Board board;
  uint64_t limit;
  switch (index) {
  case RULE_OPTION_COUNT: nearest_report(&nearest, "rule option", error); return false;
  case START:
    if (!board_parse(value, &board, error)) return fail_at(error, "start");
    rules->start = board_pack(&board);
    return true;
  case DIE: return set_die(rules, value, error);
  case LIMIT:
    if (!number_parse(value, (Range){"limit", 0, MAX_TURNS, true}, &limit, error)) return false;
    rules->limit = (uint32_t)limit;
    return true;
  default: return set_listed(rules, &RULE_OPTIONS[index], value, error);
  }
}

static bool set_preset(Rules *rules, const char *name, const Presets *presets, bool first,
                       Error *error) {
  Preset built_in[BUILT_IN_PRESETS];
  Nearest nearest = {.word = name};
  size_t total = BUILT_IN_PRESETS + (presets ? presets->size : 0);
  for (size_t i = 0; i < total; i++) {
    if (i < BUILT_IN_PRESETS) built_in[i] = preset_built_in((int)i);
    const Preset *preset =
        i < BUILT_IN_PRESETS ? &built_in[i] : &presets->items[i - BUILT_IN_PRESETS];
    nearest_offer(&nearest, preset->name);
    if (strcmp(name, preset->name) != 0) continue;
    *rules = preset->rules;
    return first || fail(error, ERROR_USAGE,
                         "the preset '%s' must come first, as it resets every option", name);
  }
  for (int i = 0; i < RULE_OPTION_COUNT; i++)
    if (strcmp(name, RULE_OPTIONS[i].key) == 0)
      return fail(error, ERROR_USAGE, "%s needs a value, as in %s=VALUE", name, name);
  nearest_report(&nearest, "preset", error);
  if (!nearest.name) error_append(error, "; the built-in ones are kremlin, citadel and duel");
  return false;
}

static bool read_rules(char *list, const Presets *presets, Rules *rules, bool *restarts,
                       Error *error) {
  char *key, *value;
  bool first = true;
  for (; list_next(&list, &key, &value); first = false) {
    *restarts = *restarts || !value || strcmp(key, "start") == 0;
    if (value ? !set_option(rules, key, value, error)
              : !set_preset(rules, key, presets, first, error))
      return false;
  }
  if (first)
    return fail(error, ERROR_USAGE,
                "the rules are empty: give a preset or options, as in duel,dice=2");
  Board start;
  board_unpack(&start, &rules->start);
  return rules_check_board(rules, &start, error);
}

bool rules_parse(const char *text, const Presets *presets, Rules *rules, bool *restarts,
                 Error *error) {
  Rules changed = *rules;
  bool restart = false;
  char *folded = text_folded(text, error);
  bool read = folded && read_rules(folded, presets, &changed, &restart, error);
  free(folded);
  if (read) *rules = changed;
  if (restarts) *restarts = restart;
  return read;
}

LongText rule_value_text(const Rules *rules, const RuleOption *option) {
  LongText result = {0};
  if (option == &RULE_OPTIONS[START]) {
    Board board;
    board_unpack(&board, &rules->start);
    return board_text(&board);
  }
  if (option == &RULE_OPTIONS[DIE]) {
    for (int face = 0; face < FACES; face++)
      memset(strchr(result.text, '\0'), FACE_LETTERS[face], rules->die[face]);
  } else if (option == &RULE_OPTIONS[LIMIT]) {
    snprintf(result.text, sizeof result.text, "%u", rules->limit);
  } else {
    snprintf(result.text, sizeof result.text, "%s",
             option->values[((const uint8_t *)rules)[option->offset] - option->first]);
  }
  return result;
}

/* Appends the options that differ from `base`, or all of them if it is NULL. */
static void append_options(LongText *result, const Rules *rules, const Rules *base) {
  char *out = strchr(result->text, '\0');
  for (const RuleOption *option = RULE_OPTIONS; option < RULE_OPTIONS + RULE_OPTION_COUNT;
       option++) {
    LongText value = rule_value_text(rules, option);
    if (base && strcmp(value.text, rule_value_text(base, option).text) == 0) continue;
    if (out != result->text) *out++ = ',';
    out = stpcpy(stpcpy(stpcpy(out, option->key), "="), value.text);
  }
}

LongText rules_text(const Rules *rules) {
  /* The presets differ only in these two options. The start weighs more, so that a duel with a
     citadel is still called a duel. */
  Preset nearest = {0};
  int best = -1;
  for (int i = 0; i < BUILT_IN_PRESETS; i++) {
    Preset preset = preset_built_in(i);
    int likeness = 2 * (memcmp(&preset.rules.start, &rules->start, sizeof rules->start) == 0) +
                   (preset.rules.citadel == rules->citadel);
    if (likeness <= best) continue;
    best = likeness;
    nearest = preset;
  }
  LongText result = {0};
  stpcpy(result.text, nearest.name);
  append_options(&result, rules, &nearest.rules);
  return result;
}

LongText rules_full_text(const Rules *rules) {
  LongText result = {0};
  append_options(&result, rules, NULL);
  return result;
}
