/* Running a command on every entry of a file, a row at a time. */
#include <string.h>

#include "commands/collections/files.h"
#include "commands/families.h"
#include "output/csv.h"
#include "output/rows.h"
#include "stolb/base/split.h"

typedef struct Sweep {
  Sink sink; /* of the command that is run on each entry */
  Call *call;
  Collection collection;
  Csv csv;
  const char *command; /* NULL for `list` */
  long first, last;    /* of the entries to go through */
  Saving saving;       /* has a name only for save= */
  bool saves_in_place; /* as that is the file being read */
  RowLayout layout;
  bool has_error_rows;
  bool cannot_write; /* so going on would only lose more */
  Revision revision; /* of the entries that were saved to their own places */
} Sweep;

static json_t *new_row(const Sweep *sweep) {
  const Entry *entry = &sweep->collection.entry;
  return json_pack("{s:I,s:o}", "entry", (json_int_t)entry->number, "id", json_text(entry->epd.id));
}

/* Takes over the row. */
static bool emit_row(Sweep *sweep, json_t *row) {
  const char *csv = call_option(sweep->call, "csv");
  Call each = *sweep->call;
  each.result = row;
  each.exhibit = &sweep->layout;
  bool emitted = (!csv || csv_add(&sweep->csv, row, sweep->layout.brief, each.error)) &&
                 ((csv && strcmp(csv, "-") == 0) || each.sink->emit(each.sink, &each));
  json_decref(row);
  sweep->cannot_write |= !emitted;
  return emitted;
}

static bool emit_result(Sink *self, const Call *call) {
  Sweep *sweep = (Sweep *)self;
  json_t *row = new_row(sweep);
  json_object_update_missing(row, call->result);
  sweep->layout.brief = call->command->brief;
  return emit_row(sweep, row);
}

static bool list_entry(Sweep *sweep, const Entry *entry) {
  json_t *row = new_row(sweep);
  listing_fill(row, entry, call_option(sweep->call, "tags"));
  sweep->layout.brief = entry->game ? "moves result rules tags.*" : "position tags.*";
  return emit_row(sweep, row);
}

static bool save_entry(Sweep *sweep, const Game *read, Error *error) {
  Session *session = sweep->call->session;
  Saving saving = sweep->saving;
  if (sweep->saves_in_place) {
    saving.entry = sweep->collection.entry.number;
    game_set_origin(session->now.game, game_origin(read));
  }
  Diagram diagram = session_diagram(session);
  if (!diagram.caption && session->now.began_by_edit)
    diagram.caption = sweep->collection.entry.epd.id;
  sweep->cannot_write |= !session_save(session, &saving, session->now.game, &diagram, error);
  return !sweep->cannot_write;
}

/* Under -k, an entry whose command failed is saved unchanged, so that a copy of the file is whole.
   But not a game as a position, which would pass for the command's result. */
static bool run_and_save(Sweep *sweep, Game *game, Error *error) {
  Session *session = sweep->call->session;
  const char *file = sweep->saving.name;
  Loan loan;
  session->part++;
  bool borrowed = session_borrow(session, &loan, game, game_line_end(game, ROOT), error);
  bool ran = borrowed && session_run(session, sweep->command, &sweep->sink, error);
  bool copies = file && !sweep->saves_in_place &&
                (file_kind(file) == FILE_GAMES) == sweep->collection.holds_games;
  bool keeps =
      ran || (borrowed && copies && sweep->call->sink->report && error->kind != ERROR_INTERRUPTED);
  if (file && keeps && !save_entry(sweep, game, error)) ran = false;
  session_give_back(session, &loan);
  return ran;
}

/* An entry's seed depends only on its number, so a resumed job goes on as it would have. */
static bool run_on_entry(Sweep *sweep, const Entry *entry) {
  Session *session = sweep->call->session;
  Error *error = sweep->call->error;
  CLOSED_BY(game_release_at) Game *game = collection_game(&sweep->collection, error);
  if (!game) return false;
  game_origin(game)->revision = &sweep->revision;
  uint64_t seed = session->seed;
  Rng seeds = rng_stream(seed, (uint64_t)entry->number), dice = session->now.dice;
  session_seed(session, rng_next(&seeds) >> 16);
  bool ran = run_and_save(sweep, game, error);
  session_seed(session, seed);
  session->now.dice = dice;
  game_origin(game)->revision = NULL;
  sweep->call->sink->check_failed |= sweep->sink.check_failed;
  sweep->call->sink->has_error_rows |= sweep->sink.has_error_rows;
  return ran || fail_at(error, "%s:%ld", sweep->collection.reader.name, entry->line);
}

/* `list` goes on after a bad entry even without -k, and the batch then stops after the `list`. */
static bool emit_error(Sweep *sweep) {
  Call *call = sweep->call;
  if ((sweep->command && !call->sink->report) || collection_failed(&sweep->collection) ||
      sweep->cannot_write || call->error->kind == ERROR_INTERRUPTED)
    return false;
  Error cause = *call->error;
  json_t *row = new_row(sweep);
  result_set(row, "error", json_error(&cause));
  if (!emit_row(sweep, row)) return false;
  cause.emitted = true;
  if (call->sink->report)
    call->sink->report(call->sink, &cause);
  else
    notice(&call->session->notices, "%s", error_text(&cause));
  sweep->has_error_rows |= !call->sink->report;
  return true;
}

static bool sweep_entries(Sweep *sweep) {
  Call *call = sweep->call;
  Session *session = call->session;
  Collection *collection = &sweep->collection;
  const Control whole = session->control;
  while (!batch_is_over(session, call->sink) && !sweep->cannot_write &&
         collection->entry.number < sweep->last) {
    const Entry *entry;
    double before = collection_progress(collection);
    if (!control_proceed(&whole, before, call->error)) return false;
    bool skips = collection->entry.number + 1 < sweep->first;
    bool done = (skips ? collection_skip : collection_next)(collection, &entry, call->error);
    if (done && !entry) break;
    if (done && skips) continue;
    session->control = control_span(&whole, before, collection_progress(collection));
    done = done && (sweep->command ? run_on_entry(sweep, entry) : list_entry(sweep, entry));
    if (!done && !emit_error(sweep)) return false;
  }
  call->sink->has_error_rows |= sweep->has_error_rows;
  if (!collection_check_any(collection, call->error)) return false;
  if (collection->entry.number < sweep->first)
    notice(&session->notices, "%s: nothing to do, as the last entry is %ld",
           collection->reader.name, collection->entry.number);
  return true;
}

static bool prepare_csv(Sweep *sweep) {
  const char *name = call_option(sweep->call, "csv");
  Error *error = sweep->call->error;
  Saver *saver = &sweep->csv.saver;
  sweep->csv.resume = sweep->first > 1;
  if (!name) return true;
  if (!session_saver(sweep->call->session, name, sweep->saving.replace, saver, error)) return false;
  if (reader_reads(&sweep->collection.reader, saver->target.path.text))
    return fail(error, ERROR_USAGE, "csv=%s would overwrite the file being read", name);
  if (strcmp(name, "-") != 0) return check_file_kind(name, FILE_OTHER, error);
  return !sweep->call->sink->structured ||
         fail(error, ERROR_USAGE, "csv=- would mix CSV with JSON; name a file");
}

static bool prepare_saving(Sweep *sweep, const char *input) {
  Saving *saving = &sweep->saving;
  Error *error = sweep->call->error;
  Target target;
  if (!saving->name) return true;
  if (!target_find(&target, saving->name, error)) return false;
  sweep->saves_in_place = reader_reads(&sweep->collection.reader, target.path.text);
  saving->append = sweep->first > 1 && !saving->replace && !sweep->saves_in_place;
  if (sweep->saves_in_place && strcmp(input, "-") == 0)
    return fail(error, ERROR_USAGE, "save=%s is the standard input; give its name in place of -",
                saving->name);
  return sweep->saves_in_place || file_kind(saving->name) <= FILE_POSITIONS ||
         fail(error, ERROR_USAGE,
              "%s: the name must end in .stolb for the games or .epd for the positions",
              saving->name);
}

/* One pass for all the saves keeps the time linear. Nothing stops it: after Ctrl-C or an error, it
   is what keeps the finished work. */
static bool commit_saves(Sweep *sweep, const char *name, Error *error) {
  Saver saver = {.written = &(Written){0}, .audience.notices = sweep->call->session->notices};
  sweep->revision.is_game = sweep->collection.holds_games;
  sweep->revision.encoding = sweep->collection.reader.encoding;
  return sweep->revision.size == 0 || (target_find(&saver.target, name, error) &&
                                       revision_commit(&sweep->revision, &saver, error));
}

static bool sweep_file(Call *call, const char *name, const char *command) {
  Session *session = call->session;
  uint64_t first = 1, last = INT64_MAX;
  Saving saving = {call_option(call, "save"), UTF8};
  if (!call_number(call, (Range){"from", 1, INT64_MAX}, &first) ||
      !call_number(call, (Range){"to", first, INT64_MAX}, &last) ||
      !call_switch(call, "replace", &saving.replace) ||
      (command && !session_check_command(session, command, call->error)))
    return false;
  Sweep sweep = {.sink = {.emit = emit_result,
                          .structured = true,
                          .for_people = call->sink->for_people && !call_option(call, "csv")},
                 .call = call,
                 .command = command,
                 .first = (long)first,
                 .last = (long)last,
                 .saving = saving};
  Control control = session->control;
  bool outermost = session->part++ == 0;
  bool ran = call_open_collection(call, name, &sweep.collection) && prepare_csv(&sweep) &&
             prepare_saving(&sweep, name) && sweep_entries(&sweep);
  session->control = control;
  ran = commit_saves(&sweep, name, call->error) && ran;
  ran = csv_close(&sweep.csv, ran ? call->error : IGNORED) && ran;
  if (outermost) ran = session_end_parts(session, ran ? call->error : IGNORED) && ran;
  revision_close(&sweep.revision);
  collection_close(&sweep.collection);
  json_decref(sweep.layout.columns);
  return ran;
}

/* Its own options end where the command begins. */
static bool run_each(Call *call) {
  const char *line = call->rest, *name = NULL;
  for (;;) {
    const char *command = line;
    Word word;
    if (!split_word(&line, &call->buffer, &word, call->error)) return false;
    if (!word.text) return fail_usage(call, "something is missing");
    const char *value = split_option(word);
    if (value && !call_add_option(call, word.text, value)) return false;
    if (!value && name)
      return sweep_file(call, name, word.quoted && !line[text_spaces(line)] ? word.text : command);
    if (!value) name = word.text;
  }
}

static bool run_list(Call *call) { return sweep_file(call, call->words[0], NULL); }

static void render_row(const View *view, const Call *call) {
  view_row(view, call->exhibit, call->result);
}

const Command EACH_COMMANDS[] = {
    {"list", "FILE [from=N] [to=N] [tags=NAME,NAME...] [csv=FILE] [replace=on|off] [encoding=NAME]",
     1, 1, run_list, render_row, .flags = STREAMS,
     .summary = N_("list the positions or games of a file"),
     .details = N_("tags= adds a column for each of those tags."),
     .examples = "tag Event Cup\nsave game.stolb\nlist game.stolb tags=Event,White"},
    {"each", "FILE [from=N] [to=N] [csv=FILE] [save=FILE] [replace=on|off] [encoding=NAME] COMMAND",
     0, MANY, run_each, render_row, .flags = RAW_LINE | STREAMS,
     .summary = N_("run a command on every position or game of a file"),
     .details =
         N_("Each row is written as soon as it is known. save= writes each entry as the command "
            "left it, and a file that the command writes gets all the entries. from=N starts at "
            "entry N, and then adds to the csv= and save= files, so it resumes a job; give the "
            "same --seed. to=N stops after entry N. csv=- prints the CSV in place of the table. "
            "With -k, a failure is an error row. Your own game is left as it was."),
     .examples =
         "save positions.epd\neach positions.epd perft 2\neach positions.epd csv=hints.csv hint"},
    {0},
};
