/* The list of moves, with its comments and variations. */
#include <string.h>

#include "output/page/page.h"
#include "stolb/play/review.h"
#include "stolb/record/chances.h"
#include "stolb/record/record.h"
#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"

typedef struct Lister {
  FILE *out;
  const Game *game;
  Towers *towers;
  Error *error;
} Lister;

static bool same_pile(const Pile *a, const Pile *b) {
  if (a->height != b->height) return false;
  for (int i = 0; i < a->height; i++)
    if (a->pieces[i].colour != b->pieces[i].colour ||
        strncmp(a->pieces[i].text, b->pieces[i].text, sizeof a->pieces[i].text) != 0)
      return false;
  return true;
}

bool towers_number(Towers *towers, const Position *position, Square square, long *number,
                   Error *error) {
  Pile pile = position_pile(position, square);
  size_t place = 0;
  while (place < towers->size && !same_pile(&towers->items[place], &pile)) place++;
  *number = pile.height ? (long)place : -1;
  return !pile.height || place < towers->size || array_add(towers, pile, error);
}

/* SQUARE:TOWER for each square that differs. At the start, `before` is NULL. */
static bool write_changes(const Lister *lister, const Position *before, const Position *after) {
  fputs(" data-changes=\"", lister->out);
  FOR_EACH_SQUARE(square, position_shape(after).open) {
    Pile old = before ? position_pile(before, square) : (Pile){0},
         now = position_pile(after, square);
    long number;
    if (same_pile(&old, &now)) continue;
    if (!towers_number(lister->towers, after, square, &number, lister->error)) return false;
    fprintf(lister->out, "%s:%ld ", square_text(square).text, number);
  }
  fputc('"', lister->out);
  return true;
}

static void write_arrow(FILE *out, const char *name, const Position *position, Move move) {
  StepFacts facts = move_facts(position, move);
  if (facts.piece)
    fprintf(out, " data-%s=\"%s %s\"", name, square_text(facts.from).text,
            square_text(facts.to).text);
}

static void write_status(const Lister *lister, NodeId id, Position position) {
  FILE *out = lister->out;
  Verdict verdict = game_verdict(lister->game, id, &position);
  if (position_awaits_roll(&position)) position.turn.roll = game_roll_at(lister->game, id, ROOT);
  fputs(" data-status=\"", out);
  markup_text(out, verdict_summary(verdict, &position).text);
  fputc('"', out);
  double chances[COLOURS];
  if (!game_chances(lister->game, id, chances)) return;
  fputs(" data-chances=\"", out);
  FOR_EACH_BIT (colour, position.players) fprintf(out, "%.0f ", 100 * chances[colour]);
  fputc('"', out);
}

static bool write_notes(Lister *lister, NodeId id, NoteKind kind) {
  SCOPED NoteList notes = {0};
  if (!game_notes(lister->game, id, kind, &notes, lister->error)) return false;
  const char *before = NULL;
  for (size_t i = 0; i < notes.size; i++) {
    const char *text = notes.items[i]->text;
    if (kind == NOTE_MARK) text = mark_sign(text);
    fputs(kind != NOTE_MARK            ? "<span class=\"comment\">"
          : mark_touches(before, text) ? ""
                                       : " ",
          lister->out);
    markup_text(lister->out, before = text);
    fputs(kind != NOTE_MARK ? "</span>\n" : "", lister->out);
  }
  return true;
}

static bool write_move(Lister *lister, const Position *before, const Position *after, NodeId id,
                       bool starts_line) {
  FILE *out = lister->out;
  const Node *node = game_node(lister->game, id);
  Mistake mistake = recorded_mistake(lister->game, id);
  const char *mark = mark_for(mistake.loss);
  fprintf(out, "<button id=\"n%u\" class=\"move %s\" data-parent=\"n%u\"", id,
          colour_name(before->turn.side), node->parent);
  if (mark) fprintf(out, " data-mistake=\"%s\"", mark);
  write_arrow(out, "played", before, node->move);
  if (mistake.has_better) write_arrow(out, "suggested", before, mistake.better);
  write_status(lister, id, *after);
  if (!write_changes(lister, before, after)) return false;
  fputc('>', out);
  bool starts_turn = variant_of(before)->numbers_pairs
                         ? before->turn.side == WHITE
                         : move_starts_turn(node->move, &before->rules);
  if (starts_turn || starts_line)
    fprintf(out, "<small>%u%s</small> ", position_move_number(before), starts_turn ? "." : "...");
  fputs(move_record_text(before, node->move).text, out);
  if (!write_notes(lister, id, NOTE_MARK)) return false;
  fputs("</button>\n", out);
  return true;
}

static bool write_line(Lister *lister, Position position, NodeId first, int depth);

static bool write_variations(Lister *lister, const Position *position, NodeId main, int depth) {
  for (NodeId id = game_node(lister->game, main)->sibling; id;
       id = game_node(lister->game, id)->sibling) {
    if (depth == MAX_VARIATION_DEPTH)
      return fail(lister->error, ERROR_LIMIT,
                  "variations are nested more than %d deep; promote some", MAX_VARIATION_DEPTH);
    fputs("<div class=\"variation\">\n", lister->out);
    if (!write_line(lister, *position, id, depth + 1)) return false;
    fputs("</div>\n", lister->out);
  }
  return true;
}

static bool write_line(Lister *lister, Position position, NodeId first, int depth) {
  bool starts_line = true;
  for (NodeId id = first; id; id = game_node(lister->game, id)->child) {
    const Node *node = game_node(lister->game, id);
    bool is_main = game_node(lister->game, node->parent)->child == id;
    Position before = position;
    position_play(&position, node->move);
    if (!write_notes(lister, id, NOTE_INTRO) ||
        !write_move(lister, &before, &position, id, starts_line) ||
        !write_notes(lister, id, NOTE_COMMENT) ||
        (is_main && !write_variations(lister, &before, id, depth)))
      return false;
    starts_line = is_main && node->sibling;
  }
  return true;
}

bool page_write_moves(FILE *out, const Game *game, Towers *towers, Error *error) {
  Lister lister = {out, game, towers, error};
  const Position *start = game_start(game);
  fputs("<button id=\"n0\" class=\"move\"", out);
  write_status(&lister, ROOT, *start);
  if (!write_changes(&lister, NULL, start)) return false;
  fputs(">start</button>\n", out);
  return write_notes(&lister, ROOT, NOTE_COMMENT) &&
         write_line(&lister, *start, game_node(game, ROOT)->child, 0);
}
