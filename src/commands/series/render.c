/* The result of a series, as text. */
#include "commands/series/result.h"
#include "output/values.h"

static void render_share(const View *view, int width, const char *label, const json_t *row) {
  fprintf(view->out, "%-*s %5.1f%%  %5.1f%% to %5.1f%%", width, label,
          100 * field_number(row, "share"), 100 * field_number(row, "low"),
          100 * field_number(row, "high"));
  view_line(view, *field_text(row, "agent") ? "  " : "", field_text(row, "agent"));
}

static void render_moves(const View *view, const json_t *result) {
  size_t index;
  json_t *row;
  fprintf(view->out, "%s game%s of each move, for %s (seed %s)\n%-18s %6s    95%% interval\n",
          count_text(field_count(result, "games")).text,
          field_count(result, "games") == 1 ? "" : "s",
          letter_colour_name(field_text(result, "side")),
          count_text(field_count(result, "seed")).text, "move", "share");
  json_array_foreach (json_object_get(result, "moves"), index, row)
    render_share(view, 18, field_text(row, "move"), row);
}

static void render_forfeits(const View *view, const json_t *rows) {
  size_t index;
  json_t *row;
  json_array_foreach (rows, index, row) {
    char label[64];
    snprintf(label, sizeof label, "%.0f forfeited by ", field_number(row, "forfeits"));
    if (field_count(row, "forfeits")) view_line(view, label, field_text(row, "agent"));
  }
}

static void render_shares(const View *view, const json_t *result) {
  const char *letter;
  size_t index;
  json_t *row;
  fprintf(view->out, "%14s  %s\n", "share", "  95% interval");
  json_array_foreach (json_object_get(result, "agents"), index, row) {
    ShortText label;
    snprintf(label.text, sizeof label.text, "agent %d", (int)index + 1);
    render_share(view, 7, label.text, row);
  }
  json_object_foreach (json_object_get(result, "seats"), letter, row)
    render_share(view, 7, letter_colour_name(letter), row);
  render_forfeits(view, json_object_get(result, "agents"));
}

static void render_crosstable(const View *view, const json_t *table) {
  size_t rank, other;
  json_t *cells, *cell;
  fputs("\nshare against", view->out);
  for (other = 0; other < json_array_size(table); other++) fprintf(view->out, "%7zu", other + 1);
  json_array_foreach (table, rank, cells) {
    fprintf(view->out, "\n%13zu", rank + 1);
    json_array_foreach (cells, other, cell)
      if (json_is_null(cell))
        fprintf(view->out, "%7s", "-");
      else
        fprintf(view->out, "%6.1f%%", 100 * json_number_value(cell));
  }
  fputs("\n\n", view->out);
}

static void render_ranking(const View *view, const json_t *result) {
  size_t index;
  json_t *row;
  fputs("rank   share    Elo    95% interval  agent\n", view->out);
  json_array_foreach (json_object_get(result, "ranking"), index, row) {
    fprintf(view->out, "%4zu  %5.1f%%", index + 1, 100 * field_number(row, "share"));
    if (json_is_number(json_object_get(row, "elo")))
      fprintf(view->out, "  %+5.0f  %+5.0f to %+5.0f", field_number(row, "elo"),
              field_number(row, "elo_low"), field_number(row, "elo_high"));
    else
      fprintf(view->out, "%7s%16s", "-", "-");
    view_line(view, "  ", field_text(row, "agent"));
  }
  render_crosstable(view, json_object_get(result, "table"));
  render_forfeits(view, json_object_get(result, "ranking"));
}

static void render_lengths(const View *view, const json_t *result) {
  const json_t *turns = json_object_get(result, "turns");
  const char *ending, *separator = "endings: ";
  json_t *games;
  json_object_foreach (json_object_get(result, "endings"), ending, games) {
    if (!count_of_json(games)) continue;
    fprintf(view->out, "%s%s %s", separator, ending, count_text(count_of_json(games)).text);
    separator = ", ";
  }
  fprintf(view->out, "\nturns: mean %.1f, deviation %.1f, from %.0f to %.0f\n",
          field_number(turns, "mean"), field_number(turns, "deviation"),
          field_number(turns, "shortest"), field_number(turns, "longest"));
}

static void render_rating(const View *view, const json_t *result) {
  const json_t *sprt = json_object_get(result, "sprt");
  if (json_is_number(json_object_get(result, "elo")) && !json_object_get(result, "ranking"))
    fprintf(
        view->out,
        "Elo of the first agent: %+.0f, from %+.0f to %+.0f; likelihood of superiority %.1f%%\n",
        field_number(result, "elo"), field_number(result, "elo_low"),
        field_number(result, "elo_high"), 100 * field_number(result, "los"));
  if (!sprt) return;
  const char *verdict = field_text(result, "verdict");
  bool better = text_same(verdict, "H1");
  if (*verdict)
    fprintf(view->out, "SPRT: %s, Elo %+g rather than %+g", verdict,
            field_number(sprt, better ? "elo1" : "elo0"),
            field_number(sprt, better ? "elo0" : "elo1"));
  else
    fputs("SPRT: undecided", view->out);
  fprintf(view->out, " (LLR %.2f; it stops at %.2f or %.2f)\n", field_number(sprt, "llr"),
          -SPRT_BOUND, SPRT_BOUND);
}

void render_series(const View *view, const Call *call) {
  const json_t *result = call->result;
  if (json_object_get(result, "moves")) {
    render_moves(view, result);
    return;
  }
  fprintf(view->out, "%s game%s (seed %s)\n", count_text(field_count(result, "games")).text,
          field_count(result, "games") == 1 ? "" : "s",
          count_text(field_count(result, "seed")).text);
  (json_object_get(result, "ranking") ? render_ranking : render_shares)(view, result);
  render_lengths(view, result);
  render_rating(view, result);
}
