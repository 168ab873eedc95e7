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
  ERROR_BYTES_KEPT = 1 << 14
};

/* A running program, behind its guard, and the pipes to it. */
struct Subprocess {
  pid_t guard;
  Excerpt name;
  struct pollfd ends[PIPES];
  int input_reader; /* held open, so that writing to a dead program raises no SIGPIPE */
  Buffer received[INPUT];
  size_t consumed; /* the bytes of output that were given as lines */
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

static bool open_pipes(Subprocess *child, int theirs[PIPES]) {
  for (int i = 0; i < PIPES; i++) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) return false;
    child->ends[i] = (struct pollfd){ends[i >= INPUT], i >= INPUT ? 0 : POLLIN, 0};
    theirs[i] = ends[i < INPUT];
  }
  return fcntl(child->ends[INPUT].fd, F_SETFL, O_NONBLOCK) == 0;
}

/* Call `finish` even if this fails. */
static bool start(Subprocess *child, const Program *program, Error *error) {
  *child = (Subprocess){.ends = {{-1}, {-1}, {-1}, {-1}, {-1}}, .input_reader = -1};
  SCOPED char **arguments = NULL;
  FilePath path;
  int theirs[PIPES] = {-1, -1, -1, -1, -1};
  if (split_arguments(program, &arguments, error) && path_expand(arguments[0], &path, error)) {
    child->name = excerpt(arguments[0] = path.text);
    child->guard = open_pipes(child, theirs) ? fork() : -1;
    if (child->guard == 0) guard_run(arguments, program->setting, theirs);
    /* A lack of descriptors or processes is not the program's fault. */
    if (child->guard < 0 && !fail_system(error, "run", child->name.text)) error->kind = ERROR_LIMIT;
  }
  child->input_reader = theirs[INPUT];
  for (int i = 0; i < PIPES; i++)
    if (i != INPUT) file_close(&theirs[i]);
  return child->guard > 0;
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
static bool take_output(Subprocess *child, Deadline deadline, Error *error) {
  if (deadline.control && !control_proceed(deadline.control, 0, error)) return false;
  if (clock_seconds() > deadline.at)
    return fail(error, ERROR_IO,
                plural("timed out after %s second; timeout=SECONDS allows more",
                       "timed out after %s seconds; timeout=SECONDS allows more",
                       1 + (deadline.seconds != 1)),
                decimal_text(deadline.seconds).text);
  int ready = poll(child->ends, INPUT + (child->ends[INPUT].events != 0), LONGEST_WAIT_MS);
  for (int i = 0; ready > 0 && i < INPUT; i++)
    if (child->ends[i].revents && !receive(&child->ends[i].fd, &child->received[i], error))
      return false;
  return true;
}

/* Whether the guard has done away with the program's last descendant, and all output is in. */
static bool has_ended(const Subprocess *child) {
  return child->ends[OUTPUT].fd < 0 && child->ends[ERRORS].fd < 0 && child->ends[REPORT].fd < 0;
}

/* Says how it ended, and returns whether that was with status 0. */
static bool describe_end(Subprocess *child, Error *error) {
  GuardReport report;
  if (child->received[REPORT].size != sizeof report)
    return fail(error, ERROR_IO, "the process that watched it was killed");
  memcpy(&report, child->received[REPORT].items, sizeof report);
  errno = report.start_error;
  if (report.start_error) return fail_system(error, "run", child->name.text);
  int status = report.status;
  if (WIFSIGNALED(status))
    error_set(error, ERROR_IO, "crashed with signal %d (%s)", WTERMSIG(status),
              _(strsignal(WTERMSIG(status))));
  else
    error_set(error, ERROR_IO, "exited with status %d", WEXITSTATUS(status));
  const Buffer *errors = &child->received[ERRORS];
  const char *complaint = errors->size ? text_trim(errors->items) : "";
  /* Some languages name the cause in a traceback's first line, and some in its last. */
  const char *last = strrchr(complaint, '\n');
  size_t length = strcspn(complaint, "\r\n");
  if (length > 0)
    error_append(error, ", saying: %.*s", length < 240 ? (int)length : 240, complaint);
  if (last) error_append(error, " ... %.240s", last + text_spaces(last));
  return status == 0;
}

static void finish(Subprocess *child) {
  file_close(&child->input_reader);
  for (int i = 0; i < PIPES; i++) file_close(&child->ends[i].fd);
  while (child->guard > 0 && waitpid(child->guard, NULL, 0) < 0 && errno == EINTR) continue;
  for (int i = 0; i < INPUT; i++) free(child->received[i].items);
}

bool program_run(const Program *program, Deadline deadline, Buffer *output, Error *error) {
  Subprocess child;
  bool ran = start(&child, program, error);
  file_close(&child.ends[INPUT].fd);
  while (ran && !has_ended(&child)) ran = take_output(&child, deadline, error);
  ran = ran && describe_end(&child, error);
  *output = child.received[OUTPUT];
  child.received[OUTPUT] = (Buffer){0};
  finish(&child);
  return ran;
}

Subprocess *subprocess_open(const Program *program, Error *error) {
  Subprocess *child = allocate(sizeof *child, error);
  if (child && start(child, program, error)) return child;
  subprocess_close(child, (Deadline){0});
  return NULL;
}

/* A program may log as much as it likes on standard error. */
static bool wait_for_more(Subprocess *child, Deadline deadline, Error *error) {
  if (has_ended(child)) {
    describe_end(child, error);
    return false;
  }
  Buffer *output = &child->received[OUTPUT], *errors = &child->received[ERRORS];
  if (child->consumed && output->items)
    memmove(output->items, output->items + child->consumed, output->size -= child->consumed);
  child->consumed = 0;
  if (errors->size > ERROR_BYTES_KEPT) errors->size = ERROR_BYTES_KEPT;
  return take_output(child, deadline, error);
}

bool subprocess_write(Subprocess *child, const char *text, Deadline deadline, Error *error) {
  struct pollfd *input = &child->ends[INPUT];
  child->received[ERRORS].size = 0;
  for (size_t left = strlen(text);;) {
    ssize_t written = write(input->fd, text, left);
    if (written > 0) text += written, left -= (size_t)written;
    input->events = left ? POLLOUT : 0;
    if (!left) return true;
    if (!wait_for_more(child, deadline, error)) return false;
  }
}

bool subprocess_read_line(Subprocess *child, char **line, Deadline deadline, Error *error) {
  const Buffer *output = &child->received[OUTPUT];
  for (size_t searched = 0;;) {
    size_t unread = output->size - child->consumed;
    char *start = unread ? output->items + child->consumed : NULL;
    char *end = start ? memchr(start + searched, '\n', unread - searched) : NULL;
    if (end) {
      *end = '\0';
      child->consumed += (size_t)(end + 1 - start);
      *line = text_trim(start);
      return true;
    }
    searched = unread;
    if (!wait_for_more(child, deadline, error)) return false;
  }
}

void subprocess_close(Subprocess *child, Deadline deadline) {
  if (!child) return;
  file_close(&child->ends[INPUT].fd);
  for (char *line; subprocess_read_line(child, &line, deadline, IGNORED);) continue;
  finish(child);
  free(child);
}
