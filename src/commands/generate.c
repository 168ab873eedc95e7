/* Writing a suite that exercises every kind of move and ending. */
#include "commands/files.h"
#include "stolb/perft.h"
#include "stolb/sample.h"

enum { DEFAULT_POSITIONS = 100, DEFAULT_DEPTH = 3, TRIES_FOR_A_CASE = 20000 };

typedef struct Coverage {
  CaseSet wanted; /* possible, and not yet given up on */
  uint64_t positions[CASES];
} Coverage;

/* A finished game has no moves to test, so a few are enough, and they come last. */
static uint64_t plenty_of(const Coverage *coverage, int kind) {
  uint64_t positions = coverage->positions[kind];
  return kind == CASE_FINISHED ? 8 * positions + 1 : 2 * positions;
}

static int rarest_case(const Coverage *coverage) {
  int rarest = bits_first(coverage->wanted);
  FOR_EACH_BIT (kind, coverage->wanted)
    if (plenty_of(coverage, kind) <= plenty_of(coverage, rarest)) rarest = kind;
  return rarest;
}

/* Samples until the case that has occurred least occurs again. Returns its name, or NULL. */
static const char *pick(const Position *model, Rng *rng, Coverage *coverage, Position *position) {
  while (coverage->wanted) {
    int kind = rarest_case(coverage);
    for (int tries = 0; tries < TRIES_FOR_A_CASE; tries++) {
      position_sample(model, rng, position);
      CaseSet cases = position_cases(position);
      if (!bits_have(cases, kind)) continue;
      FOR_EACH_BIT (covered, cases) coverage->positions[covered]++;
      return case_name(kind);
    }
    coverage->wanted &= ~(1U << kind);
  }
  return NULL;
}

static bool write_suite(Call *call, FILE *out, uint64_t wanted, int depth) {
  const Session *session = call->session;
  Rng rng = rng_stream(session->seed, 0);
  CaseSet possible = cases_possible(&session->position);
  Coverage coverage = {.wanted = possible};
  uint64_t written = 0;
  for (; written < wanted; written++) {
    Epd epd = {0};
    const char *purpose = pick(&session->position, &rng, &coverage, &epd.position);
    if (!purpose)
      return fail(call->error, ERROR_ILLEGAL, "no position with a move fits this board");
    char id[96];
    snprintf(id, sizeof id, "seed %s number %s %s", count_text(session->seed).text,
             count_text(written + 1).text, purpose);
    epd.id = id;
    Control control = control_span(&session->control, (double)written / (double)wanted,
                                   (double)written / (double)wanted);
    for (int i = 1; i <= depth; i++) {
      epd.counted[i] = true;
      if (!control_proceed(&control, 0, call->error) ||
          !perft((CountJob){&epd.position, i, WHOLE_JOB, NULL}, &control, &epd.counts[i],
                 call->error))
        return false;
    }
    epd_write(out, &epd);
  }
  result_count(call->result, "positions", written);
  json_t *counts = result_object(call->result, "coverage"),
         *missing = result_list(call->result, "uncovered");
  FOR_EACH_BIT (kind, possible) {
    result_count(counts, case_name(kind), coverage.positions[kind]);
    if (!coverage.positions[kind]) result_append(missing, json_string(case_name(kind)));
  }
  return true;
}

static bool run_generate(Call *call) {
  uint64_t positions = DEFAULT_POSITIONS;
  int depth = DEFAULT_DEPTH;
  Saver saver;
  result_text(call->result, "file", call->words[0]);
  result_count(call->result, "seed", call->session->seed);
  return call_number(call, (Range){"positions", 1, INT32_MAX, false}, &positions) &&
         call_depth(call, call_option(call, "depth"), 1, &depth) &&
         call_open_saver(call, call->words[0], ".epd", &saver) &&
         session_close_saver(call->session, &saver, write_suite(call, saver.out, positions, depth),
                             call->error);
}

static void render_generate(const View *view, const Call *call) {
  text_write_escaped(view->out, field_text(call->result, "file"), "");
  fprintf(view->out, ": %s positions (seed %s); how many have each case:\n",
          count_text(field_count(call->result, "positions")).text,
          count_text(field_count(call->result, "seed")).text);
  const char *name;
  json_t *count;
  json_object_foreach (json_object_get(call->result, "coverage"), name, count)
    fprintf(view->out, "  %-15s %6s%s\n", name, count_text(count_of_json(count)).text,
            count_of_json(count) ? "" : "  (too few positions, or none found on this board)");
}

const Command GENERATE_COMMANDS[] = {
    {"generate", "FILE [positions=N] [depth=MAX] [replace=on|off]", 1, 1, run_generate,
     render_generate, .summary = "write a seeded suite for these rules, and report its coverage",
     .details = "The positions, 100 by default, have this board and these players. They are chosen "
                "so that every kind of move and ending occurs, and counted to depth 3 by default.",
     .examples = "generate suite.epd positions=20 depth=2"},
    {0},
};
