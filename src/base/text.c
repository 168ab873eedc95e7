#include "stolb/base/text.h"

#include <stdarg.h>
#include <string.h>

LongText text_format(const char *format, ...) {
  LongText result;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(result.text, sizeof result.text, format, arguments);
  va_end(arguments);
  return result;
}

int text_compare(const void *a, const void *b) { return strcmp(a, b); }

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

int utf8_span(const char *text, int characters) {
  const char *end = text;
  while (characters-- > 0) utf8_next(&end);
  return (int)(end - text);
}

int utf8_width(const char *text, int columns) {
  int more = (int)strlen(text) - utf8_length(text);
  return columns < 0 ? columns - more : columns + more;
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

bool text_same(const char *a, const char *b) {
  for (; ascii_lower((unsigned char)*a) == ascii_lower((unsigned char)*b); a++, b++)
    if (!*a) return true;
  return false;
}

bool text_starts(const char *text, const char *prefix) {
  for (; *prefix; text++, prefix++)
    if (ascii_lower((unsigned char)*text) != ascii_lower((unsigned char)*prefix)) return false;
  return true;
}

Excerpt excerpt(const char *text) {
  Excerpt result;
  size_t length = 0;
  while (*text && length + 4 + sizeof "..." <= sizeof result.text)
    length += (size_t)utf8_encode(utf8_next(&text), result.text + length);
  snprintf(result.text + length, sizeof result.text - length, "%s", *text ? "..." : "");
  return result;
}
