#include "stolb/base/language.h"

#include <libintl.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* In use only during a look-up, so the process's own locale stays as it is. */
static locale_t chosen;
static _Thread_local bool is_translating;

/* Gettext translates nothing in the C locales, and the system may have no other. So the folder has
   a locale of its own beside the catalogue, with the one category that matters. */
bool language_choose(const char *name, const char *folder) {
  char *usual = getenv("LOCPATH");
  if (usual && !(usual = strdup(usual))) return false;
  setenv("LOCPATH", folder, true);
  if (setlocale(LC_MESSAGES, name)) chosen = duplocale(LC_GLOBAL_LOCALE);
  setlocale(LC_MESSAGES, "C");
  usual ? setenv("LOCPATH", usual, true) : unsetenv("LOCPATH");
  free(usual);
  /* It would overrule the locale. */
  if (chosen) unsetenv("LANGUAGE");
  return chosen && bindtextdomain("stolb", folder) && bind_textdomain_codeset("stolb", "UTF-8");
}

bool language_is_chosen(void) { return chosen; }
bool language_is_translating(void) { return is_translating; }

bool language_switch(bool translates) {
  bool before = is_translating;
  is_translating = translates && chosen;
  return before;
}

void language_restore(const bool *translates) { is_translating = *translates; }

const char *plural(const char *one, const char *many, Count number) {
  /* The empty message stands for the catalogue's header. */
  if (!is_translating || !*one) return number == 1 ? one : many;
  locale_t usual = uselocale(chosen);
  const char *text = dngettext("stolb", one, many, (unsigned long)number);
  uselocale(usual);
  return text;
}

/* One is the first form in Russian, and so the only one of a message that has no plural. */
const char *translate(const char *message) { return plural(message, message, 1); }

const char *in_context(const char *context, const char *word) {
  char key[80];
  snprintf(key, sizeof key, "%s\4%s", context, word);
  const char *text = _(key);
  return text == key ? word : text;
}
