/* A sink that makes both forms of a result, and drops them. */
#pragma once

#include "fuzz.h"
#include "output/values.h"
#include "session/command.h"

static inline bool render(Sink *self, const Call *call) {
  (void)self;
  Draft draft;
  REQUIRE(draft_open(&draft, call->error));
  json_write(draft.out, call->result);
  if (call->command->render) call->command->render(&(View){draft.out, 80, true, true}, call);
  json_decref(draft_close(&draft));
  return true;
}
