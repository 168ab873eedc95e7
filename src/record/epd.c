/* Position files: POSITION ;rules RULES ;id TEXT ;D1 COUNT ... */
#include <string.h>

#include "stolb/base/words.h"
#include "stolb/record/record.h"
#include "stolb/variants/notation.h"

/* The length of what may stand between a key and its value. */
static size_t gap_length(const char *text) {
  size_t length = text_spaces(text);
  /* Further off, it may be how the value starts, unless a space follows. */
  bool sign =
      letter_index("=:", text[length]) >= 0 && (length == 0 || text_spaces(text + length + 1));
  return sign ? length + 1 + text_spaces(text + length + 1) : length;
}

/* If the field has this key, how far its value is; otherwise 0. */
static size_t value_offset(const char *field, const char *key) {
  size_t length = strlen(key);
  return text_starts(field, key) && gap_length(field + length) ? length + gap_length(field + length)
                                                               : 0;
}

/* Where the depth of "D3 ..." or "perft 3 ..." starts; 0 for another field. */
static size_t depth_offset(const char *field) {
  static const char *const KEYS[] = {"d", "depth", "perft"};
  for (int i = 0; i < LENGTH(KEYS); i++) {
    if (!text_starts(field, KEYS[i])) continue;
    size_t offset = strlen(KEYS[i]) + gap_length(field + strlen(KEYS[i]));
    if (is_digit(field[offset + (field[offset] == '-')])) return offset;
  }
  return 0;
}

bool holds_count_field(const char *line) {
  for (const char *field = line; (field = strchr(field, ';'));) {
    field += 1 + text_spaces(field + 1);
    if (depth_offset(field)) return true;
  }
  return false;
}

static bool read_count(char *field, Epd *epd, Error *error) {
  size_t digits = 1 + strspn(field + 1, DIGITS);
  char *value = field + digits + gap_length(field + digits);
  if (value == field + digits || !*value)
    return fail(error, ERROR_MALFORMED, "a count field is written as in ;D3 2804708");
  field[digits] = '\0';
  uint64_t depth;
  Count count;
  if (!number_parse(field, (Range){"depth", 0, MAX_DEPTH, true}, &depth, error)) {
    if (error->kind == ERROR_USAGE) error->kind = ERROR_MALFORMED;
    return false;
  }
  if (!count_parse(value, &count, error)) return false;
  if (epd->counted[depth] && epd->counts[depth] != count)
    return fail(error, ERROR_MALFORMED, "two different counts for depth %s", field);
  epd->counted[depth] = true;
  epd->counts[depth] = count;
  return true;
}

/* Cuts off the next field. A value in quotes may hold semicolons. */
static char *next_field(char **line) {
  char *field = *line, *quote = field + strcspn(field, ";\"");
  char *closing = *quote == '"' ? quote + 1 + text_until(quote + 1, '"') : NULL;
  if (closing && *closing && strchr(";", closing[1 + text_spaces(closing + 1)])) *line = closing;
  strsep(line, ";");
  return text_trim(field);
}

static const char *read_id(char *value) {
  if (*value != '"' || strcmp(value + 1 + text_until(value + 1, '"'), "\"") != 0) return value;
  value[strlen(value) - 1] = '\0';
  text_unescape(value + 1, '"');
  return value + 1;
}

/* A spreadsheet puts a cell in quotes, and the cell may be the whole line. */
static char *unquote(char *text) {
  size_t length = strlen(text);
  if (length < 2 || text[0] != '"' || text[length - 1] != '"') return text;
  text[length - 1] = '\0';
  char *out = ++text;
  for (const char *in = text; *in; in++) {
    in += in[0] == '"' && in[1] == '"';
    *out++ = *in;
  }
  *out = '\0';
  return text_trim(text);
}

typedef struct Fields {
  Epd *epd;
  Rules rules;
  const Presets *presets;
  Buffer *kept;
} Fields;

/* A space that is also a control would be written back as an escape, and spoil a count. */
static bool keep(Buffer *kept, char *field, Error *error) {
  for (char *space = field; (space = strpbrk(space, "\t\v\f"));) *space = ' ';
  return !*field ||
         (buffer_add(kept, " ;", 2, error) && buffer_add(kept, field, strlen(field), error));
}

static bool read_field(Fields *fields, char *field, Error *error) {
  size_t kept_before = fields->kept->size;
  if (!keep(fields->kept, field, error)) return false;
  field = unquote(field);
  size_t depth = depth_offset(field), id = value_offset(field, "id"),
         rules = value_offset(field, "rules");
  if (depth) {
    field[strcspn(field, "#")] = '\0';
    return read_count(text_trim(field + depth), fields->epd, error);
  }
  if (id || rules) fields->kept->items[fields->kept->size = kept_before] = '\0';
  if (id) fields->epd->id = read_id(field + id);
  if (!rules) return true;
  fields->rules = rules_default();
  return rules_parse_stored(field + rules, fields->presets, &fields->rules, error);
}

/* Whether a word that stands in the position's `place`, from 0, is the name of a field. A side or a
   roll that is merely mistyped must not pass for one. */
static bool is_opcode(const char *word, size_t length, int place) {
  enum { SIDE = 1, PASSED = 3 }; /* or the counter, in a game without en passant */
  Excerpt name = {0};
  Colour colour;
  if (length < 2 || length >= sizeof name.text || !is_letter(*word) || place < SIDE) return false;
  memcpy(name.text, word, length);
  bool passed_square = length == 2 && strchr("abcdefgh", *word) && strchr("36", word[1]);
  if (place == PASSED && passed_square) return false;
  if (depth_offset(word) || place >= PASSED) return true;
  return !name.text[strspn(name.text, "abcdefghijklmnopqrstuvwxyz_" DIGITS)] &&
         !colour_parse(name.text, &colour, IGNORED) && !looks_like_roll(name.text);
}

/* In standard EPD each field ends with a semicolon, so the first follows the position with none.
   Returns the white space before that field, or NULL. */
static char *first_opcode(char *line) {
  for (int place = 0; *line && *line != ';'; place++) {
    char *word = line + text_spaces(line), *end = word;
    while (*end && *end != ';' && !text_spaces(end)) utf8_next((const char **)&end);
    if (*end && is_opcode(word, (size_t)(end - word), place) &&
        (strchr(end, ';') || place > 3 || depth_offset(word)))
      return line;
    line = end;
  }
  return NULL;
}

bool epd_parse(char *line, const Rules *rules, const Presets *presets, Epd *epd, Buffer *kept,
               Error *error) {
  Fields fields = {epd, *rules, presets, kept};
  epd->id = NULL;
  memset(epd->counted, 0, sizeof epd->counted);
  kept->size = 0;
  line = text_trim(line);
  if (*line == '"' && strcspn(line + 1, "\"") > strcspn(line + 1, ";")) line = unquote(line);
  char *gap = first_opcode(line);
  if (gap) *(char *)memset(gap, ' ', text_spaces(gap)) = ';';
  const char *position = text_trim(strsep(&line, ";"));
  while (line)
    if (!read_field(&fields, next_field(&line), error)) return false;
  epd->fields = kept->size ? kept->items : NULL;
  return position_parse(position, &fields.rules, &epd->position, error);
}

static bool needs_quotes(const char *id) {
  uint32_t last = 0;
  for (const char *next = id; *next;) {
    last = utf8_next(&next);
    if (last == ';' || last == '"' || is_control(last)) return true;
  }
  return !*id || is_space(last) || text_spaces(id) || letter_index("=:", *id) >= 0;
}

void epd_write(FILE *out, const Epd *epd) {
  fprintf(out, "%s ;rules %s", position_text(&epd->position).text,
          rules_text(&epd->position.rules).text);
  if (epd->id) {
    bool quoted = needs_quotes(epd->id);
    fputs(quoted ? " ;id \"" : " ;id ", out);
    text_write_escaped(out, epd->id, quoted ? "\\\"" : "");
    if (quoted) fputc('"', out);
  }
  if (epd->fields) text_write_escaped(out, epd->fields, "");
  for (int depth = 0; !epd->fields && depth <= MAX_DEPTH; depth++)
    if (epd->counted[depth]) fprintf(out, " ;D%d %s", depth, count_text(epd->counts[depth]).text);
  fputc('\n', out);
}
