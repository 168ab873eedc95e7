/* Escapes, by which any text can stand in a line and stay text. */
#include <stdlib.h>
#include <string.h>

#include "stolb/base/text.h"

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
