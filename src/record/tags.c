#include "record/tags.h"

#include <string.h>

#include "stolb/record/game.h"

/* If a quote and a ] start here, what follows them. */
static const char *after_closing(const char *text) {
  if (!is_quote(utf8_next(&text))) return NULL;
  text += text_spaces(text);
  return *text == ']' ? text + 1 : NULL;
}

static TagText parse_strictly(const char *text) {
  TagText tag = {.name = text + 1 + text_spaces(text + 1)};
  tag.name_length = tag_name_length(tag.name);
  const char *value = tag.name + tag.name_length + text_spaces(tag.name + tag.name_length);
  /* As in [Rules: "duel"]. */
  while (tag.name_length > 0 && strchr(":=, ", tag.name[tag.name_length - 1])) tag.name_length--;
  uint32_t opening = utf8_next(&value);
  if (tag.name_length == 0 || tag.name_length > MAX_TAG_NAME || !is_quote(opening)) return tag;
  tag.value = value;
  while (opening != '"' && *value && *value != '[' && !after_closing(value)) utf8_next(&value);
  tag.value_length = opening == '"' ? text_until(value, '"') : (size_t)(value - tag.value);
  tag.end = after_closing(tag.value + tag.value_length);
  tag.is_strict = tag.end;
  return tag;
}

/* The value ends at the first "] that another tag or the line's end follows, or else the last. */
TagText tag_parse(const char *text) {
  TagText tag = parse_strictly(text);
  if (tag.end || !tag.value) return tag;
  for (const char *next = tag.value; *next; utf8_next(&next)) {
    const char *end = after_closing(next);
    if (!end) continue;
    tag.value_length = (size_t)(next - tag.value);
    tag.end = end;
    if (strchr("[", end[text_spaces(end)])) break;
  }
  return tag;
}

const char *tags_ending(const char *line) {
  for (const char *first = line, *next; (first = strchr(first, '['));
       first = next + (next == first)) {
    const char *end;
    for (next = first; *next == '[' && (end = parse_strictly(next).end);)
      next = end + text_spaces(end);
    if (!*next) return first;
  }
  return NULL;
}
