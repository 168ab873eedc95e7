#include "io/child.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "stolb/base/split.h"
#include "stolb/base/words.h"
#include "stolb/io/path.h"

enum { BLOCK = 1 << 16, LONGEST_WAIT_MS = 20, MOST_FURTHER_ARGUMENTS = 3 };

/* One block from malloc, with the texts after the pointers. NULL after an error. */
static char **split_arguments(const Program *program, Error *error) {
  const char *line = program->command;
  size_t most = strlen(line) / 2 + MOST_FURTHER_ARGUMENTS + 2, size = 0;
  char **arguments = calloc(most * sizeof(char *) + strlen(line) + 1, 1);
  bool split = arguments || fail_memory(error);
  char *buffer = split ? (char *)(arguments + most) : NULL;
  for (Word word; split && (split = split_word(&line, &buffer, &word, error)) && word.text;)
    arguments[size++] = word.text;
  if (!split || (size == 0 && !fail(error, ERROR_USAGE, "the command names no program"))) {
    free(arguments);
    return NULL;
  }
  for (const char *const *more = program->more; more && *more; more++)
    arguments[size++] = (char *)*more;
  assert(size < most);
  return arguments;
}

bool program_check(const char *command, Error *error) {
  char **arguments = split_arguments(&(Program){command}, error);
  bool split = arguments;
  free(arguments);
  return split;
}

static void close_end(int *descriptor) {
  if (*descriptor >= 0) close(*descriptor);
  *descriptor = -1;
}

static bool open_pipes(Child *child, int theirs[PIPES], bool has_input) {
  for (int i = 0; i < PIPES; i++) {
    int ends[2];
    if (i == INPUT && !has_input) continue;
    if (pipe2(ends, O_CLOEXEC) != 0) return false;
    child->ends[i] = (struct pollfd){ends[i >= INPUT], i >= INPUT ? 0 : POLLIN, 0};
    theirs[i] = ends[i < INPUT];
  }
  return !has_input || fcntl(child->ends[INPUT].fd, F_SETFL, O_NONBLOCK) == 0;
}

static bool start_guard(Child *child, char **arguments, const char *setting, bool has_input,
                        Error *error) {
  int theirs[PIPES] = {-1, -1, -1, -1, -1};
  child->name = excerpt(arguments[0]);
  child->guard = open_pipes(child, theirs, has_input) ? fork() : -1;
  if (child->guard == 0) guard_run(arguments, setting, theirs);
  bool started = child->guard > 0 || fail_system(error, "run", child->name.text);
  /* A lack of descriptors or processes is not the program's fault. */
  if (!started) error->kind = ERROR_LIMIT;
  child->input_reader = theirs[INPUT];
  for (int i = 0; i < PIPES; i++)
    if (i != INPUT) close_end(&theirs[i]);
  return started;
}

bool child_start(Child *child, const Program *program, bool has_input, Error *error) {
  *child = (Child){.ends = {{-1}, {-1}, {-1}, {-1}, {-1}}, .input_reader = -1};
  char **arguments = split_arguments(program, error);
  FilePath path;
  bool started = arguments && path_expand(arguments[0], &path, error);
  if (started) arguments[0] = path.text;
  started = started && start_guard(child, arguments, program->setting, has_input, error);
  free(arguments);
  return started;
}

static bool receive(int *descriptor, Buffer *buffer, Error *error) {
  if (!array_reserve(&buffer->items, &buffer->capacity, buffer->size + BLOCK + 1, 1, error))
    return false;
  ssize_t size = read(*descriptor, buffer->items + buffer->size, BLOCK);
  if (size == 0) close_end(descriptor);
  if (size > 0) buffer->size += (size_t)size;
  buffer->items[buffer->size] = '\0';
  return buffer->size <= MOST_OUTPUT ||
         fail(error, ERROR_IO, "flooded its output with more than %d MiB", MOST_OUTPUT >> 20);
}

bool child_listen(Child *child, Patience patience, Error *error) {
  if (patience.control && !control_proceed(patience.control, 0, error)) return false;
  if (clock_seconds() > patience.deadline)
    return fail(error, ERROR_IO, "timed out after %s second%s; timeout=SECONDS allows more",
                decimal_text(patience.seconds).text, patience.seconds == 1 ? "" : "s");
  int ready = poll(child->ends, INPUT + (child->ends[INPUT].events != 0), LONGEST_WAIT_MS);
  for (int i = 0; ready > 0 && i < INPUT; i++)
    if (child->ends[i].revents && !receive(&child->ends[i].fd, &child->received[i], error))
      return false;
  return true;
}

bool child_has_ended(const Child *child) {
  return child->ends[OUTPUT].fd < 0 && child->ends[COMPLAINTS].fd < 0 && child->ends[REPORT].fd < 0;
}

bool child_describe_end(Child *child, Error *error) {
  GuardReport report;
  if (child->received[REPORT].size != sizeof report)
    return fail(error, ERROR_IO, "the process that watched it was killed");
  memcpy(&report, child->received[REPORT].items, sizeof report);
  errno = report.start_error;
  if (report.start_error) return fail_system(error, "run", child->name.text);
  int status = report.status;
  if (WIFSIGNALED(status))
    error_set(error, ERROR_IO, "crashed with signal %d (%s)", WTERMSIG(status),
              strsignal(WTERMSIG(status)));
  else
    error_set(error, ERROR_IO, "exited with status %d", WEXITSTATUS(status));
  const Buffer *complaints = &child->received[COMPLAINTS];
  const char *complaint = complaints->size ? text_trim(complaints->items) : "";
  /* Some languages name the cause in a traceback's first line, and some in its last. */
  const char *last = strrchr(complaint, '\n');
  size_t length = strcspn(complaint, "\r\n");
  if (length > 0)
    error_append(error, ", saying: %.*s", length < 240 ? (int)length : 240, complaint);
  if (last) error_append(error, " ... %.240s", last + text_spaces(last));
  return status == 0;
}

void child_close_input(Child *child) {
  close_end(&child->ends[INPUT].fd);
  close_end(&child->input_reader);
}

void child_end(Child *child) {
  child_close_input(child);
  for (int i = 0; i < PIPES; i++) close_end(&child->ends[i].fd);
  while (child->guard > 0 && waitpid(child->guard, NULL, 0) < 0 && errno == EINTR) continue;
  for (int i = 0; i < INPUT; i++) free(child->received[i].items);
}
