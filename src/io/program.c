#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "io/child.h"

enum { COMPLAINT_KEPT = 1 << 14 };

bool program_run(const Program *program, Patience patience, Buffer *output, Error *error) {
  Child child;
  bool ran = child_start(&child, program, false, error);
  while (ran && !child_has_ended(&child)) ran = child_listen(&child, patience, error);
  ran = ran && child_describe_end(&child, error);
  *output = child.received[OUTPUT];
  child.received[OUTPUT] = (Buffer){0};
  child_end(&child);
  return ran;
}

struct Dialogue {
  Child child;
  size_t heard; /* the bytes of output that were given as lines */
};

Dialogue *dialogue_open(const Program *program, Error *error) {
  Dialogue *dialogue = calloc(1, sizeof *dialogue);
  if (dialogue ? child_start(&dialogue->child, program, true, error) : fail_memory(error))
    return dialogue;
  dialogue_close(dialogue, (Patience){0});
  return NULL;
}

/* A program may log as much as it likes on standard error. */
static bool listen_for_more(Dialogue *dialogue, Patience patience, Error *error) {
  Child *child = &dialogue->child;
  if (child_has_ended(child)) {
    child_describe_end(child, error);
    return false;
  }
  Buffer *output = &child->received[OUTPUT], *complaints = &child->received[COMPLAINTS];
  if (dialogue->heard && output->items)
    memmove(output->items, output->items + dialogue->heard, output->size -= dialogue->heard);
  dialogue->heard = 0;
  if (complaints->size > COMPLAINT_KEPT) complaints->size = COMPLAINT_KEPT;
  return child_listen(child, patience, error);
}

bool dialogue_say(Dialogue *dialogue, const char *text, Patience patience, Error *error) {
  struct pollfd *input = &dialogue->child.ends[INPUT];
  dialogue->child.received[COMPLAINTS].size = 0;
  for (size_t left = strlen(text);;) {
    ssize_t written = write(input->fd, text, left);
    if (written > 0) text += written, left -= (size_t)written;
    input->events = left ? POLLOUT : 0;
    if (!left) return true;
    if (!listen_for_more(dialogue, patience, error)) return false;
  }
}

bool dialogue_hear(Dialogue *dialogue, char **line, Patience patience, Error *error) {
  const Buffer *output = &dialogue->child.received[OUTPUT];
  for (size_t searched = 0;;) {
    size_t unheard = output->size - dialogue->heard;
    char *start = unheard ? output->items + dialogue->heard : NULL;
    char *end = start ? memchr(start + searched, '\n', unheard - searched) : NULL;
    if (end) {
      *end = '\0';
      dialogue->heard += (size_t)(end + 1 - start);
      *line = text_trim(start);
      return true;
    }
    searched = unheard;
    if (!listen_for_more(dialogue, patience, error)) return false;
  }
}

void dialogue_close(Dialogue *dialogue, Patience patience) {
  if (!dialogue) return;
  child_close_input(&dialogue->child);
  Error ended;
  for (char *line; dialogue_hear(dialogue, &line, patience, &ended);) continue;
  child_end(&dialogue->child);
  free(dialogue);
}
