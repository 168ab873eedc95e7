/* The guard: a process between stolb and a program that it runs, which sees to it that neither the
   program nor any of its descendants outlives the run, even if stolb is killed. */
#pragma once

/* The guard's ends of the pipes. */
typedef struct GuardPipes {
  int output, complaints; /* for the program */
  int report;             /* gets one GuardReport, if the program ends or cannot start */
  int lifeline;           /* when this reaches its end, so does the program */
} GuardPipes;

typedef struct GuardReport {
  int start_error; /* an errno, or 0 */
  int status;      /* as waitpid gives it */
} GuardReport;

/* Call it in a new process. `setting` is NAME=VALUE, for the program's environment. */
_Noreturn void guard_run(char *const *arguments, const char *setting, GuardPipes pipes);
