#include "stolb/base/text.h"

#include <stdlib.h>
#include <string.h>

uint32_t utf8_next(const char **text) {
  static const uint32_t SMALLEST[] = {0, 0x80, 0x800, 0x10000};
  const unsigned char *bytes = (const unsigned char *)*text;
  if (bytes[0]) ++*text;
  if (bytes[0] < 0x80) return bytes[0];
  if (bytes[0] < 0xC0 || bytes[0] > 0xF4) return NOT_UTF8;
  int more = 1 + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
  uint32_t character = bytes[0] & (0x3FU >> more);
  for (int i = 1; i <= more; i++) {
    if ((bytes[i] & 0xC0) != 0x80) return NOT_UTF8;
    character = character << 6 | (bytes[i] & 0x3F);
  }
  if (character < SMALLEST[more] || character >= NOT_UTF8 ||
      (character >= 0xD800 && character < 0xE000))
    return NOT_UTF8;
  *text += more;
  return character;
}

bool utf8_valid(const char *text) {
  while (*text)
    if ((unsigned char)*text < 0x80)
      text++;
    else if (utf8_next(&text) == NOT_UTF8)
      return false;
  return true;
}

int utf8_length(const char *text) {
  int length = 0;
  while (utf8_next(&text)) length++;
  return length;
}

int utf8_encode(uint32_t character, char *bytes) {
  static const unsigned char LEADS[] = {0, 0xC0, 0xE0, 0xF0};
  if (character == NOT_UTF8) character = 0xFFFD;
  int more = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
  bytes[0] = (char)(LEADS[more] | character >> 6 * more);
  for (int i = 1; i <= more; i++) bytes[i] = (char)(0x80 | (character >> 6 * (more - i) & 0x3F));
  return more + 1;
}

bool is_space(uint32_t c) {
  return c == ' ' || (c >= '\t' && c <= '\r') || c == 0xA0 || (c >= 0x2000 && c <= 0x200B) ||
         c == 0x202F || c == 0x205F || c == 0x3000 || c == BYTE_ORDER_MARK;
}

bool is_quote(uint32_t c) {
  return c == '"' || c == '\'' || c == 0xAB || c == 0xBB || (c >= 0x2018 && c <= 0x201F);
}

bool is_dash(uint32_t c) { return c == '-' || (c >= 0x2010 && c <= 0x2015) || c == 0x2212; }

bool is_control(uint32_t c) {
  return c < ' ' || (c >= 0x7F && c < 0xA0) || (c >= 0x2028 && c <= 0x202E) ||
         (c >= 0x2066 && c <= 0x2069) || c == BYTE_ORDER_MARK || c == 0xFFFE || c == 0xFFFF;
}

size_t text_any_spaces(const char *text) {
  const char *end = text, *next = text;
  while (is_space(utf8_next(&next))) end = next;
  return (size_t)(end - text);
}

char *text_trim(char *text) {
  text += text_spaces(text);
  const char *end = text;
  for (const char *next = text; *next;)
    if (!is_space(utf8_next(&next))) end = next;
  text[end - text] = '\0';
  return text;
}

static uint32_t lower(uint32_t c) { return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c; }

bool text_same(const char *a, const char *b) {
  for (; lower((unsigned char)*a) == lower((unsigned char)*b); a++, b++)
    if (!*a) return true;
  return false;
}

bool text_starts(const char *text, const char *prefix) {
  for (; *prefix; text++, prefix++)
    if (lower((unsigned char)*text) != lower((unsigned char)*prefix)) return false;
  return true;
}

/* Writes the replacement if there is one, and otherwise the bytes from `start` to `end`. */
static char *put_folded(char *out, char replacement, const char *start, const char *end) {
  if (replacement) {
    *out = replacement;
    return out + 1;
  }
  memmove(out, start, (size_t)(end - start));
  return out + (end - start);
}

static void fold(char *text, bool letters) {
  for (const char *next = text; *next;) {
    const char *start = next;
    uint32_t c = utf8_next(&next);
    char folded = (char)(c < 0x80 && letters ? lower(c) : 0);
    if (letters && c == 'K' && *next == 'p') next++;
    if (is_space(c) || is_quote(c)) folded = ' ';
    if (is_dash(c)) folded = '-';
    text = put_folded(text, folded, start, next);
  }
  *text = '\0';
}

void text_fold(char *text) { fold(text, true); }
void text_fold_spacing(char *text) { fold(text, false); }

static char latin_for(uint32_t c) {
  static const struct {
    uint32_t character;
    char latin;
  } LETTERS[] = {{U'к', 'n'}, {U'ф', 'q'}, {U'л', 'r'}, {U'с', 'c'}, {U'п', 'p'},
                 {U'а', 'a'}, {U'е', 'e'}, {U'х', 'x'}, {U'в', 'b'}, {U'р', 'p'},
                 {U'×', 'x'}, {U'±', '+'}, {U'∓', '+'}, {U'∞', '+'}};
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

char *text_folded(const char *text, Error *error) {
  char *copy = strdup(text);
  if (copy)
    text_fold(copy);
  else
    (void)fail_memory(error);
  return copy;
}

void text_write_escaped(FILE *out, const char *text, const char *specials) {
  while (*text) {
    size_t plain = 0;
    while (text[plain] >= ' ' && text[plain] < 0x7F && letter_index(specials, text[plain]) < 0)
      plain++;
    fwrite(text, 1, plain, out);
    if (!*(text += plain)) break;
    uint32_t c = utf8_next(&text);
    if (is_control(c)) {
      fprintf(out, "\\u%04x", c);
      continue;
    }
    if (letter_index(specials, (int)c) >= 0) fputc('\\', out);
    char bytes[4];
    fwrite(bytes, 1, (size_t)utf8_encode(c, bytes), out);
  }
}

/* The control character that a \u escape here stands for, or 0. */
static uint32_t escaped_control(const char *text) {
  char digits[5] = {0};
  if (text[0] != '\\' || text[1] != 'u') return 0;
  memcpy(digits, text + 2, strnlen(text + 2, 4));
  if (strspn(digits, "0123456789abcdefABCDEF") < 4) return 0;
  uint32_t c = (uint32_t)strtoul(digits, NULL, 16);
  return is_control(c) ? c : 0;
}

size_t text_until(const char *text, char closer) {
  const char *end = text;
  while (*end && *end != closer) end += end[0] == '\\' && end[1] ? 2 : 1;
  return (size_t)(end - text);
}

void text_unescape(char *text, char closer) {
  char *out = text;
  while (*text) {
    uint32_t control = escaped_control(text);
    if (control) {
      out += utf8_encode(control, out);
      text += strlen("\\u0000");
      continue;
    }
    if (text[0] == '\\' && (text[1] == '\\' || text[1] == closer)) text++;
    *out++ = *text++;
  }
  *out = '\0';
}

Excerpt excerpt(const char *text) {
  Excerpt result;
  size_t length = 0;
  while (*text && length + 4 + sizeof "..." <= sizeof result.text)
    length += (size_t)utf8_encode(utf8_next(&text), result.text + length);
  snprintf(result.text + length, sizeof result.text - length, "%s", *text ? "..." : "");
  return result;
}
