#include "io/program.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "io/path.h"
#include "stolb/array.h"
#include "stolb/text.h"

enum { READ_END, WRITE_END };
enum { OUTPUT, COMPLAINTS, LIFELINE, PIPES };
enum { BLOCK = 1 << 16, LONGEST_WAIT_MS = 20 };

typedef struct Run {
  int pipes[PIPES][2];
  pid_t guard, child;
  char complaint[240]; /* the start of its standard error */
  size_t complaint_bytes;
} Run;

static void close_end(int *descriptor) {
  if (*descriptor >= 0) close(*descriptor);
  *descriptor = -1;
}

/* The guard leads the program's process group. When stolb's end of the lifeline closes, even by
   SIGKILL, the guard kills the group. */
static bool start_guard(Run *run) {
  if (pipe2(run->pipes[LIFELINE], O_CLOEXEC) != 0) return false;
  run->guard = fork();
  if (run->guard == 0) {
    if (setpgid(0, 0) != 0) _exit(1);
    close(run->pipes[LIFELINE][WRITE_END]);
    char byte;
    while (read(run->pipes[LIFELINE][READ_END], &byte, 1) < 0 && errno == EINTR) continue;
    kill(0, SIGKILL);
    _exit(1);
  }
  return run->guard > 0 && setpgid(run->guard, run->guard) == 0;
}

static char **environment_with(const char *setting) {
  size_t size = 0, name_length = strcspn(setting, "=") + 1;
  while (environ[size]) size++;
  char **environment = calloc(size + 2, sizeof *environment), **next = environment;
  if (!environment) return NULL;
  for (size_t i = 0; i < size; i++)
    if (strncmp(environ[i], setting, name_length) != 0) *next++ = environ[i];
  *next = (char *)setting;
  return environment;
}

static bool start_child(Run *run, const Program *program) {
  if (pipe2(run->pipes[OUTPUT], O_CLOEXEC) != 0 || pipe2(run->pipes[COMPLAINTS], O_CLOEXEC) != 0)
    return false;
  char **environment = environment_with(program->setting);
  if (!environment) return false;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, run->pipes[OUTPUT][WRITE_END], STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, run->pipes[COMPLAINTS][WRITE_END], STDERR_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  posix_spawnattr_setpgroup(&attributes, run->guard);
  int cause = posix_spawnp(&run->child, program->arguments[0], &actions, &attributes,
                           program->arguments, environment);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  free(environment);
  close_end(&run->pipes[OUTPUT][WRITE_END]);
  close_end(&run->pipes[COMPLAINTS][WRITE_END]);
  if (cause) run->child = 0;
  errno = cause;
  return !cause;
}

/* Reads one block from each pipe that has one, waiting up to `wait_ms`. Tells whether any had. */
static bool drain(Run *run, int wait_ms, Buffer *output, bool *active, Error *error) {
  struct pollfd ends[] = {{run->pipes[OUTPUT][READ_END], POLLIN, 0},
                          {run->pipes[COMPLAINTS][READ_END], POLLIN, 0}};
  bool open = ends[OUTPUT].fd >= 0 || ends[COMPLAINTS].fd >= 0;
  if (!open && wait_ms) usleep(100);
  *active = open && poll(ends, 2, wait_ms) != 0;
  for (int i = OUTPUT; i <= COMPLAINTS; i++) {
    if (!ends[i].revents) continue;
    if (!array_reserve(&output->items, &output->capacity, output->size + BLOCK + 1, 1, error))
      return false;
    char *block = output->items + output->size;
    ssize_t size = read(ends[i].fd, block, BLOCK);
    if (size == 0) close_end(&run->pipes[i][READ_END]);
    if (size <= 0) continue;
    size_t kept = strlen(run->complaint);
    if (i == COMPLAINTS)
      snprintf(run->complaint + kept, sizeof run->complaint - kept, "%.*s", (int)size, block);
    *(i == OUTPUT ? &output->size : &run->complaint_bytes) += (size_t)size;
  }
  return true;
}

static bool judge_exit(Run *run, int status, Error *error) {
  if (WIFEXITED(status) && WEXITSTATUS(status) == 0) return true;
  if (WIFSIGNALED(status))
    error_set(error, ERROR_IO, "crashed with signal %d (%s)", WTERMSIG(status),
              strsignal(WTERMSIG(status)));
  else
    error_set(error, ERROR_IO, "exited with status %d", WEXITSTATUS(status));
  char *complaint = text_trim(run->complaint);
  if (*complaint) error_append(error, ", saying: %.*s", (int)strcspn(complaint, "\r\n"), complaint);
  return false;
}

/* The program's exit ends the wait, as its children may keep the pipes open. */
static bool supervise(Run *run, const Program *program, const Control *control, Buffer *output,
                      Error *error) {
  double deadline = clock_seconds() + program->timeout;
  int status = 0;
  for (bool active = true; run->child || active;) {
    if (run->child && waitpid(run->child, &status, WNOHANG) == run->child) run->child = 0;
    if (!drain(run, run->child ? LONGEST_WAIT_MS : 0, output, &active, error) ||
        !control_proceed(control, 0, error))
      return false;
    if (output->size > program->most_output || run->complaint_bytes > program->most_output)
      return fail(error, ERROR_IO, "flooded its output with more than %zu MiB",
                  program->most_output >> 20);
    if (clock_seconds() > deadline)
      return fail(error, ERROR_IO, "timed out after %g seconds; timeout=SECONDS allows more",
                  program->timeout);
  }
  return judge_exit(run, status, error);
}

static void kill_and_wait(pid_t process) {
  if (process <= 0) return;
  kill(-process, SIGKILL);
  kill(process, SIGKILL);
  while (waitpid(process, NULL, 0) < 0 && errno == EINTR) continue;
}

bool program_run(const Program *program, const Control *control, Buffer *output, Error *error) {
  Run run = {.pipes = {{-1, -1}, {-1, -1}, {-1, -1}}};
  output->size = 0;
  bool ran = (start_guard(&run) && start_child(&run, program)) ||
             fail_system(error, "run", program->arguments[0]);
  ran = ran && supervise(&run, program, control, output, error);
  kill_and_wait(run.guard);
  kill_and_wait(run.child);
  for (int i = 0; i < PIPES; i++) {
    close_end(&run.pipes[i][READ_END]);
    close_end(&run.pipes[i][WRITE_END]);
  }
  return ran;
}
