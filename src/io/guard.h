/* The guard: a process between stolb and a program that it runs, which sees to it that neither the
   program nor any of its descendants outlives the run, even if stolb is killed. */
#pragma once

/* The pipes. stolb reads those before INPUT, and writes to the others. */
enum {
  OUTPUT,
  ERRORS,
  REPORT, /* gets one GuardReport, if the program ends or cannot start */
  INPUT,
  LIFELINE, /* when this reaches its end, so does the program */
  PIPES
};

typedef struct GuardReport {
  int start_error; /* an errno, or 0 */
  int status;      /* as waitpid gives it */
} GuardReport;

/* Call it in a new process. `setting` is NAME=VALUE, for the program's environment. */
_Noreturn void guard_run(char *const *arguments, const char *setting, const int pipes[PIPES]);
