#include "stolb/io/program.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "io/guard.h"
#include "stolb/base/split.h"
#include "stolb/base/text.h"
#include "stolb/base/words.h"
#include "stolb/io/bytes.h"
#include "stolb/io/path.h"

enum {
  BLOCK = 1 << 16,
  LONGEST_WAIT_MS = 20,
  MOST_FURTHER_ARGUMENTS = 3,
  COMPLAINT_KEPT = 1 << 14
};

/* A running program, behind its guard, and the pipes to it. */
struct Dialogue {
  pid_t guard;
  Excerpt name;
  struct pollfd ends[PIPES];
  int input_reader; /* held open, so that writing to a dead program raises no SIGPIPE */
  Buffer received[INPUT];
  size_t heard; /* the bytes of output that were given as lines */
};

/* One block, with the texts after the pointers. The caller frees it even if this fails. */
static bool split_arguments(const Program *program, char ***arguments, Error *error) {
  const char *line = program->command;
  size_t most = strlen(line) / 2 + MOST_FURTHER_ARGUMENTS + 2, size = 0;
  if (!(*arguments = allocate(most * sizeof(char *) + strlen(line) + 1, error))) return false;
  char *buffer = (char *)(*arguments + most);
  for (Word word;; (*arguments)[size++] = word.text) {
    if (!split_word(&line, &buffer, &word, error)) return false;
    if (!word.text) break;
  }
  for (const char *const *more = program->more; size && more && *more; more++)
    (*arguments)[size++] = (char *)*more;
  assert(size < most);
  return size || fail(error, ERROR_USAGE, "the command names no program");
}

bool program_check(const char *command, Error *error) {
  SCOPED char **arguments = NULL;
  return split_arguments(&(Program){command}, &arguments, error);
}

static bool open_pipes(Dialogue *dialogue, int theirs[PIPES]) {
  for (int i = 0; i < PIPES; i++) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) return false;
    dialogue->ends[i] = (struct pollfd){ends[i >= INPUT], i >= INPUT ? 0 : POLLIN, 0};
    theirs[i] = ends[i < INPUT];
  }
  return fcntl(dialogue->ends[INPUT].fd, F_SETFL, O_NONBLOCK) == 0;
}

/* End it even if this fails. */
static bool start(Dialogue *dialogue, const Program *program, Error *error) {
  *dialogue = (Dialogue){.ends = {{-1}, {-1}, {-1}, {-1}, {-1}}, .input_reader = -1};
  SCOPED char **arguments = NULL;
  FilePath path;
  int theirs[PIPES] = {-1, -1, -1, -1, -1};
  if (split_arguments(program, &arguments, error) && path_expand(arguments[0], &path, error)) {
    dialogue->name = excerpt(arguments[0] = path.text);
    dialogue->guard = open_pipes(dialogue, theirs) ? fork() : -1;
    if (dialogue->guard == 0) guard_run(arguments, program->setting, theirs);
    /* A lack of descriptors or processes is not the program's fault. */
    if (dialogue->guard < 0 && !fail_system(error, "run", dialogue->name.text))
      error->kind = ERROR_LIMIT;
  }
  dialogue->input_reader = theirs[INPUT];
  for (int i = 0; i < PIPES; i++)
    if (i != INPUT) file_close(&theirs[i]);
  return dialogue->guard > 0;
}

static bool receive(int *descriptor, Buffer *buffer, Error *error) {
  if (!array_make_room(buffer, buffer->size + BLOCK + 1, error)) return false;
  ssize_t size = read(*descriptor, buffer->items + buffer->size, BLOCK);
  if (size == 0) file_close(descriptor);
  if (size > 0) buffer->size += (size_t)size;
  buffer->items[buffer->size] = '\0';
  return buffer->size <= MOST_OUTPUT ||
         fail(error, ERROR_IO, "flooded its output with more than %d MiB", MOST_OUTPUT >> 20);
}

/* Waits briefly for output, or for the events that `ends[INPUT]` asks for, and takes what came. */
static bool take_output(Dialogue *dialogue, Patience patience, Error *error) {
  if (patience.control && !control_proceed(patience.control, 0, error)) return false;
  if (clock_seconds() > patience.deadline)
    return fail(error, ERROR_IO,
                plural("timed out after %s second; timeout=SECONDS allows more",
                       "timed out after %s seconds; timeout=SECONDS allows more",
                       1 + (patience.seconds != 1)),
                decimal_text(patience.seconds).text);
  int ready = poll(dialogue->ends, INPUT + (dialogue->ends[INPUT].events != 0), LONGEST_WAIT_MS);
  for (int i = 0; ready > 0 && i < INPUT; i++)
    if (dialogue->ends[i].revents && !receive(&dialogue->ends[i].fd, &dialogue->received[i], error))
      return false;
  return true;
}

/* Whether the guard has done away with the program's last descendant, and all output is in. */
static bool has_ended(const Dialogue *dialogue) {
  return dialogue->ends[OUTPUT].fd < 0 && dialogue->ends[COMPLAINTS].fd < 0 &&
         dialogue->ends[REPORT].fd < 0;
}

/* Says how it ended, and returns whether that was with status 0. */
static bool describe_end(Dialogue *dialogue, Error *error) {
  GuardReport report;
  if (dialogue->received[REPORT].size != sizeof report)
    return fail(error, ERROR_IO, "the process that watched it was killed");
  memcpy(&report, dialogue->received[REPORT].items, sizeof report);
  errno = report.start_error;
  if (report.start_error) return fail_system(error, "run", dialogue->name.text);
  int status = report.status;
  if (WIFSIGNALED(status))
    error_set(error, ERROR_IO, "crashed with signal %d (%s)", WTERMSIG(status),
              _(strsignal(WTERMSIG(status))));
  else
    error_set(error, ERROR_IO, "exited with status %d", WEXITSTATUS(status));
  const Buffer *complaints = &dialogue->received[COMPLAINTS];
  const char *complaint = complaints->size ? text_trim(complaints->items) : "";
  /* Some languages name the cause in a traceback's first line, and some in its last. */
  const char *last = strrchr(complaint, '\n');
  size_t length = strcspn(complaint, "\r\n");
  if (length > 0)
    error_append(error, ", saying: %.*s", length < 240 ? (int)length : 240, complaint);
  if (last) error_append(error, " ... %.240s", last + text_spaces(last));
  return status == 0;
}

static void finish(Dialogue *dialogue) {
  file_close(&dialogue->input_reader);
  for (int i = 0; i < PIPES; i++) file_close(&dialogue->ends[i].fd);
  while (dialogue->guard > 0 && waitpid(dialogue->guard, NULL, 0) < 0 && errno == EINTR) continue;
  for (int i = 0; i < INPUT; i++) free(dialogue->received[i].items);
}

bool program_run(const Program *program, Patience patience, Buffer *output, Error *error) {
  Dialogue dialogue;
  bool ran = start(&dialogue, program, error);
  file_close(&dialogue.ends[INPUT].fd);
  while (ran && !has_ended(&dialogue)) ran = take_output(&dialogue, patience, error);
  ran = ran && describe_end(&dialogue, error);
  *output = dialogue.received[OUTPUT];
  dialogue.received[OUTPUT] = (Buffer){0};
  finish(&dialogue);
  return ran;
}

Dialogue *dialogue_open(const Program *program, Error *error) {
  Dialogue *dialogue = allocate(sizeof *dialogue, error);
  if (dialogue && start(dialogue, program, error)) return dialogue;
  dialogue_close(dialogue, (Patience){0});
  return NULL;
}

/* A program may log as much as it likes on standard error. */
static bool listen_for_more(Dialogue *dialogue, Patience patience, Error *error) {
  if (has_ended(dialogue)) {
    describe_end(dialogue, error);
    return false;
  }
  Buffer *output = &dialogue->received[OUTPUT], *complaints = &dialogue->received[COMPLAINTS];
  if (dialogue->heard && output->items)
    memmove(output->items, output->items + dialogue->heard, output->size -= dialogue->heard);
  dialogue->heard = 0;
  if (complaints->size > COMPLAINT_KEPT) complaints->size = COMPLAINT_KEPT;
  return take_output(dialogue, patience, error);
}

bool dialogue_say(Dialogue *dialogue, const char *text, Patience patience, Error *error) {
  struct pollfd *input = &dialogue->ends[INPUT];
  dialogue->received[COMPLAINTS].size = 0;
  for (size_t left = strlen(text);;) {
    ssize_t written = write(input->fd, text, left);
    if (written > 0) text += written, left -= (size_t)written;
    input->events = left ? POLLOUT : 0;
    if (!left) return true;
    if (!listen_for_more(dialogue, patience, error)) return false;
  }
}

bool dialogue_hear(Dialogue *dialogue, char **line, Patience patience, Error *error) {
  const Buffer *output = &dialogue->received[OUTPUT];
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
  file_close(&dialogue->ends[INPUT].fd);
  for (char *line; dialogue_hear(dialogue, &line, patience, IGNORED);) continue;
  finish(dialogue);
  free(dialogue);
}
