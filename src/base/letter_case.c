/* Letter case beyond ASCII, by the C library's tables and whatever the user's locale. */
#include <locale.h>
#include <pthread.h>
#include <wctype.h>

#include "stolb/base/text.h"

/* Set once, and never changed. Without that locale, only ASCII letters have a case. */
static locale_t unicode;

static void open_unicode(void) { unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL); }

/* By way of the capital, so that letters with two small forms, such as sigma, are alike. */
static uint32_t folded(uint32_t c) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  if (c < 0x80) return is_letter((int)c) ? c | 0x20 : c;
  pthread_once(&once, open_unicode);
  return unicode ? towlower_l(towupper_l(c, unicode), unicode) : c;
}

const char *text_after_any_case(const char *text, const char *prefix) {
  while (*prefix)
    if (folded(utf8_next(&text)) != folded(utf8_next(&prefix))) return NULL;
  return text;
}

bool text_contains_any_case(const char *text, const char *part) {
  while (!text_after_any_case(text, part))
    if (!utf8_next(&text)) return false;
  return true;
}
