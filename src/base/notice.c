#include "stolb/base/notice.h"

#include <stdarg.h>
#include <stdio.h>

void notice_say(const Notices *notices, const char *format, ...) {
  char text[4096];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text, sizeof text, _(format), arguments);
  va_end(arguments);
  if (notices->say) notices->say(notices->host, text);
}
