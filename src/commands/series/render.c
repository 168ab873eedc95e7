/* The result of a series, as text. */
#include <string.h>

#include "commands/series/series.h"
#include "output/rows.h"

static void render_share(const View *view, const json_t *row) {
  view_fields(view, row, " {share:5.1%}  {low:5.1%} to {high:5.1%}");
  view_fields(view, row, *field_text(row, "agent") ? "  {agent}\n" : "\n");
}

static void render_moves(const View *view, const json_t *result) {
  view_fields(view, result,
              plural("{games} game of each move, for {side:c} (seed {seed})\n",
                     "{games} games of each move, for {side:c} (seed {seed})\n",
                     field_count(result, "games")));
  view_printf(view, "move                share    95%% interval\n");
  FOR_EACH_ITEM (index, row, json_object_get(result, "moves")) {
    view_fields(view, row, "{move:-18s}");
    render_share(view, row);
  }
}

/* Times are shown only where the clock decides the games, so that a seed fixes all other text. */
static void render_conduct(const View *view, const json_t *result, const json_t *row) {
  if (field_count(row, "forfeits")) view_fields(view, row, "{forfeits} forfeited by {agent}\n");
  if (field_count(row, "time_losses"))
    view_fields(view, row, "{time_losses} lost on time by {agent}\n");
  bool timed = *field_text(result, "tc") || strstr(field_text(row, "agent"), ",time=");
  if (timed && field_number(row, "seconds") > 0)
    view_fields(view, row, "{seconds:.4f} seconds a move and {late} late by {agent}\n");
}

static void render_shares(const View *view, const json_t *result) {
  view_printf(view, "         share    95%% interval\n");
  FOR_EACH_ITEM (index, row, json_object_get(result, "agents")) {
    view_printf(view, "agent %zu", index + 1);
    render_share(view, row);
  }
  FOR_EACH_FIELD (letter, row, json_object_get(result, "seats")) {
    fprintf(view->out, "%*s", PADDED(-7, letter_colour_name(letter)));
    render_share(view, row);
  }
  FOR_EACH_ITEM (index, row, json_object_get(result, "agents")) render_conduct(view, result, row);
  FOR_EACH_FIELD (letter, row, json_object_get(result, "seats")) render_conduct(view, result, row);
}

static void render_crosstable(const View *view, const json_t *table) {
  view_printf(view, "\nshare against");
  for (size_t other = 0; other < json_array_size(table); other++)
    fprintf(view->out, "%7zu", other + 1);
  FOR_EACH_ITEM (rank, cells, table) {
    fprintf(view->out, "\n%13zu", rank + 1);
    FOR_EACH_ITEM (other, cell, cells)
      if (json_is_null(cell))
        fprintf(view->out, "%7s", "-");
      else
        fprintf(view->out, "%6.1f%%", 100 * json_number_value(cell));
  }
  fputs("\n\n", view->out);
}

static void render_ranking(const View *view, const json_t *result) {
  view_printf(view, "rank   share    Elo    95%% interval  agent\n");
  FOR_EACH_ITEM (index, row, json_object_get(result, "ranking")) {
    fprintf(view->out, "%4zu", index + 1);
    view_fields(
        view, row,
        json_is_number(json_object_get(row, "elo"))
            ? N_("  {share:5.1%}  {elo:+5.0f}  {elo_low:+5.0f} to {elo_high:+5.0f}  {agent}\n")
            : "  {share:5.1%}      -               -  {agent}\n");
  }
  render_crosstable(view, json_object_get(result, "table"));
  FOR_EACH_ITEM (index, row, json_object_get(result, "ranking")) render_conduct(view, result, row);
}

static void render_lengths(const View *view, const json_t *result) {
  const char *separator = _("endings: ");
  FOR_EACH_FIELD (ending, games, json_object_get(result, "endings")) {
    if (!count_of_json(games)) continue;
    fprintf(view->out, "%s%s %s", separator, shown_name(ending),
            count_text(count_of_json(games)).text);
    separator = ", ";
  }
  if (field_count(result, "shared")) view_fields(view, result, "; {shared} shared");
  view_fields(
      view, json_object_get(result, "turns"),
      "\nturns: mean {mean:.1f}, deviation {deviation:.1f}, from {shortest} to {longest}\n");
}

static void render_rating(const View *view, const json_t *result) {
  const json_t *sprt = json_object_get(result, "sprt");
  if (json_is_number(json_object_get(result, "elo")) && !json_object_get(result, "ranking"))
    view_fields(view, result,
                "Elo of the first agent: {elo:+.0f}, from {elo_low:+.0f} to {elo_high:+.0f}; "
                "likelihood of superiority {los:.1%}\n");
  if (!sprt) return;
  const char *verdict = field_text(result, "verdict");
  view_fields(view, sprt,
              !*verdict                  ? N_("SPRT: undecided")
              : text_same(verdict, "H1") ? N_("SPRT: H1, Elo {elo1:+g} rather than {elo0:+g}")
                                         : N_("SPRT: H0, Elo {elo0:+g} rather than {elo1:+g}"));
  view_printf(view, " (LLR %.2f; it stops at %.2f or %.2f)\n", field_number(sprt, "llr"),
              -SPRT_BOUND, SPRT_BOUND);
  if (*field_text(result, "required") && !text_same(field_text(result, "required"), verdict))
    view_fields(view, result, "failed: {required} was required\n");
}

void render_series(const View *view, const Call *call) {
  const json_t *result = call->result;
  if (json_object_get(result, "moves")) {
    render_moves(view, result);
    return;
  }
  view_fields(view, result,
              plural("{games} game (seed {seed})\n", "{games} games (seed {seed})\n",
                     field_count(result, "games")));
  (json_object_get(result, "ranking") ? render_ranking : render_shares)(view, result);
  render_lengths(view, result);
  render_rating(view, result);
}
