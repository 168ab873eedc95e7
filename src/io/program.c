#include "stolb/io/program.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "io/guard.h"
#include "stolb/base/text.h"
#include "stolb/base/words.h"
#include "stolb/io/path.h"

/* stolb reads the first three, and holds the last open. */
enum { OUTPUT, COMPLAINTS, REPORT, LIFELINE, PIPES };
enum { BLOCK = 1 << 16, LONGEST_WAIT_MS = 20 };

typedef struct Run {
  pid_t guard;
  struct pollfd ends[PIPES];
  Buffer received[LIFELINE];
} Run;

static void close_end(int *descriptor) {
  if (*descriptor >= 0) close(*descriptor);
  *descriptor = -1;
}

static bool start(Run *run, const Program *program, Error *error) {
  int theirs[PIPES] = {-1, -1, -1, -1}, opened = 0;
  for (int ends[2]; opened < PIPES && pipe2(ends, O_CLOEXEC) == 0; opened++) {
    run->ends[opened] = (struct pollfd){ends[opened == LIFELINE], POLLIN, 0};
    theirs[opened] = ends[opened != LIFELINE];
  }
  run->guard = opened == PIPES ? fork() : -1;
  if (run->guard == 0) {
    for (int i = 0; i < PIPES; i++) close(run->ends[i].fd);
    guard_run(program->arguments, program->setting,
              (GuardPipes){theirs[OUTPUT], theirs[COMPLAINTS], theirs[REPORT], theirs[LIFELINE]});
  }
  bool started = run->guard > 0 || fail_system(error, "run", program->arguments[0]);
  for (int i = 0; i < PIPES; i++) close_end(&theirs[i]);
  return started;
}

static bool receive(int *descriptor, Buffer *buffer, Error *error) {
  if (!array_reserve(&buffer->items, &buffer->capacity, buffer->size + BLOCK + 1, 1, error))
    return false;
  ssize_t size = read(*descriptor, buffer->items + buffer->size, BLOCK);
  if (size == 0) close_end(descriptor);
  if (size > 0) buffer->size += (size_t)size;
  buffer->items[buffer->size] = '\0';
  return true;
}

/* The pipes close when the guard has done away with the program's last descendant. */
static bool supervise(Run *run, const Program *program, const Control *control, Error *error) {
  double deadline = clock_seconds() + program->timeout;
  while (run->ends[OUTPUT].fd >= 0 || run->ends[COMPLAINTS].fd >= 0 || run->ends[REPORT].fd >= 0) {
    int ready = poll(run->ends, LIFELINE, LONGEST_WAIT_MS);
    for (int i = 0; ready > 0 && i < LIFELINE; i++) {
      if (run->ends[i].revents && !receive(&run->ends[i].fd, &run->received[i], error))
        return false;
      if (run->received[i].size > program->most_output)
        return fail(error, ERROR_IO, "flooded its output with more than %zu MiB",
                    program->most_output >> 20);
    }
    if (!control_proceed(control, 0, error)) return false;
    if (clock_seconds() > deadline)
      return fail(error, ERROR_IO, "timed out after %s seconds; timeout=SECONDS allows more",
                  decimal_text(program->timeout).text);
  }
  return true;
}

static bool judge_exit(Run *run, const Program *program, Error *error) {
  GuardReport report;
  if (run->received[REPORT].size != sizeof report)
    return fail(error, ERROR_IO, "the process that watched it was killed");
  memcpy(&report, run->received[REPORT].items, sizeof report);
  errno = report.start_error;
  if (report.start_error) return fail_system(error, "run", program->arguments[0]);
  int status = report.status;
  if (WIFEXITED(status) && WEXITSTATUS(status) == 0) return true;
  if (WIFSIGNALED(status))
    error_set(error, ERROR_IO, "crashed with signal %d (%s)", WTERMSIG(status),
              strsignal(WTERMSIG(status)));
  else
    error_set(error, ERROR_IO, "exited with status %d", WEXITSTATUS(status));
  const char *complaint =
      run->received[COMPLAINTS].size ? text_trim(run->received[COMPLAINTS].items) : "";
  size_t length = strcspn(complaint, "\r\n");
  if (length > 0)
    error_append(error, ", saying: %.*s", length < 240 ? (int)length : 240, complaint);
  return false;
}

bool program_run(const Program *program, const Control *control, Buffer *output, Error *error) {
  Run run = {.ends = {{-1}, {-1}, {-1}, {-1}}};
  bool ran = start(&run, program, error) && supervise(&run, program, control, error) &&
             judge_exit(&run, program, error);
  for (int i = 0; i < PIPES; i++) close_end(&run.ends[i].fd);
  while (run.guard > 0 && waitpid(run.guard, NULL, 0) < 0 && errno == EINTR) continue;
  *output = run.received[OUTPUT];
  free(run.received[COMPLAINTS].items);
  free(run.received[REPORT].items);
  return ran;
}
