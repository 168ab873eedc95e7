#include "stolb/base/words.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "stolb/base/text.h"

/* Small enough for any use, and its zeros and 17 more digits still fit in a DecimalText. */
#define SMALLEST_DECIMAL 1e-100

CountText count_text(Count count) {
  CountText result = {0};
  int length = 1;
  for (Count rest = count; rest >= 10; rest /= 10) length++;
  for (; length > 0; count /= 10) result.text[--length] = (char)('0' + count % 10);
  return result;
}

static bool has_exponent(const char *text) {
  const char *after = text + strspn(text, DIGITS ".,");
  return after > text && (*after | 0x20) == 'e' && is_digit(after[1 + (after[1] == '+')]);
}

bool count_parse(const char *text, Count *count, Error *error) {
  if (has_exponent(text))
    return fail(error, ERROR_MALFORMED,
                "the count '%s' was rounded, as a spreadsheet does; it needs all its digits",
                excerpt(text).text);
  bool fits = true;
  *count = 0;
  for (const char *next = text;;) {
    size_t digits = strspn(next, DIGITS);
    if (digits == 0 || (next != text && digits != 3)) break;
    for (; is_digit(*next); next++) {
      Count shifted = (Count)(*next - '0');
      fits = fits && count_add(&shifted, *count, 10);
      *count = shifted;
    }
    if (!*next)
      return fits || fail(error, ERROR_LIMIT, "the count '%s' reaches 2^128", excerpt(text).text);
    uint32_t separator = utf8_next(&next);
    if (digits > 3 ||
        !(separator == ',' || separator == '_' || is_quote(separator) || is_space(separator)))
      break;
  }
  return fail(error, ERROR_MALFORMED, "'%s' is not a count", excerpt(text).text);
}

/* One word is an option's key, which stays as it is typed. */
static const char *name_text(const char *name) { return strchr(name, ' ') ? _(name) : name; }

bool number_parse(const char *text, Range range, uint64_t *number, Error *error) {
  Count count = 0;
  bool read = count_parse(text, &count, error);
  bool too_large = read ? count > range.most : error->kind == ERROR_LIMIT;
  if (too_large && range.most_is_limit)
    return fail(error, ERROR_LIMIT, "%s %s is past the limit of %" PRIu64, name_text(range.name),
                excerpt(text).text, range.most);
  if (!too_large && range.most >= INT32_MAX && (!read || count < range.least))
    return fail(error, ERROR_USAGE, "%s must be a whole number from %" PRIu64 " up, not '%s'",
                name_text(range.name), range.least, excerpt(text).text);
  if (!read || too_large || count < range.least)
    return fail(error, ERROR_USAGE,
                "%s must be a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'",
                name_text(range.name), range.least, range.most, excerpt(text).text);
  *number = (uint64_t)count;
  return true;
}

/* Strtod rounds rightly, but follows the locale and takes "nan" and hexadecimal. So it gets only
   digits and an exponent. */
bool decimal_parse(const char *text, const char *name, double most, double *number, Error *error) {
  int whole = (int)strspn(text, DIGITS);
  const char *fraction = text + whole + (text[whole] == '.' || text[whole] == ',');
  size_t places = strspn(fraction, DIGITS);
  char *plain;
  if (asprintf(&plain, "0%.*s%se-%zu", whole, text, fraction, places) < 0)
    return fail_memory(error);
  *number = fraction[places] ? 0 : strtod(plain, NULL);
  free(plain);
  if (*number <= 0 || *number > most)
    return fail(error, ERROR_USAGE, "%s must be a number above 0 and at most %.0f, not '%s'",
                name_text(name), most, excerpt(text).text);
  return *number >= SMALLEST_DECIMAL || fail(error, ERROR_USAGE, "%s is too small, at less than %g",
                                             name_text(name), SMALLEST_DECIMAL);
}

DecimalText decimal_text(double number) {
  DecimalText result;
  for (int places = 0; places < (int)sizeof result.text; places++) {
    snprintf(result.text, sizeof result.text, "%.*f", places, number);
    if (strtod(result.text, NULL) == number) break;
  }
  char *comma = strchr(result.text, ',');
  if (comma) *comma = '.';
  return result;
}

bool switch_parse(const char *text, const char *name, bool *on, Error *error) {
  *on = text_same(text, "on") || text_same(text, "yes") || text_same(text, "true");
  if (*on || text_same(text, "off") || text_same(text, "no") || text_same(text, "false"))
    return true;
  return fail(error, ERROR_USAGE, "%s must be on or off, not '%s'", name, excerpt(text).text);
}

bool list_next(char **list, char **key, char **value) {
  *key = *list + strspn(*list, " ,");
  *value = NULL;
  if (!**key) return false;
  char *end = *key + strcspn(*key, " ,=");
  char *equals = end + strspn(end, " ");
  if (*equals == '=') {
    *end = '\0';
    *value = equals + 1 + strspn(equals + 1, " ");
    end = *value + strcspn(*value, " ,");
    /* A comma before a digit belongs to the number: time=0,5. */
    while (end[0] == ',' && is_digit(end[1])) end += 1 + strcspn(end + 1, " ,");
  }
  *list = end + (*end != '\0');
  *end = '\0';
  return true;
}
