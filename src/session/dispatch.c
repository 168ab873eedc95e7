/* From a line to its command's result, as one transaction on the game. */
#include <stdlib.h>
#include <string.h>

#include "output/values.h"
#include "session/command.h"
#include "session/saving.h"
#include "stolb/base/split.h"
#include "stolb/variants/notation.h"
#include "stolb/variants/position.h"

static bool starts_moves(const char *line, const char *word) {
  size_t digits = strspn(word, DIGITS);
  Excerpt first = excerpt(word), spaced = excerpt(line + text_spaces(line));
  first.text[strcspn(first.text, ",")] = '\0';
  spaced.text[strcspn(spaced.text, ",")] = '\0';
  spaced.text[move_length(spaced.text)] = '\0';
  return looks_like_move(first.text) || looks_like_move(spaced.text) ||
         (digits > 0 && word[digits] == '.');
}

static bool find_command(Call *call, const char *line, const char *name) {
  const Session *session = call->session;
  const char *meant = text_same(name, "exit")      ? "quit"
                      : text_same(name, "analyze") ? "analyse"
                      : strcmp(name, "?") == 0     ? "help"
                                                   : name;
  call->command = call->sink && call->sink->built_in ? NULL : session_find_command(session, name);
  if (!call->command) call->command = session_built_in(session, meant);
  if (call->command) return true;
  if (starts_moves(line, name)) {
    call->command = session_built_in(session, "play");
    call->rest = line;
    return true;
  }
  const char *example = variant_of(&session->position)->example_moves;
  Nearest nearest = {.word = name};
  for (size_t i = 0; i < session->commands.size; i++)
    nearest_offer(&nearest, session->commands.items[i]->name);
  nearest_report(&nearest, "unknown command", call->error);
  if (!nearest.name && looks_like_board(line))
    error_append(call->error, "; to set a position, write 'position' before it");
  else if (!nearest.name)
    error_append(call->error, "; 'help' lists the commands, and a move looks like %.*s",
                 (int)strcspn(example, ", "), example);
  return false;
}

static bool read_words(Call *call) {
  const Command *command = call->command;
  const char *line = call->rest;
  for (Word word; split_word(&line, &call->buffer, &word, call->error);) {
    if (!word.text) {
      if (call->word_count < command->fewest_words) return fail_usage(call, "something is missing");
      return call->word_count <= command->most_words ||
             fail_usage(call, "too many words (one with spaces goes in quotes)");
    }
    char *value = split_option(word);
    if (value && (!(command->flags & FREE_WORDS) || command_option(command, word.text))) {
      if (!call_add_option(call, word.text, value)) return false;
      continue;
    }
    if (value) value[-1] = '=';
    call->words[call->word_count++] = word.text;
  }
  return false;
}

static bool emit_partial(Call *call) {
  result_set(call->result, "error", json_error(call->error));
  if (call->sink->emit(call->sink, call)) call->error->emitted = true;
  return false;
}

/* The result is emitted before the change is final, so a failure to write it changes nothing. */
static bool run_and_emit(Call *call) {
  Session *session = call->session;
  unsigned long changes = session->changes;
  call->started = clock_seconds();
  bool ran = call->command->run(call);
  /* A faulty rule in Lua may show only in the position that the command has arrived at. */
  if (ran && session->changes != changes) position_outcome(&session->position);
  if (!alarm_check(&session->alarm, call->error)) return false;
  if (!ran) return call->partial && emit_partial(call);
  call->changed = session->changes != changes;
  if (call->command->flags & STREAMS) return true;
  if (call->changed) result_text(call->result, "position", position_text(&session->position).text);
  const LongList *list = &call->long_list;
  json_t *rows =
      list->key && !call->sink->takes_long_lists ? result_list(call->result, list->key) : NULL;
  for (size_t i = 0; rows && i < list->size; i++) result_append(rows, list->row(call->exhibit, i));
  call->sink->check_failed |= call->check_failed;
  return call->sink->emit(call->sink, call);
}

static bool run_in_frame(Call *call, Access access) {
  Frame frame;
  session_enter(call->session, &frame, access);
  frame.depth++;
  frame.for_people = call->sink->for_people;
  bool ran = run_and_emit(call);
  session_leave(call->session);
  return ran;
}

static bool run_transaction(Call *call) {
  Session *session = call->session;
  if (call->command->flags & OWN_UNDO) return run_in_frame(call, ACCESS_BATCH);
  State before = state_snapshot(session->now);
  unsigned long changes = session->changes;
  bool ran = run_in_frame(call, ACCESS_COMMAND);
  if (session->changes == changes) {
    state_drop(before);
    return ran;
  }
  if (!ran) session->changes = changes;
  return session_settle(session, before, ran, call->error);
}

/* A command of the user's may mean something else by log=. */
static bool open_log(const Call *call) {
  const char *name = call_option(call, "log");
  return !name || call->command != session_built_in(call->session, call->command->name) ||
         (check_file_kind(name, FILE_OTHER, call->error) &&
          engine_log_open(&call->session->roster.log, name, call->error));
}

static bool run_line(Call *call, const char *line) {
  Word name;
  if (!split_word(&call->rest, &call->buffer, &name, call->error)) return false;
  if (!name.text) return true;
  if (!find_command(call, line, name.text)) return false;
  if (call->rest == line) call->buffer = name.text;
  return ((call->command->flags & RAW_LINE) || read_words(call)) && open_log(call) &&
         run_transaction(call);
}

bool session_check_command(Session *session, const char *line, Error *error) {
  Excerpt start = excerpt(line + text_spaces(line)), name;
  const char *rest = start.text;
  char *buffer = name.text;
  Word word;
  return !split_word(&rest, &buffer, &word, error) || !word.text ||
         find_command(&(Call){.session = session, .error = error}, line, word.text);
}

bool session_run(Session *session, const char *line, Sink *sink, Error *error) {
  size_t length = strnlen(line, MAX_LINE + 1);
  if (length > MAX_LINE)
    return fail(error, ERROR_LIMIT, "the line is longer than the limit of 1 MiB");
  if (session->frame->depth > MAX_NESTING)
    return fail_too_deep(error, "scripts and commands are nested more than %d deep", MAX_NESTING);
  SCOPED char *buffer = allocate(length + 1, error);
  SCOPED char **words = allocate((length / 2 + 2) * sizeof *words, error);
  json_auto_t *result = json_object();
  Call call = {session,        .sink = sink,     .rest = line,  .buffer = buffer,
               .words = words, .result = result, .error = error};
  /* The prompt and its completion ask the rules too, and have nobody to tell of a fault. */
  if (session->frame->depth == 0) alarm_reset(&session->alarm, IGNORED);
  bool ran = buffer && words && result ? run_line(&call, line) : fail_memory(error);
  ran = alarm_reset(&session->alarm, error) && ran;
  /* An engine lasts for one job, so that the next runs the program as it is by then. */
  bool is_job = session->frame->access == ACCESS_BATCH;
  bool plays_on = session->now.versus.on && !session_is_over(session);
  if (is_job && !plays_on) roster_quit_engines(&session->roster);
  if ((is_job || call_option(&call, "log")) && !plays_on) engine_log_close(&session->roster.log);
  free(call.exhibit);
  return ran;
}
