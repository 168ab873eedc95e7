#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "commands/families.h"
#include "session/rescue.h"
#include "session/saving.h"
#include "shell/prompt.h"
#include "shell/serve.h"
#include "shell/signals.h"

typedef struct Shell {
  Options options;
  Session session;
  Interpreter interpreter;
  Console console;
  bool prompts, finished;
} Shell;

static bool run_init_file(Shell *shell, Error *error) {
  FilePath own;
  const char *name = shell->options.init;
  if (!name && shell->prompts &&
      path_of_user_file("XDG_CONFIG_HOME", ".config", "init.lua", &own) &&
      access(own.text, F_OK) == 0)
    name = own.text;
  if (!name || session_source(&shell->session, name, NULL, 0, NULL, &shell->console.sink, error))
    return true;
  if (shell->options.init) return false;
  /* A slip in your own init file should not lock you out of the prompt. */
  notice(&shell->session.notices, "%s", error_text(error));
  return true;
}

static bool set_up(Shell *shell, Error *error) {
  const Options *options = &shell->options;
  Session *session = &shell->session;
  if (options->threads) session->control.threads = (int)options->threads;
  session->encoding = options->encoding;
  session->seed_drawn = !options->has_seed;
  if (options->has_seed) session_seed(session, options->seed);
  if (!interpreter_attach(&shell->interpreter, error) || !run_init_file(shell, error)) return false;
  for (const Job *job = options->jobs; job < options->jobs + options->job_count; job++)
    if (job->option == 'r' && !session_set_rules(session, job->text, error)) return false;
  for (const Job *job = options->jobs; job < options->jobs + options->job_count; job++)
    if (job->option == 'p' && !session_set_position(session, job->text, error)) return false;
  undo_clear(&session->undo);
  if (shell->prompts) session->safe_games = json_object();
  rescue_note_saved(session, session->now.game, true);
  return true;
}

static bool run_script(Shell *shell, Error *error) {
  char **words = shell->options.script;
  if (file_kind(words[0]) <= FILE_POSITIONS)
    return fail(error, ERROR_USAGE,
                "%s is data, not a Lua script; open it with: stolb -i -c 'load %s'", words[0],
                words[0]);
  if (session_find_command(&shell->session, words[0]) && access(words[0], F_OK) != 0)
    return fail(error, ERROR_USAGE,
                "%s is a command, not a Lua script; run it with: stolb -c '%s ...'", words[0],
                words[0]);
  shell->session.scripting.main_arguments = words + 1;
  return shell->session.scripting.run_file(&shell->session, words[0], NULL,
                                           shell->options.script_words - 1, words + 1, error);
}

static bool run_job(Shell *shell, Job job, Error *error) {
  Session *session = &shell->session;
  Sink *sink = &shell->console.sink;
  switch (job.option) {
  case 'c': return session_run_text(session, job.text, sink, error);
  case 'f': return session_source(session, job.text, NULL, 0, NULL, sink, error);
  case 'e': return script_run_text(session, job.text, error);
  case ENGINE_JOB: return serve_protocol(session, error);
  case SCRIPT_JOB: return run_script(shell, error);
  default: return true;
  }
}

/* Returns whether the batch goes on. */
static bool attempt(Shell *shell, Job job) {
  Console *console = &shell->console;
  Error error;
  progress_restart(&console->progress);
  if (run_job(shell, job, &error) && console_flush(&error)) {
    if (interrupted) console->status = STATUS_INTERRUPTED;
    return !interrupted && !batch_is_over(&shell->session, &console->sink);
  }
  console_fail(console, &error);
  return console->sink.report && error.kind != ERROR_INTERRUPTED && !ferror(stdout);
}

/* Error rows and failed checks do not stop a batch at once, but they decide its status. */
static void settle_status(Console *console) {
  if (console->status != STATUS_OK) return;
  if (console->sink.check_failed) console->status = STATUS_CHECK_FAILED;
  if (console->sink.has_error_rows) console->status = STATUS_ERROR;
}

static void run(Shell *shell) {
  const Options *options = &shell->options;
  bool going = true;
  for (int i = 0; going && i < options->job_count; i++) going = attempt(shell, options->jobs[i]);
  if (going && options->script_words > 0) going = attempt(shell, (Job){SCRIPT_JOB, NULL});
  if (going && options->engine) going = attempt(shell, (Job){ENGINE_JOB, NULL});
  if (going && !shell->prompts && (options->interactive || !options->has_work))
    attempt(shell, (Job){'f', "-"});
  settle_status(&shell->console);
  if (shell->prompts && !shell->session.frame->quit)
    prompt_run(&shell->session, &shell->console, !options->has_work);
}

/* Static, as the exit handler needs it. */
static Shell program = {.interpreter = {.session = &program.session, .interrupted = &interrupted}};

/* A script's os.exit must not hide a failed write, or an earlier failure under -k. */
static void check_exit(void) {
  Console *console = &program.console;
  Error error;
  if (program.finished) return;
  signals_wind_down();
  if (console->view.interactive) rescue_keep(&program.session, &program.session.now);
  if (!console_flush(&error) && console->status != STATUS_ERROR) console_fail(console, &error);
  if (!program.prompts) settle_status(console);
  fflush(NULL);
  signals_obey_ending();
  if (console->status != STATUS_OK) _exit(console->status);
}

/* A file that is opened later must not take the place of a closed standard stream. What holds the
   place can be neither read nor written. */
static void hold_standard_descriptors(void) {
  for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
    if (fcntl(descriptor, F_GETFD) < 0 && open("/", O_PATH) != descriptor) _exit(STATUS_ERROR);
}

static bool locale_is_russian(void) {
  static const char *const VARIABLES[] = {"LC_ALL", "LC_MESSAGES", "LANG"};
  const char *name = NULL;
  for (int i = 0; i < LENGTH(VARIABLES) && !(name && *name); i++) name = getenv(VARIABLES[i]);
  return name && text_starts(name, "ru") && !is_letter(name[2]);
}

static bool read_options(Shell *shell, int count, char **arguments, Error *error) {
  Options *options = &shell->options;
  bool read = options_parse(count, arguments, options, error);
  shell->prompts = isatty(STDIN_FILENO) && (options->interactive || !options->has_work);
  bool opens_prompt = read && shell->prompts && !options->help;
  if (options->language ? !text_same(options->language, "ru")
                        : !opens_prompt || !locale_is_russian())
    return read;
  FilePath folder;
  if (!path_of_bundled("locale", "", &folder) || !language_choose("ru", folder.text))
    return read &&
           (!options->language || fail(error, ERROR_IO, "the Russian messages are not installed"));
  /* Only now can a mistake in the options be told in Russian. */
  free(options->jobs);
  return options_parse(count, arguments, options, error);
}

int main(int count, char **arguments) {
  hold_standard_descriptors();
  const Options *options = &program.options;
  Error error;
  bool ready = read_options(&program, count, arguments, &error);
  ready = session_open(&program.session, COMMAND_FAMILIES, ready ? &error : IGNORED) && ready;
  console_open(&program.console, options, &program.session);
  signals_install(&program.interpreter);
  atexit(check_exit);
  if (ready && options->help)
    fputs(TRANSLATED_IF(true, _(USAGE)), stdout);
  else if (ready && options->version)
    printf("stolb %s (%s kernel, %s)\n", STOLB_VERSION, kernel_name(program.session.control.kernel),
           LUA_RELEASE);
  else if (ready && set_up(&program, &error))
    run(&program);
  else
    console_fail(&program.console, &error);
  progress_wipe(&program.console.progress);
  interpreter_close(&program.interpreter);
  session_close(&program.session);
  free(options->jobs);
  if (!console_flush(&error) && program.console.status != STATUS_ERROR)
    console_fail(&program.console, &error);
  program.finished = true;
  signals_obey_ending();
  return program.console.status;
}
