/* For the targets that run commands. */
#pragma once

#include "commands/families.h"
#include "fuzz.h"
#include "output/values.h"
#include "session/command.h"

/* A sink that makes both forms of a result, and drops them. */
static inline bool render(Sink *self, const Call *call) {
  (void)self;
  TextStream stream;
  REQUIRE(text_stream_open(&stream, call->error));
  json_write(stream.out, call->result);
  if (call->command->render) call->command->render(&(View){stream.out, 80, true, true}, call);
  json_decref(text_stream_close(&stream));
  return true;
}

static inline bool stop_soon(void *polls, double done) {
  (void)done;
  return ++*(int *)polls < 12;
}

/* It interrupts long work. The input's size picks its position. */
static inline void open_impatient_session(Session *session, size_t size, int *polls) {
  Position start = fuzz_position(size);
  Error error;
  REQUIRE(session_open(session, COMMAND_FAMILIES, &error) &&
          session_begin(session, &start, &error));
  session_seed(session, 1);
  session->control = (Control){1, session->control.kernel, stop_soon, polls};
}
