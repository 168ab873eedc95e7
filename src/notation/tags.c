#include "notation/tags.h"

#include <string.h>

#include "stolb/game.h"
#include "stolb/text.h"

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
  if (tag.name_length == 0 || tag.name_length > MAX_TAG_NAME || !is_quote(utf8_next(&value)))
    return tag;
  tag.value = value;
  tag.value_length = text_until(value, '"');
  tag.end = after_closing(value + tag.value_length);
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
