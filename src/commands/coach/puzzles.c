/* The command that finds puzzles, and writes them as positions or as a sheet. */
#include "commands/advice.h"
#include "commands/collections/files.h"
#include "commands/families.h"
#include "output/page/page.h"
#include "output/rows.h"
#include "stolb/variants/notation.h"
#include "stolb/variants/position.h"

enum { DEFAULT_COUNT = 10, DEFAULT_GAMES = 2000 };
#define DEFAULT_MARGIN 0.08

static bool read_hunt(const Call *call, PuzzleHunt *hunt) {
  if (!call_number(call, (Range){"count", 1, INT32_MAX}, &hunt->count) ||
      !call_number(call, (Range){"games", 1, INT32_MAX}, &hunt->most_games) ||
      !call_seed(call, &hunt->seed) || !call_decimal(call, "margin", 1, &hunt->margin) ||
      !call_agent_or(call, call_option(call, "agent"), "search,level=3", hunt->start,
                     &hunt->player) ||
      !call_agent_or(call, call_option(call, "judge"), "search", hunt->start, &hunt->judge))
    return false;
  if (call_option(call, "from") && call_option(call, "agent"))
    return fail_usage(call, "agent= is for self-play, and from= takes the place of that");
  return (agent_gives_chances(&hunt->judge) && !hunt->judge.allies) ||
         fail(call->error, ERROR_USAGE,
              "the judge must be search, classic or perfect, without ally=");
}

static bool find(const Call *call, PuzzleHunt hunt, Puzzles *puzzles) {
  const Control *control = &call->session->control;
  const char *from = call_option(call, "from");
  if (!from) return puzzles_find(&hunt, control, puzzles, call->error);
  CLOSED_BY(collection_close) Collection collection;
  hunt.collection = &collection;
  return call_open_collection(call, from, &collection) &&
         puzzles_find(&hunt, control, puzzles, call->error) &&
         collection_check_any(&collection, call->error);
}

static void write_positions(FILE *out, const Puzzles *puzzles) {
  for (size_t i = 0; i < puzzles->size; i++) {
    const Puzzle *puzzle = &puzzles->items[i];
    char id[40], fields[2 * sizeof(LongText)];
    snprintf(id, sizeof id, "puzzle %zu", i + 1);
    snprintf(fields, sizeof fields, " ;bm %s ;pv %s",
             move_text(&puzzle->position, puzzle->line.moves[0]).text,
             line_text(puzzle->position, &puzzle->line).text);
    epd_write(out, &(Epd){puzzle->position, id, fields});
  }
}

static void report(json_t *result, const Puzzles *puzzles) {
  result_count(result, "count", puzzles->size);
  json_t *rows = result_list(result, "puzzles");
  for (size_t i = 0; i < puzzles->size; i++) {
    const Puzzle *puzzle = &puzzles->items[i];
    const Position *position = &puzzle->position;
    json_t *row =
        json_pack("{s:s,s:f,s:o,s:o}", "move", move_text(position, puzzle->line.moves[0]).text,
                  "lead", puzzle->lead, "line", json_line(*position, &puzzle->line, move_text),
                  "game", json_count(puzzle->game));
    result_position(row, position);
    result_append(rows, row);
  }
}

static bool run_puzzles(Call *call) {
  const Session *session = call->session;
  const char *name = call->words[0];
  bool from_file = call_option(call, "from"), is_sheet = file_kind(name) == FILE_PAGE;
  Position start = session->position;
  if (!position_has_moves(&start)) position_start(&start, &session->position.rules);
  PuzzleHunt hunt = {.margin = DEFAULT_MARGIN,
                     .count = from_file ? INT32_MAX : DEFAULT_COUNT,
                     .most_games = from_file ? INT32_MAX : DEFAULT_GAMES,
                     .start = &start,
                     .seed = session->seed};
  if (!is_sheet && file_kind(name) != FILE_POSITIONS)
    return fail(call->error, ERROR_USAGE,
                "%s: the name must end in .epd for the positions or .html for a sheet", name);
  if (is_sheet && session->part)
    return fail(call->error, ERROR_USAGE,
                "%s: 'each' cannot add to a sheet; use 'puzzles FILE from=GAMES'", name);
  Saver saver;
  if (!read_hunt(call, &hunt) || !call_saver(call, name, file_kind(name), &saver)) return false;
  saver.replace |= is_sheet;
  if (!saver_open(&saver, call->error)) return false;
  SCOPED Puzzles puzzles = {0};
  bool finished = find(call, hunt, &puzzles);
  /* The puzzles that were confirmed before Ctrl-C or an unreadable game are kept. */
  bool keeps = puzzles.size && alarm_check(&session->alarm, call->error);
  if (!is_sheet)
    write_positions(saver.out, &puzzles);
  else if (keeps && !TRANSLATED_IF(true, page_write_sheet(saver.out, &puzzles, call->error)))
    keeps = finished = false;
  if (!saver_close(&saver, keeps, call->error) && keeps) return false;
  result_text(call->result, "file", name);
  if (!from_file) result_count(call->result, "seed", hunt.seed);
  report(call->result, &puzzles);
  result_seconds(call->result, call->started);
  call->partial = keeps && !finished;
  return finished;
}

/* The answers are left out, as whoever asked may want to solve them. */
static void render_puzzles(const View *view, const Call *call) {
  view_fields(view, call->result,
              !field_count(call->result, "count")
                  ? N_("No puzzle was found, so {file} is not written. Try more games, or a "
                       "smaller margin=.\n")
              : json_object_get(call->result, "seed")
                  ? N_("Puzzles written to {file}: {count} (seed {seed})\n")
                  : N_("Puzzles written to {file}: {count}\n"));
}

const Command PUZZLE_COMMANDS[] = {
    {"puzzles",
     "FILE [from=FILE] [count=N] [margin=X] [games=N] [seed=N] [agent=AGENT] [judge=AGENT] "
     "[encoding=NAME] [replace=on|off]",
     1, 1, run_puzzles, render_puzzles, .brief = "file count", .heading = N_("Practice"),
     .summary = N_("find positions in which one move beats every other"),
     .details =
         N_("The move must lead by margin= (0.08) in the chance to win, under ever deeper "
            "searches, and be no recapture. "
            "The positions come from the games in from=, or else from self-play, which gives "
            "10 by default. "
            "A .epd file has the answers, for 'quiz'; a .html file is a sheet to solve on "
            "screen or to print. Ctrl-C keeps those that are found."),
     .examples = "rules duel\npuzzles found.epd count=2 judge=search,depth=1\npuzzles sheet.html "
                 "from=found.epd judge=search,depth=1"},
    {0},
};
