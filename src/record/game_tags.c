/* Reading a game's tags: its start and its result. */
#include <stdlib.h>
#include <string.h>

#include "record/reading.h"
#include "stolb/record/verdict.h"
#include "stolb/variants/notation.h"
#include "stolb/variants/position.h"

static int given_tag(const char *name) {
  static const char *const OTHER_NAMES[] = {"Variant", "FEN", "SetUp", TAG_OF_SOURCE};
  int tag = derived_tag(name);
  while (tag >= DERIVED_TAGS && tag < GIVEN_TAGS &&
         !text_same(name, OTHER_NAMES[tag - DERIVED_TAGS]))
    tag++;
  return tag;
}

static bool keep_tag(Reading *reading, int *tags) {
  const Token *token = reading->token;
  int tag = given_tag(token->name);
  if (tag < GIVEN_TAGS) {
    free(reading->given[tag].text);
    reading->given[tag] =
        (GivenTag){text_copy(token->text.items, reading->error), token->start.line.number};
    if (!reading->given[tag].text) return false;
  }
  if (tag < DERIVED_TAGS) return true;
  if (++*tags > MAX_TAGS)
    return refuse(reading, ERROR_LIMIT, "a game has at most %d tags", MAX_TAGS);
  return game_add_note(reading->game, ROOT, NOTE_TAG, token->name, token->text.items,
                       reading->error);
}

static bool read_tags(Reading *reading) {
  const Token *token = reading->token;
  for (int tags = 0; scanner_next(reading->scanner, reading->error);) {
    if (token->kind >= TOKEN_BROKEN_TAG) return refuse_token(reading);
    reading->scanner->held = token->kind != TOKEN_TAG && token->kind != TOKEN_COMMENT;
    if (reading->scanner->held) return true;
    if (token->kind == TOKEN_TAG
            ? !keep_tag(reading, &tags)
            : !game_add_note(reading->game, ROOT, kind_of_comment(token->text.items), "",
                             token->text.items, reading->error))
      break;
  }
  return false;
}

bool reading_knows_start(const Reading *reading) {
  const GivenTag *given = reading->given;
  return variant_of(game_start(reading->game)) != VARIANTS[0] || given[TAG_RULES].text ||
         given[TAG_POSITION].text || given[TAG_VARIANT].text || given[TAG_FEN].text;
}

static void tell_disagreement(const Reading *reading, const GivenTag *other, int tag) {
  const Lines *lines = reading->scanner->window.lines;
  notice(&lines->notices, "%s:%ld: '%s' disagrees with the %s tag, which holds", lines->name,
         other->line, excerpt(other->text).text, DERIVED_TAG_NAMES[tag]);
}

/* A game in Lua is looked up by name, and the RulesFile tag tells whether it is the same one. */
static bool parse_rules(Reading *reading, const char *text, Rules *rules) {
  const GivenTag *source = &reading->given[TAG_SOURCE];
  const char *space = source->text ? strrchr(source->text, ' ') : NULL;
  Presets presets = reading->presets ? *reading->presets : (Presets){0};
  presets.source = space ? strtoull(space, NULL, 16) : 0;
  bool read = rules_parse_stored(text, &presets, rules, reading->error);
  if (!presets.source ||
      (read && (!rules->variant->file || rules->variant->fingerprint == presets.source)))
    return read;
  int length = (int)(space - source->text);
  bool is_same_file =
      strncmp(source_text(rules->variant).text, source->text, (size_t)length + 1) == 0;
  if (read ? !is_same_file && rules->variant->is_bundled
           : strstr(reading->error->message, "unknown preset") != NULL)
    return fail(reading->error, ERROR_USAGE,
                "the game '%s' is defined in %.*s, which reading a file never runs; load it first, "
                "as with -r %.*s",
                excerpt(text).text, length, source->text, length, source->text);
  const Lines *lines = reading->scanner->window.lines;
  if (!reading->scanner->known.told_of_source)
    notice(&lines->notices, "%s:%ld: %.*s has changed since this game was saved", lines->name,
           source->line, length, source->text);
  reading->scanner->known.told_of_source = true;
  return read;
}

static bool read_rules(Reading *reading, Rules *rules) {
  const GivenTag *own = &reading->given[TAG_RULES], *other = &reading->given[TAG_VARIANT];
  const GivenTag *given = own->text ? own : other;
  Rules others = rules_default();
  const char *position = reading->given[TAG_POSITION].text;
  Position start;
  if (given->text || (position && position_parse(position, &others, &start, IGNORED)))
    *rules = others;
  if (given->text && !parse_rules(reading, given->text, rules)) {
    if (given == other) error_locate(reading->error, "the Variant tag");
    return fail_on_line(reading, given->line);
  }
  if (own->text && other->text &&
      !(rules_parse_stored(other->text, reading->presets, &others, IGNORED) &&
        rules_equal(rules, &others)))
    tell_disagreement(reading, other, TAG_RULES);
  return true;
}

/* SetUp says whether there is a FEN tag; in old draughts files it holds the position itself. */
static bool read_start(Reading *reading, const Rules *rules, Position *start) {
  const GivenTag *own = &reading->given[TAG_POSITION], *other = &reading->given[TAG_FEN],
                 *set_up = &reading->given[TAG_SET_UP];
  bool promised = set_up->text && strcmp(set_up->text, "1") == 0;
  if (!other->text && set_up->text && !promised && strcmp(set_up->text, "0") != 0) other = set_up;
  const GivenTag *given = own->text ? own : other;
  position_start(start, rules);
  if (!given->text && promised)
    return refuse_on(reading, set_up->line, ERROR_MALFORMED,
                     "SetUp is 1, but no FEN or Position tag gives the start");
  if (given->text && !position_parse(given->text, rules, start, reading->error))
    return fail_on_line(reading, given->line);
  Position others;
  if (own->text && other->text &&
      !(position_parse(other->text, rules, &others, IGNORED) && position_equal(start, &others)))
    tell_disagreement(reading, other, TAG_POSITION);
  return true;
}

/* Whether the Rules and Position tags alone decide the start, so that it can be cached. They do
   not if the user has presets, since those may change. */
static bool has_plain_start(const Reading *reading) {
  const GivenTag *given = reading->given;
  return given[TAG_RULES].text && given[TAG_POSITION].text && !given[TAG_VARIANT].text &&
         !given[TAG_FEN].text && !given[TAG_SET_UP].text && !given[TAG_SOURCE].text &&
         !(reading->presets && reading->presets->size) && *given[TAG_RULES].text &&
         strlen(given[TAG_RULES].text) + strlen(given[TAG_POSITION].text) < sizeof(LongText);
}

bool read_header(Reading *reading, const Rules *current) {
  if (!read_tags(reading)) return false;
  GivenTag *given = reading->given;
  KnownStart *known = &reading->scanner->known;
  bool is_plain = has_plain_start(reading);
  if (!is_plain || strcmp(known->rules.text, given[TAG_RULES].text) != 0 ||
      strcmp(known->position.text, given[TAG_POSITION].text) != 0) {
    *known->rules.text = '\0';
    Rules rules = current->variant == VARIANTS[0] ? rules_default() : *current;
    if (!read_rules(reading, &rules) || !read_start(reading, &rules, &known->start)) return false;
    stpcpy(known->rules.text, is_plain ? given[TAG_RULES].text : "");
    stpcpy(known->position.text, is_plain ? given[TAG_POSITION].text : "");
  }
  game_set_start(reading->game, &known->start);
  return true;
}

/* Turns a score into the winners' letters. Any other text stays as it is. */
static bool spell_result(Reading *reading, const char **result, ShortText *letters, long line) {
  ColourSet players = game_start(reading->game)->players, second = players & (players - 1);
  const char *text = *result + text_spaces(*result);
  int lead;
  size_t length = score_length(text, &lead);
  if (length == 0 || text[length + text_spaces(text + length)]) return true;
  if (bits_count(players) != 2 && !reading_knows_start(reading)) return refuse_chess(reading);
  if (bits_count(players) != 2)
    return refuse_on(
        reading, line, ERROR_MALFORMED,
        "the score %s is for two players, and this game has %d; give the winners' letters, "
        "such as w",
        text, bits_count(players));
  *letters = colours_text(lead > 0 ? players ^ second : lead < 0 ? second : players);
  *result = letters->text;
  return true;
}

static bool same_result(const char *a, const char *b) {
  ColourSet first, second;
  return colours_parse(a, &first, IGNORED) && colours_parse(b, &second, IGNORED) && first == second;
}

static bool check_against_board(Reading *reading, Verdict board, const char *result, long line) {
  if (!board.over || strcmp(result, "*") == 0 ||
      same_result(result, colours_text(board.winners).text))
    return true;
  return refuse_on(reading, line, ERROR_ILLEGAL,
                   "the result is given as '%s', but the moves end with %s winning",
                   excerpt(result).text, colours_text(board.winners).text);
}

/* A result that the board does not show, a resignation say, is kept as the record gives it. */
bool read_result(Reading *reading, NodeId end, const Position *position, const char *closing) {
  const GivenTag *tag = &reading->given[TAG_RESULT];
  const char *result = tag->text ? tag->text : "*", *reason = reading->given[TAG_TERMINATION].text;
  long closing_line = reading->token->start.line.number;
  ShortText tag_letters, closing_letters;
  if (!spell_result(reading, &result, &tag_letters, tag->line) ||
      !spell_result(reading, &closing, &closing_letters, closing_line))
    return false;
  if (strspn(closing, colours_text(position->players).text) < strspn(closing, COLOUR_LETTERS))
    return refuse(reading, ERROR_ILLEGAL, "the result '%s' names a colour that is not playing",
                  closing);
  bool tagged = strcmp(result, "*") != 0;
  if (tagged && strcmp(closing, "*") != 0 && !same_result(closing, result))
    return refuse(reading, ERROR_MALFORMED,
                  "the result after the moves is not that of the Result tag");
  if (!tagged) result = closing;
  Verdict board = position_verdict(position);
  bool says_more = reason && *reason ? !board.over || strcmp(reason, board.reason) != 0
                                     : !board.over && strcmp(result, "*") != 0;
  return (!says_more || game_add_note(reading->game, end, NOTE_VERDICT, reason ? reason : "",
                                      result, reading->error)) &&
         check_against_board(reading, board, result, tagged ? tag->line : closing_line);
}
