/* A comment may hold anything, tags too. But one that was cut off must not swallow the games after
   it. So a line that ends in a tag is taken for the start of the next game if an empty line, a { or
   the end of the file comes before any }. */
#include "record/comments.h"

#include <string.h>

#include "record/tags.h"
#include "stolb/record/record.h"

typedef struct Lookahead {
  Cursor at;
  Cursor next_game, escape; /* the first tag and the first \}; each has no `rest` until seen */
} Lookahead;

static bool is_one_tag(const char *line) {
  const char *end = *line == '[' ? tag_parse(line).end : NULL;
  return end && !end[text_spaces(end)] && strchr(line, ']') == end - 1;
}

/* The writer breaks a line only at a lone space, and where the next word would not fit. */
static bool was_wrapped(const Line *line, const char *tag, const Line *next) {
  if (!next->text || next->after_blank) return false;
  bool starts_word = tag == line->text || strchr(" {", tag[-1]);
  if (is_one_tag(next->text) && is_one_tag(tag) && (tag == line->text || !starts_word))
    return false;
  const char *end = next->text;
  while (*(end += strcspn(end, " ")) && text_spaces(end) > 1) end += text_spaces(end);
  return strlen(line->text) + 1 + (size_t)(end - next->text) > GAME_LINE_WIDTH;
}

/* Goes to the line's end, or to a brace that settles the matter. */
static void pass_text(Lookahead *ahead, bool known_unclosed) {
  for (Cursor *at = &ahead->at; *(at->rest += strcspn(at->rest, "\\{}")); at->rest++) {
    if (*at->rest == '}' || (*at->rest == '{' && ahead->next_game.rest)) return;
    if (*at->rest != '\\' || !at->rest[1]) continue;
    if (*++at->rest != '}' || ahead->escape.rest || ahead->next_game.rest) continue;
    ahead->escape = *at;
    if (known_unclosed) return;
  }
}

static bool find_closer(Scanner *scanner, Lookahead *ahead, Closing *closing, Error *error) {
  Cursor *at = &ahead->at;
  *closing = CUT_OFF;
  for (size_t size = 0; size <= MAX_LINE * strlen("\\u0000"); at->index++) {
    const char *start = at->rest;
    if (!at->line.faulty) pass_text(ahead, at->index < scanner->unclosed_before);
    if (!at->line.faulty && *at->rest) {
      if (*at->rest == '}') *closing = CLOSED;
      return true;
    }
    Line next;
    if (!window_line(&scanner->window, at->index + 1, &next, error)) return false;
    const char *tag = ahead->next_game.rest ? NULL : tags_ending(start);
    if (tag && !was_wrapped(&at->line, tag, &next))
      ahead->next_game = (Cursor){at->index, at->line, tag};
    if (!next.text || (ahead->next_game.rest && (next.after_blank || at->line.after_blank)))
      return true;
    size += strlen(start) + sizeof next;
    at->line = next;
    at->rest = next.text;
  }
  if (!ahead->next_game.rest) *closing = TOO_LONG;
  return true;
}

bool comment_find_end(Scanner *scanner, Cursor *end, Closing *closing, Error *error) {
  Lookahead ahead = {.at = scanner->cursor};
  if (!find_closer(scanner, &ahead, closing, error)) return false;
  *end = *closing != CLOSED && ahead.next_game.rest ? ahead.next_game : ahead.at;
  if (*closing == CLOSED || !ahead.escape.rest) return true;
  /* With no other } in the game, the backslash was text, as in {see C:\}. */
  scanner->unclosed_before = end->index + !ahead.next_game.rest;
  *end = ahead.escape;
  *closing = CLOSED;
  return true;
}
