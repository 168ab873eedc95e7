/* Rules as text: presets and options. */
#pragma once

#include "stolb/variants/variant.h"

typedef struct Preset {
  char name[32];
  Rules rules;
} Preset;

/* The games that are read from files. */
typedef struct Library {
  /* Among games of that name, it prefers the one with that fingerprint, and then the user's latest.
     It finds NULL if there is none. It never runs a file of the user's, and any thread may call it.
   */
  bool (*find)(struct Library *self, const char *name, uint64_t source, const Variant **found,
               Error *error);
  /* Runs a file, and gives the game that it defines; NULL after an error. */
  const Variant *(*run)(struct Library *self, const char *file, Error *error);
  /* The names of the user's games; NULL past the last. */
  const char *(*name_at)(const struct Library *self, size_t index);
  void (*close)(struct Library *self);
} Library;

/* Those that come with stolb, among its scripts. The list ends with a row of zeros. */
typedef struct BundledGame {
  const char *name, *file;
} BundledGame;
enum { BUNDLED_TOTAL = 2 };
extern const BundledGame BUNDLED_GAMES[BUNDLED_TOTAL + 1];

/* What the text of rules can name, beside the built-in presets. */
typedef struct Presets {
  Preset *items; /* the user's own */
  size_t size, capacity;
  Library *library; /* may be NULL */
  uint64_t source;  /* the fingerprint that was stored with the text; or 0 */
} Presets;

/* The names of the built-in presets, and then of the games in files; NULL past the last. */
const char *game_name(const Presets *presets, int index);
/* "FILE FINGERPRINT" for a game that is read from a file, and otherwise empty. */
LongText source_text(const Variant *variant);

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
/* The same for a text from a file or another program, in which no preset hides a built-in one, and
   which never makes Lua run. */
bool rules_parse_stored(const char *text, const Presets *presets, Rules *rules, Error *error);
/* The position's rules, with its board as their start. */
bool rules_starting_at(const Position *position, Rules *rules, Error *error);
/* NULL if the game has no such option. */
const RuleOption *variant_option(const Variant *variant, const char *key);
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
#define DICE_OPTIONS                                                                               \
  {"dice",                                                                                         \
   N_("how many dice a turn throws"),                                                              \
   RULE_FIELD(dice.count),                                                                         \
   {"1", "2", "3"},                                                                                \
   .first = 1},                                                                                    \
  {                                                                                                \
    "play", N_("play one face of the roll, or each in turn"), RULE_FIELD(dice.play_all), {         \
      "one", "all"                                                                                 \
    }                                                                                              \
  }
#define DIE_FIELD RULE_FIELD(dice.sides), .form = "FACES", .parse = die_parse, .text = die_text
bool die_parse(const char *text, Rules *rules, Error *error);
LongText die_text(const Rules *rules);
bool limit_parse(const char *text, Rules *rules, Error *error);
LongText limit_text(const Rules *rules);
LongText start_text(const Rules *rules);
