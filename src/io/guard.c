#include "io/guard.h"

#include <dirent.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static int start(char *const *arguments, const int pipes[PIPES], pid_t *child) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  if (pipes[INPUT] < 0)
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  else
    posix_spawn_file_actions_adddup2(&actions, pipes[INPUT], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, pipes[OUTPUT], STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, pipes[COMPLAINTS], STDERR_FILENO);
  posix_spawnattr_t attributes;
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
  return posix_spawnp(child, arguments[0], &actions, &attributes, arguments, environ);
}

static pid_t parent_of(const char *process) {
  char path[300], status[512] = "";
  snprintf(path, sizeof path, "/proc/%s/stat", process);
  FILE *file = fopen(path, "r");
  if (!file) return 0;
  /* After the name in brackets come the state's letter and the parent. */
  const char *name_end = fread(status, 1, sizeof status - 1, file) ? strrchr(status, ')') : NULL;
  fclose(file);
  return name_end ? (pid_t)strtol(name_end + strlen(") S"), NULL, 10) : 0;
}

/* Returns how many it found. */
static int kill_children(void) {
  DIR *processes = opendir("/proc");
  int found = 0;
  for (const struct dirent *entry; processes && (entry = readdir(processes));) {
    pid_t process = (pid_t)strtol(entry->d_name, NULL, 10);
    if (process > 0 && parent_of(entry->d_name) == getpid() && kill(process, SIGKILL) == 0) found++;
  }
  if (processes) closedir(processes);
  return found;
}

static void wake(int signal_number) { (void)signal_number; }

/* Returns whether the child ended before the lifeline did. */
static bool await(pid_t child, int lifeline, int *status) {
  sigset_t all_but_child;
  sigfillset(&all_but_child);
  sigdelset(&all_but_child, SIGCHLD);
  while (waitpid(child, status, WNOHANG) != child)
    if (ppoll(&(struct pollfd){lifeline, POLLIN, 0}, 1, NULL, &all_but_child) > 0) return false;
  return true;
}

/* The fork copied stolb's ends of these pipes and of other programs', and a copy keeps one open. */
static void close_all_but(int first, int second) {
  /* Listing them takes a descriptor, and stolb may have used up all the others. */
  close(STDIN_FILENO);
  DIR *descriptors = opendir("/proc/self/fd");
  for (const struct dirent *entry; descriptors && (entry = readdir(descriptors));) {
    int descriptor = (int)strtol(entry->d_name, NULL, 10);
    if (descriptor != first && descriptor != second && descriptor != dirfd(descriptors))
      close(descriptor);
  }
  if (descriptors) closedir(descriptors);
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
  close_all_but(pipes[REPORT], pipes[LIFELINE]);
  bool ended = report.start_error || await(child, pipes[LIFELINE], &report.status);
  if (!ended) kill(-child, SIGKILL);
  bool lost = ended && write(pipes[REPORT], &report, sizeof report) != sizeof report;
  for (pid_t reaped; (reaped = waitpid(-1, NULL, WNOHANG)) >= 0;)
    if (reaped == 0 && (kill_children() == 0 || wait(NULL) < 0)) break;
  _exit(lost);
}
