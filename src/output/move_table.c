#include "output/move_table.h"

#include <string.h>

#include "stolb/variants/notation.h"

static bool same_face(const ListedMove *a, const ListedMove *b) {
  return a->move.roll == b->move.roll && a->move.step.faces == b->move.step.faces;
}

/* Only such moves are grouped. */
static bool is_plain(const ListedMove *move) {
  const StepFacts *facts = &move->facts;
  return !facts->name && !facts->stop_total && !facts->choice && facts->from != facts->to;
}

static bool same_tower(const ListedMove *a, const ListedMove *b) {
  return same_face(a, b) && is_plain(a) && is_plain(b) && a->facts.from == b->facts.from;
}

/* Where the moves end that carry the same part of the same tower as the first. */
static const ListedMove *part_end(const ListedMove *first, const ListedMove *end,
                                  SquareSet *targets) {
  const ListedMove *next = first;
  for (*targets = (SquareSet){0};
       next < end && same_tower(first, next) && next->facts.count == first->facts.count; next++)
    set_add(targets, next->facts.to);
  return next;
}

/* Where the tower's moves end, if every part of it has the same targets; and otherwise NULL. */
static const ListedMove *alike_parts_end(const ListedMove *first, const ListedMove *end) {
  SquareSet targets, others;
  const ListedMove *next = part_end(first, end, &targets);
  for (int parts = 1; parts < first->facts.height; parts++) {
    if (next == end || !same_tower(first, next)) return NULL;
    next = part_end(next, end, &others);
    if (!set_equal(others, targets)) return NULL;
  }
  return next;
}

/* One part's moves with one face, as "Qd4(2)-a1 a4 a7". If every part of a tower has the same
   targets, they are listed once: "Qd4(1..3)-a1 a4", where 3 is the whole tower. Returns the next
   move. */
static const ListedMove *write_group(const ListedMove *first, const ListedMove *end,
                                     const Position *position, LongText *group) {
  const StepFacts *facts = &first->facts;
  char *out =
      stpcpy(group->text, (is_plain(first) ? move_origin_spelling : move_spelling)(
                              first->move, facts, &position->rules.dice, position->turn.roll)
                              .text);
  if (!is_plain(first)) return first + 1;
  SquareSet targets;
  const ListedMove *part = part_end(first, end, &targets), *tower = alike_parts_end(first, end);
  if (facts->count < facts->height)
    out += snprintf(out, sizeof(ShortText), tower ? "(1..%d)" : "(%d)",
                    tower ? facts->height : facts->count);
  for (const ListedMove *move = first; move < part; move++)
    out = stpcpy(stpcpy(out, move == first ? "-" : " "), square_text(move->facts.to).text);
  return tower ? tower : part;
}

/* Breaks at a space if the group is wider than a line. Returns the new column. */
static int put_group(const View *view, int column, const char *group, bool has_targets) {
  int label = (int)(has_targets ? strcspn(group, "-") : strlen(group));
  fprintf(view->out, "%s%.*s%s", view->colour ? "\033[1m" : "", label, group,
          view->colour ? COLOUR_RESET : "");
  column += label;
  for (int length = label; *(group += length);) {
    length = 1 + (int)strcspn(group + 1, " ");
    if (column + length > view_width(view)) column = fprintf(view->out, "\n   ") - 1;
    column += fprintf(view->out, "%.*s", length, group);
  }
  return column;
}

void view_moves(const View *view, const ListedMove *moves, size_t size, const Position *position) {
  int column = 0;
  for (const ListedMove *first = moves, *next; first < moves + size; first = next) {
    LongText group;
    next = write_group(first, moves + size, position, &group);
    if (column > 0 &&
        (!same_face(first - 1, first) || column + 3 + (int)strlen(group.text) > view_width(view)))
      column = fprintf(view->out, "\n") - 1;
    if (column > 0) column += fprintf(view->out, "   ");
    column = put_group(view, column, group.text, is_plain(first));
  }
  if (column) fputc('\n', view->out);
  view_printf(view, plural("%zu move\n", "%zu moves\n", size), size);
}
