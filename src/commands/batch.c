/* source, echo and quit. */
#include "commands/families.h"
#include "output/values.h"
#include "stolb/base/split.h"

static bool run_source(Call *call) {
  return session_source(call->session, call->words[0], call_option(call, "encoding"),
                        call->word_count - 1, call->words + 1, call->sink, call->error);
}

static bool run_quit(Call *call) {
  call->session->frame->quit = true;
  return true;
}

/* Several words keep their quotes and the spaces between them. */
static bool run_echo(Call *call) {
  const char *end = call->rest;
  Word word;
  do
    if (!split_word(&end, &(char *){call->buffer}, &word, call->error)) return false;
  while (word.text);
  SCOPED char *typed = text_start(call->rest, (size_t)(end - call->rest), call->error);
  if (!typed) return false;
  const char *text = split_text(typed, call->buffer);
  result_text(call->result, "echo", text ? text : "");
  return true;
}

static void render_echo(const View *view, const Call *call) {
  view_line(view, "", field_text(call->result, "echo"));
}

const Command BATCH_COMMANDS[] = {
    {"quit", "", 0, 0, run_quit, .flags = STREAMS, .summary = N_("leave stolb"),
     .examples = "quit"},
    {"source", "FILE [ARGS...] [encoding=NAME]", 1, MANY, run_source,
     .flags = FREE_WORDS | OWN_UNDO | STREAMS, .heading = N_("Scripts"),
     .summary = N_("run a file of commands, or of Lua if its name ends in .lua"),
     .details = N_("A script that is not in the current folder is looked for among those that come "
                   "with stolb."),
     .examples = "source balance.lua --help"},
    {"echo", "[TEXT]", 0, MANY, run_echo, render_echo, .flags = RAW_LINE,
     .summary = N_("print the text"),
     .details =
         N_("A program that drives stolb can send it after source, list or each, to see where "
            "their rows end."),
     .examples = "echo done"},
    {0},
};
