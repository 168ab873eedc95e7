/* Bringing the many ways of typing a thing to one. */
#include "stolb/base/text.h"

/* Writes the replacement if there is one, and otherwise the bytes from `start` to `end`. */
static char *put_folded(char *out, char replacement, const char *start, const char *end) {
  if (replacement) *out++ = replacement;
  while (!replacement && start < end) *out++ = *start++;
  return out;
}

/* Returns the text, which may be NULL. */
static char *fold(char *text, bool letters) {
  char *out = text;
  for (const char *next = text; next && *next;) {
    const char *start = next;
    uint32_t c = utf8_next(&next);
    char folded = (char)(c < 0x80 && letters ? ascii_lower(c) : 0);
    if (letters && c == 'K' && *next == 'p') next++;
    if (is_space(c) || is_quote(c)) folded = ' ';
    if (is_dash(c)) folded = '-';
    out = put_folded(out, folded, start, next);
  }
  if (out) *out = '\0';
  return text;
}

void text_fold(char *text) { fold(text, true); }
char *text_plain(const char *text, Error *error) { return fold(text_copy(text, error), false); }

static char latin_for(uint32_t c) {
  static const struct {
    uint32_t character;
    char latin;
  } LETTERS[] = {{U'к', 'n'}, {U'ф', 'q'}, {U'л', 'r'}, {U'с', 'c'}, {U'п', 'p'}, {U'а', 'a'},
                 {U'е', 'e'}, {U'х', 'x'}, {U'в', 'b'}, {U'р', 'p'}, {U'×', 'x'}};
  if (c >= U'♔' && c <= U'♟') return "kqrbnp"[(c - U'♔') % 6];
  if (c >= U'А' && c <= U'Я') c += U'а' - U'А';
  for (size_t i = 0; i < sizeof LETTERS / sizeof *LETTERS; i++)
    if (LETTERS[i].character == c) return LETTERS[i].latin;
  return 0;
}

bool text_fold_pieces(char *text) {
  enum { EMOJI_STYLE = 0xFE0F, TEXT_STYLE = 0xFE0E };
  bool knight = false;
  for (const char *next = text; *next;) {
    const char *start = next;
    uint32_t c = utf8_next(&next);
    if (c == EMOJI_STYLE || c == TEXT_STYLE) continue;
    char latin = (char)(c < 0x80 ? 0 : latin_for(c));
    const char *after = next;
    uint32_t second = utf8_next(&after);
    bool cyrillic_k = c == U'к' || c == U'К', cyrillic_r = second == U'р' || second == U'Р';
    if ((cyrillic_k && (cyrillic_r || second == 'p')) || (c == 'k' && cyrillic_r)) {
      latin = 'k';
      next = after;
    } else if (cyrillic_k) {
      knight = true;
    }
    text = put_folded(text, latin, start, next);
  }
  *text = '\0';
  return knight;
}
