#include "shell/preview.h"

#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define SECONDS_BETWEEN_POLLS 0.02

/* A dumb terminal keeps what it has shown. */
static void erase(Preview *preview) {
  if (preview->rows && !terminal_is_dumb()) printf("\r\033[%dA\033[J", preview->rows);
  preview->rows = 0;
}

/* Only what fits is drawn, as the cursor cannot go back to a row that wrapped or scrolled off. */
static void draw(Preview *preview, const char *text, struct winsize size) {
  while (*text && preview->rows < size.ws_row - 2) {
    int length = (int)strcspn(text, "\n"), fitting = utf8_span(text, size.ws_col - 1);
    printf("%.*s\n", length < fitting ? length : fitting, text);
    text += length + (text[length] != '\0');
    preview->rows++;
  }
}

void preview_show(Preview *preview, View view, const Call *call, bool until_key) {
  if (until_key && !preview->awaits_key) preview->usual = terminal_take_single_keys();
  preview->is_open = true;
  preview->awaits_key = until_key;
  struct winsize size = {0};
  ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
  if (!size.ws_row || !size.ws_col) size = (struct winsize){24, 80};
  char *text;
  size_t length;
  view.width = size.ws_col;
  if (!(view.out = open_memstream(&text, &length))) return;
  call->command->render(&view, call);
  view_line(&view, until_key ? _("any key stops") : _("Ctrl-C stops"), "");
  fclose(view.out);
  erase(preview);
  draw(preview, text, size);
  fflush(stdout);
  free(text);
}

bool preview_goes_on(Preview *preview) {
  double now = clock_seconds();
  if (preview->awaits_key && now - preview->polled >= SECONDS_BETWEEN_POLLS) {
    preview->polled = now;
    preview->key_came |= terminal_key_was_pressed();
  }
  return !preview->key_came;
}

void preview_end(Preview *preview) {
  erase(preview);
  if (preview->awaits_key) terminal_restore(&preview->usual);
  *preview = (Preview){0};
}
