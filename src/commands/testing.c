#include "commands/testing.h"

#include <string.h>

#include "output/values.h"
#include "stolb/io/program.h"
#include "stolb/variants/notation.h"

bool call_table(const Call *call, Table **table) {
  uint64_t megabytes = 0;
  *table = NULL;
  if (!call_number(call, (Range){"hash", 0, 1 << 24}, &megabytes)) return false;
  if (megabytes) *table = table_new(megabytes, call->error);
  return !megabytes || *table;
}

bool call_generator(const Call *call, Generator *generator) {
  const char *name = call_option(call, "engine");
  if (!name) return fail_usage(call, "engine= is missing");
  Roster *roster = &call->session->roster;
  SCOPED char *first = text_start(name, strcspn(name, ","), call->error);
  Agent agent = {0};
  if (!first ||
      (roster_find_engine(roster, first) && !agent_parse(name, roster, &agent, call->error)))
    return false;
  *generator = (Generator){name, agent.engine, agent.timeout > 0 ? agent.timeout : DEFAULT_TIMEOUT,
                           &call->session->control};
  return (agent.timeout > 0 ||
          call_decimal(call, "timeout", LONGEST_TIMEOUT, &generator->timeout)) &&
         (agent.engine || program_check(name, call->error) ||
          (call->error->kind == ERROR_USAGE && fail_usage(call, "engine= names no program")));
}

/* Inside a shell's single quotes, with a backslash before each of `specials`. */
static void write_for_shell(FILE *out, const char *text, const char *specials) {
  for (; *text; text++) {
    if (strchr(specials, *text)) fputc('\\', out);
    if (*text == '\'') fputs("'\\'", out);
    fputc(*text, out);
  }
}

json_t *json_command_line(const Position *position, const char *command, int depth,
                          const Generator *generator) {
  TextStream stream;
  if (!text_stream_open(&stream, IGNORED)) return NULL;
  const Variant *variant = variant_of(position);
  LongText rules = rules_text(&position->rules);
  bool needs_file = variant->file && !variant->is_bundled;
  fputs("stolb -r '", stream.out);
  write_for_shell(stream.out, needs_file ? variant->file : "", "");
  fprintf(stream.out, "%s' -p '%s' -c '", needs_file ? strchrnul(rules.text, ',') : rules.text,
          position_text(position).text);
  if (generator && generator->engine) {
    fprintf(stream.out, "engine %s ", engine_name(generator->engine));
    write_for_shell(stream.out, engine_command(generator->engine), "");
    fputs("' -c '", stream.out);
  }
  fprintf(stream.out, "%s %d", command, depth);
  if (generator) {
    fputs(" engine=\"", stream.out);
    write_for_shell(stream.out, generator->name, "\"\\");
    fputc('"', stream.out);
  }
  fputc('\'', stream.out);
  return text_stream_close(&stream);
}
