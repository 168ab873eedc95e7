/* Position files: POSITION ;rules RULES ;id TEXT ;D1 COUNT ... */
#include <string.h>
#include <strings.h>

#include "stolb/record.h"
#include "stolb/text.h"
#include "stolb/words.h"

#define DIGITS "0123456789"

/* If the field starts with this key, how far its value is; otherwise 0. */
static size_t value_offset(const char *field, const char *key) {
  size_t length = strlen(key);
  if (strncasecmp(field, key, length) != 0 || is_letter(field[length]) || field[length] == '_')
    return 0;
  /* Only right after the key: an id may itself start with one of these. */
  length += field[length] == '=' || field[length] == ':';
  return length + text_spaces(field + length);
}

/* Where the depth of "D3 ..." or "perft 3 ..." starts; 0 for another field. */
static size_t depth_offset(const char *field) {
  size_t offset =
      value_offset(field, "d") + value_offset(field, "perft") + value_offset(field, "depth");
  return is_digit(field[offset]) || field[offset] == '-' ? offset : 0;
}

bool holds_count_field(const char *line) {
  for (const char *field = line; (field = strchr(field, ';'));) {
    field += 1 + text_spaces(field + 1);
    if (depth_offset(field)) return true;
  }
  return false;
}

static bool read_count(char *field, Epd *epd, Error *error) {
  field[strcspn(field, "#")] = '\0';
  field = text_trim(field);
  size_t digits = 1 + strspn(field + 1, DIGITS);
  char *value = field + digits + value_offset(field + digits, "");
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

/* A quoted id may hold semicolons. Returns the rest of the line, or NULL if the id is a plain one.
 */
static char *read_quoted_id(char *field, Epd *epd) {
  size_t offset = value_offset(field, "id");
  if (!offset || field[offset] != '"') return NULL;
  char *end = field + offset + 1;
  while (*end && *end != '"') end += end[0] == '\\' && end[1] ? 2 : 1;
  if (!*end) return NULL;
  char *rest = end + 1 + text_spaces(end + 1);
  if (*rest && *rest != ';') return NULL;
  epd->id = field + offset + 1;
  text_unescape(field + offset + 1, '"');
  return rest;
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

static bool read_field(char *field, const Presets *presets, Rules *rules, Epd *epd, Error *error) {
  if (depth_offset(field)) return read_count(field + depth_offset(field), epd, error);
  if (value_offset(field, "id")) epd->id = field + value_offset(field, "id");
  if (!value_offset(field, "rules")) return true;
  *rules = rules_default();
  return rules_parse(field + value_offset(field, "rules"), presets, rules, NULL, error);
}

bool epd_parse(char *line, const Rules *rules, const Presets *presets, Epd *epd, Error *error) {
  epd->id = NULL;
  memset(epd->counted, 0, sizeof epd->counted);
  Rules own = *rules;
  line = text_trim(line);
  if (*line == '"' && strcspn(line + 1, "\"") > strcspn(line + 1, ";")) line = unquote(line);
  const char *position = text_trim(strsep(&line, ";"));
  while (line) {
    char *rest = read_quoted_id(line + text_spaces(line), epd);
    if (rest)
      line = rest;
    else if (!read_field(unquote(text_trim(strsep(&line, ";"))), presets, &own, epd, error))
      return false;
  }
  return position_parse(position, &own, &epd->position, error);
}

static bool needs_quotes(const char *id) {
  uint32_t last = 0;
  for (const char *next = id; *next;) {
    last = utf8_next(&next);
    if (last == ';' || last == '"' || is_control(last)) return true;
  }
  return is_space(last) || text_spaces(id);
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
  for (int depth = 0; depth <= MAX_DEPTH; depth++)
    if (epd->counted[depth]) fprintf(out, " ;D%d %s", depth, count_text(epd->counts[depth]).text);
  fputc('\n', out);
}
