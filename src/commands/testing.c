#include "commands/testing.h"

#include "output/values.h"
#include "stolb/variants/notation.h"

enum { DEFAULT_TIMEOUT = 60, LONGEST_TIMEOUT = 10000000 };

bool call_table(const Call *call, Table **table) {
  uint64_t megabytes = 0;
  *table = NULL;
  if (!call_number(call, (Range){"hash", 0, 1 << 24, false}, &megabytes)) return false;
  if (megabytes) *table = table_new(megabytes, call->error);
  return !megabytes || *table;
}

bool call_open_engine(const Call *call, Engine *engine) {
  const char *command = call_option(call, "engine"), *timeout = call_option(call, "timeout");
  *engine = (Engine){.timeout = DEFAULT_TIMEOUT, .control = &call->session->control};
  if (!command) return fail_usage(call, "engine= is missing");
  return (!timeout ||
          decimal_parse(timeout, "timeout", LONGEST_TIMEOUT, &engine->timeout, call->error)) &&
         engine_open(engine, command, call->error) &&
         (engine->word_count > 0 || fail_usage(call, "engine= names no program"));
}

json_t *json_command_line(const Position *position, const char *command, int depth,
                          const char *engine) {
  Draft draft;
  Error no_memory;
  if (!draft_open(&draft, &no_memory)) return NULL;
  fprintf(draft.out, "stolb -r '%s' -p '%s' -c '%s %d", rules_text(&position->rules).text,
          position_text(position).text, command, depth);
  if (engine) {
    fputs(" engine=\"", draft.out);
    for (; *engine; engine++) {
      if (*engine == '"' || *engine == '\\') fputc('\\', draft.out);
      if (*engine == '\'') fputs("'\\'", draft.out);
      fputc(*engine, draft.out);
    }
    fputc('"', draft.out);
  }
  fputc('\'', draft.out);
  return draft_close(&draft);
}
