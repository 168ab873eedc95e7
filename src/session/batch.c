/* Running files of commands. */
#include <string.h>

#include "session/command.h"

bool batch_is_over(const Session *session, const Sink *sink) {
  return session->frame->quit || ((sink->check_failed || sink->has_error_rows) && !sink->report);
}

const char *lua_code_of(const char *line) {
  line += text_spaces(line);
  return text_starts(line, "lua") && text_spaces(line + strlen("lua")) ? line + strlen("lua")
                                                                       : NULL;
}

static bool run_lines(Session *session, Reader *reader, Sink *sink, Error *error) {
  while (!batch_is_over(session, sink)) {
    char *line;
    if (!control_proceed(&session->control, 0, error)) return false;
    bool read = reader_next(reader, &line, error);
    if (read && !line) break;
    if (read && session_run(session, line, sink, error)) continue;
    if (reader->lines.failed || error->kind == ERROR_INTERRUPTED) return false;
    /* A file that sources itself would otherwise name the same place fifty times. */
    if (read && (!error->too_deep || session->frame->depth == MAX_NESTING + 1))
      (void)fail_in(reader, error);
    if (!sink->report || (error->too_deep && session->frame->depth > 0) || ferror(stdout))
      return false;
    sink->report(sink, error);
  }
  return true;
}

bool session_run_text(Session *session, const char *text, Sink *sink, Error *error) {
  /* Lua code has line breaks of its own. */
  if (!strpbrk(text, "\r\n") || lua_code_of(text)) return session_run(session, text, sink, error);
  FILE *stream = fmemopen((char *)text, strlen(text), "r");
  CLOSED_BY(reader_close) Reader reader;
  return reader_attach(&reader, stream, "-c", NULL, session_audience(session), error) &&
         run_lines(session, &reader, sink, error);
}

bool session_source(Session *session, const char *name, const char *encoding, int count,
                    char *const *arguments, Sink *sink, Error *error) {
  if (path_has_extension(name, ".lua") && session->scripting.run_file)
    return session->scripting.run_file(session, name, encoding, count, arguments, error);
  if (count > 0)
    return fail(error, ERROR_USAGE,
                "only a Lua script (.lua) takes arguments, and %s is a file of commands", name);
  CLOSED_BY(reader_close) Reader reader;
  return session_open_reader(session, &reader, name, encoding, error) &&
         run_lines(session, &reader, sink, error);
}
