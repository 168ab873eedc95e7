/* The user's language. Text is English, as data must be, except where code says TRANSLATE_IF: only
   there, and only on that thread, do `_` and `plural` look in the catalogue. So one function can
   word a thing both for a file and for a person. */
#pragma once

#include <stdbool.h>

#include "stolb/base/count.h"

/* Before any thread starts. `folder` holds NAME/LC_MESSAGES. */
bool language_choose(const char *name, const char *folder);
/* Whether there is anything to translate into. */
bool language_is_chosen(void);
bool language_is_translating(void);
/* Returns how it was before. */
bool language_switch(bool translates);
void language_restore(const bool *translates);

/* Holds to the end of the block. */
#define TRANSLATE_IF(wanted)                                                                       \
  __attribute__((cleanup(language_restore), unused)) bool outer_language = language_switch(wanted)
#define TRANSLATED_IF(wanted, expression)                                                          \
  ({                                                                                               \
    TRANSLATE_IF(wanted);                                                                          \
    expression;                                                                                    \
  })
/* The call may be made twice, so its arguments must have no side effects. */
#define IN_BOTH_LANGUAGES(call)                                                                    \
  (TRANSLATED_IF(false, call), language_is_chosen() ? TRANSLATED_IF(true, call) : (void)0)

#define LIKE_FORMAT(index) __attribute__((format_arg(index)))

const char *translate(const char *message) LIKE_FORMAT(1);
#define _(message) translate(message)
const char *plural(const char *one, const char *many, Count number) LIKE_FORMAT(1) LIKE_FORMAT(2);
/* Marks a message that is translated later, where it is used. */
#define N_(message) message
/* For a word that has several translations. */
const char *in_context(const char *context, const char *word);
/* A field, an ending or the like, which is data in JSON and a word in text: see src/po/names.pot.
 */
#define shown_name(name) in_context("name", name)
