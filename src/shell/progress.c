#include "shell/progress.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "output/layout.h"
#include "shell/signals.h"

enum { LONGEST_LINE = 77 }; /* which leaves room for the echo of Ctrl-C */
#define QUIET_SECONDS 1.0
#define SECONDS_BETWEEN_REPORTS 0.2

/* With spaces, which every terminal knows. They also cover the terminal's echo of Ctrl-C. */
void progress_wipe(Progress *progress) {
  if (progress->width) fprintf(stderr, "\r%*s\r", progress->width + (int)strlen("^C"), "");
  progress->width = 0;
}

void progress_restart(Progress *progress) {
  progress_wipe(progress);
  progress->started = clock_seconds();
  progress->done = 0;
  *progress->figures.text = '\0';
}

static ShortText duration_text(double seconds) {
  ShortText result;
  if (seconds < 100)
    snprintf(result.text, sizeof result.text, _("%.0f s"), seconds);
  else if (seconds < 100 * 60)
    snprintf(result.text, sizeof result.text, _("%.0f min"), seconds / 60);
  else if (seconds < 100 * 3600)
    snprintf(result.text, sizeof result.text, _("%.0f h"), seconds / 3600);
  else
    snprintf(result.text, sizeof result.text, _("%.3g days"), seconds / (24 * 3600));
  return result;
}

static void draw(Progress *progress, double spent) {
  TRANSLATE_IF(true);
  char line[400];
  int used = snprintf(line, sizeof line, _("%.0f%% in %s"), 100 * progress->done,
                      duration_text(spent).text);
  /* With figures, the line is terse so as to fit 80 columns. */
  bool terse = *progress->figures.text;
  if (progress->done > 0)
    used += snprintf(line + used, sizeof line - used, terse ? _(", %s left") : _(", about %s left"),
                     duration_text(fmax(1, spent * (1 - progress->done) / progress->done)).text);
  snprintf(line + used, sizeof line - used, "; %.200s",
           terse ? progress->figures.text : _("Ctrl-C stops"));
  line[utf8_span(line, LONGEST_LINE)] = '\0';
  if (utf8_length(line) > progress->width) progress->width = utf8_length(line);
  fprintf(stderr, "\r%*s", PADDED(-progress->width, line));
}

bool progress_proceed(Progress *progress, double done) {
  if (!progress->enabled || interrupted) return !interrupted;
  double now = clock_seconds();
  /* A share that falls back, but not to the zero of a mere poll, is another piece of work. */
  if (done > 0 && done < progress->done / 2) progress_restart(progress);
  if (done > progress->done) progress->done = done < 1 ? done : 1;
  double spent = now - progress->started;
  if (spent < QUIET_SECONDS || now - progress->drawn < SECONDS_BETWEEN_REPORTS) return true;
  progress->drawn = now;
  draw(progress, spent);
  return true;
}
