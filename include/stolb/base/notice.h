/* Speaking to the user about what is neither a result nor an error. */
#pragma once

#include "stolb/base/error.h"

typedef struct Notices {
  void (*say)(void *host, const char *text); /* NULL text only wipes the progress report */
  void *host;
  bool (*confirm)(void *host, const char *question);  /* set only while someone can answer */
  void (*show_figures)(void *host, const char *text); /* in the progress report; may be NULL */
} Notices;

void notice_say(const Notices *notices, const char *format, ...) PRINTF_LIKE(2);
/* A notice is never data, so its format and its arguments are translated. */
#define notice(...) TRANSLATED_IF(true, notice_say(__VA_ARGS__))
