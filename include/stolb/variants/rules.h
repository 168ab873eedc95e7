/* Rules as text: presets and options. */
#pragma once

#include "stolb/variants/variant.h"

typedef struct Preset {
  char name[32];
  Rules rules;
} Preset;

/* The user's own presets. */
typedef LIST(Preset) Presets;

static inline Rules variant_preset(const Variant *variant, int index) {
  return variant->preset(variant, index);
}

/* The built-in presets of all the games, in order; NULL past the last. */
const char *preset_name(int index);
Rules rules_default(void);
/* Changes `rules` as the text says. `presets` and `restarts` may be NULL; the latter tells whether
   the text held a preset or a start. */
bool rules_parse(const char *text, const Presets *presets, Rules *rules, bool *restarts,
                 Error *error);
/* The same for a text from a file or another program, in which no preset hides a built-in one. */
bool rules_parse_stored(const char *text, const Presets *presets, Rules *rules, Error *error);
/* The position's rules, with its board as their start. */
bool rules_starting_at(const Position *position, Rules *rules, Error *error);
LongText rule_value_text(const Rules *rules, const RuleOption *option);
/* The nearest built-in preset, and the options that differ from it. */
LongText rules_text(const Rules *rules);
/* All the options but unused extensions. Outside the default game, a preset comes first to name the
 * game. */
LongText rules_full_text(const Rules *rules);

/* For the rows of a variant's options: where the value is, in Rules or in its own `Options`. */
#define RULE_FIELD(field) .offset = offsetof(Rules, field), .size = sizeof((Rules *)0)->field
#define OWN_FIELD(field)                                                                           \
  .offset = offsetof(Rules, options) + offsetof(Options, field), .size = sizeof((Options *)0)->field
#define LIMIT_FIELD RULE_FIELD(limit), .form = "TURNS", .parse = limit_parse, .text = limit_text
#define DIE_FIELD RULE_FIELD(dice.sides), .form = "FACES", .parse = die_parse, .text = die_text
bool die_parse(const char *text, Rules *rules, Error *error);
LongText die_text(const Rules *rules);
bool limit_parse(const char *text, Rules *rules, Error *error);
LongText limit_text(const Rules *rules);
LongText start_text(const Rules *rules);
