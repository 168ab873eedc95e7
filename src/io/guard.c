#include "io/guard.h"

#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static int start(char *const *arguments, const int pipes[PIPES], pid_t *child) {
  dup2(pipes[INPUT], STDIN_FILENO);
  dup2(pipes[OUTPUT], STDOUT_FILENO);
  dup2(pipes[ERRORS], STDERR_FILENO);
  posix_spawnattr_t attributes;
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
  return posix_spawnp(child, arguments[0], NULL, &attributes, arguments, environ);
}

/* Kills the descendants that left the program's process group, which are the guard's own children
   by now. Only /proc lists children, and it may be missing; but waitpid tells whether a process id
   is a child's. Most have the ids just after the program's, so the search is soon over. It gives up
   on one that it may not kill. */
static void kill_orphans(pid_t program) {
  enum { PID_LIMIT = 1 << 22 };
  for (int i = 0; i < 2 * PID_LIMIT && waitpid(-1, NULL, WNOHANG) >= 0; i++) {
    pid_t process = (program + i - 1) % PID_LIMIT + 1;
    if (waitpid(process, NULL, WNOHANG) == 0 && kill(process, SIGKILL) == 0)
      waitpid(process, NULL, 0);
  }
}

static void wake(int signal_number) { (void)signal_number; }

/* Returns whether the child ended before the lifeline, on standard input, did. */
static bool await(pid_t child, int *status) {
  sigset_t all_but_child;
  sigfillset(&all_but_child);
  sigdelset(&all_but_child, SIGCHLD);
  while (waitpid(child, status, WNOHANG) != child)
    if (ppoll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, NULL, &all_but_child) > 0) return false;
  return true;
}

void guard_run(char *const *arguments, const char *setting, const int pipes[PIPES]) {
  /* Whatever ends stolb, or its process group, must leave the guard to clean up. */
  sigset_t all;
  sigfillset(&all);
  sigprocmask(SIG_SETMASK, &all, NULL);
  setpgid(0, 0);
  signal(SIGCHLD, wake);
  /* Orphans become the guard's children, whatever group or session they have moved to. */
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  putenv((char *)setting);
  pid_t child = 0;
  GuardReport report = {.start_error = start(arguments, pipes, &child)};
  /* The fork copied stolb's ends of these pipes and of other programs', and a copy keeps one open.
     So the guard keeps only its own two. closefrom is close_range, where the kernel has that. */
  dup2(pipes[LIFELINE], STDIN_FILENO);
  dup2(pipes[REPORT], STDOUT_FILENO);
  closefrom(STDERR_FILENO);
  bool ended = report.start_error || await(child, &report.status);
  if (!report.start_error) kill(-child, SIGKILL);
  bool lost = ended && write(STDOUT_FILENO, &report, sizeof report) != sizeof report;
  if (!report.start_error) kill_orphans(child);
  _exit(lost);
}
