/* The command that makes an outside program an agent. */
#include "commands/families.h"
#include "output/values.h"
#include "stolb/base/split.h"

static bool run_engine(Call *call) {
  const char *command = call->rest;
  Word name;
  if (!split_word(&command, &call->buffer, &name, call->error)) return false;
  command += text_spaces(command);
  if (!name.text || !*command) return fail_usage(call, "something is missing");
  result_text(call->result, "engine", name.text);
  result_text(call->result, "command", command);
  return check_new_name(name.text, "an agent", call->error) &&
         roster_add_engine(&call->session->roster, name.text, command, call->error);
}

const Command ENGINE_COMMANDS[] = {
    {"engine", "NAME PROGRAM...", 0, MANY, run_engine, .flags = RAW_LINE,
     .summary = N_("make an outside program an agent"),
     .details =
         N_("The rest of the line is split into words, and run without a shell whenever NAME is to "
            "play, or is the engine= of 'suite' or 'compare'. NAME takes depth=, nodes= and time=, "
            "option.NAME=VALUE for an option of its own, and notation=chess if it is a chess "
            "program. An engine that plays an illegal move, dies, or has not answered timeout= "
            "seconds past its budget, 60 by default, forfeits its game. See 'help engines'."),
     .examples = "engine mine stolb engine.lua\nrules duel\nmatch 4 mine,time=0.1 greedy"},
    {0},
};
