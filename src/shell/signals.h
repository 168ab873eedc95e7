/* Ctrl-C, and the other signals that the shell cares about. One that stolb was started to ignore,
   as by nohup, stays ignored. */
#pragma once

#include "lua/script.h"

enum { STATUS_INTERRUPTED = 130 };

/* Set by Ctrl-C and by an ending signal, and cleared only by the prompt. */
extern volatile sig_atomic_t interrupted;
/* SIGTERM or SIGHUP, once one has been caught. */
extern volatile sig_atomic_t ending_signal;

/* SIGTERM and SIGHUP stop the work as Ctrl-C does, this interpreter's code too, and leave the
   ending to stolb. */
void signals_install(Interpreter *interpreter);
/* Puts stolb's handlers back in the place of a library's. */
void signals_reclaim(void);
/* Lets work run again after Ctrl-C, but not after an ending signal. */
void signals_clear_interrupt(void);
/* Lets the last work, such as saving, run to its end whatever ending signal has come or comes. */
void signals_wind_down(void);
/* If an ending signal was caught, dies by it. */
void signals_obey_ending(void);
