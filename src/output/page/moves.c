/* The list of moves, with its comments and variations. */
#include <math.h>
#include <string.h>

#include "output/page/page.h"
#include "play/review_notes.h"
#include "stolb/record/chances.h"
#include "stolb/record/record.h"
#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"

typedef struct Lister {
  FILE *out;
  Game *game; /* a copy, which gains the refutations as lines that no move links to */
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

bool towers_number(Towers *towers, const Pile *pile, long *number, Error *error) {
  size_t place = 0;
  while (place < towers->size && !same_pile(&towers->items[place], pile)) place++;
  *number = pile->height ? (long)place : -1;
  return !pile->height || place < towers->size || array_add(towers, *pile, error);
}

/* SQUARE:TOWER for each square that differs. At the start, `before` is NULL. */
static bool write_changes(const Lister *lister, const Position *before, const Position *after) {
  fputs(" data-changes=\"", lister->out);
  FOR_EACH_SQUARE(square, position_shape(after).open) {
    Pile old = before ? position_pile(before, square) : (Pile){0},
         now = position_pile(after, square);
    long number;
    if (same_pile(&old, &now)) continue;
    if (!towers_number(lister->towers, &now, &number, lister->error)) return false;
    fprintf(lister->out, "%s:%ld ", square_text(square).text, number);
  }
  fputc('"', lister->out);
  return true;
}

/* How many pieces move, and then their route. */
static void write_arrow(FILE *out, const char *name, const Position *position, Move move) {
  StepFacts facts = move_facts(position, move);
  if (!facts.piece) return;
  fprintf(out, " data-%s=\"%d %s", name, facts.count, square_text(facts.from).text);
  for (int i = 0; i < facts.stop_total; i++) fprintf(out, " %s", square_text(facts.stops[i]).text);
  fprintf(out, " %s\"", square_text(facts.to).text);
}

/* The chances after the better move, which are those after the mistake with the loss given back.
   The record does not say at whose cost, so where that could be several teams, theirs are left
   open. */
static void write_promise(const Lister *lister, const Position *before, NodeId id, double loss) {
  double chances[COLOURS];
  if (!game_chances(lister->game, id, chances)) return;
  ColourSet team = position_team(before, before->turn.side), others = before->players & ~team;
  /* A missed mate counts for more than it loses. */
  double left = 0;
  FOR_EACH_BIT (colour, others) left += chances[colour];
  loss = fmin(loss, left);
  fputs(" data-promise=\"", lister->out);
  FOR_EACH_BIT (colour, game_start(lister->game)->players) {
    double chance = chances[colour] + loss * (share_of(team, colour) - share_of(others, colour));
    if (!bits_have(others, colour) || position_team(before, colour) == others)
      fprintf(lister->out, "%.0f ", 100 * fmax(chance, 0));
    else
      fputs("? ", lister->out);
  }
  fputc('"', lister->out);
}

/* `line` is as much of the better line as the review vouches for. */
static void write_mistake(const Lister *lister, const Position *before, NodeId id,
                          const ExpectedLine *line) {
  Mistake mistake = recorded_mistake(lister->game, id);
  const char *mark = mark_for(mistake.loss);
  if (mark)
    fprintf(lister->out, " data-mistake=\"%s\" data-loss=\"%.0f\"", mark, 1000 * mistake.loss);
  if (!mistake.has_better) return;
  write_arrow(lister->out, "suggested", before, mistake.better);
  write_promise(lister, before, id, mistake.loss);
  fputs(" data-better=\"", lister->out);
  NodeId at = game_node(lister->game, id)->parent;
  for (int i = 0; i == 0 || i < line->size; i++) {
    at = game_node(lister->game, at)->child;
    while (at &&
           !move_equal(game_node(lister->game, at)->move, i ? line->moves[i] : mistake.better))
      at = game_node(lister->game, at)->sibling;
    if (!at) break;
    fprintf(lister->out, "n%u ", at);
  }
  fputc('"', lister->out);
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
  FOR_EACH_BIT (colour, game_start(lister->game)->players)
    fprintf(out, "%.0f ", 100 * chances[colour]);
  fputc('"', out);
}

static bool write_notes(Lister *lister, NodeId id, NoteKind kind) {
  SCOPED NoteList notes = {0};
  if (!game_notes(lister->game, id, kind, &notes, lister->error)) return false;
  const char *before = NULL;
  for (size_t i = 0; i < notes.size; i++) {
    const char *text = notes.items[i]->text;
    LongText remark;
    if (translate_remark(lister->game, id, notes.items[i], &remark)) text = remark.text;
    if (kind != NOTE_MARK)
      fprintf(lister->out, "<span class=\"comment\" data-of=\"n%u\">", id);
    else if (!mark_touches(before, text = mark_sign(text)))
      fputc(' ', lister->out);
    markup_text(lister->out, before = text);
    fputs(kind != NOTE_MARK ? "</span>\n" : "", lister->out);
  }
  return true;
}

static void write_skips(FILE *out, const Position *before, const Position *after, NodeId id) {
  if (before->turn.side == after->turn.side || !position_has_moves(after)) return;
  ColourSet idle = after->players & ~position_owners(after, NULL);
  for (Colour colour = before->turn.side; (colour = (colour + 1) % COLOURS) != after->turn.side;) {
    if (!bits_have(idle, colour)) continue;
    fprintf(out, "<span class=\"skipped %s\" data-of=\"n%u\">", colour_key(colour), id);
    fprintf(out, _("%s has no tower, and is skipped"), colour_object(colour));
    fputs("</span>\n", out);
  }
}

static bool write_move(Lister *lister, const Position *before, const Position *after, NodeId id,
                       const ExpectedLine *better, bool starts_line) {
  FILE *out = lister->out;
  const Node *node = game_node(lister->game, id);
  fprintf(out, "<button id=\"n%u\" class=\"move %s\" data-parent=\"n%u\" data-number=\"%u\"", id,
          colour_key(before->turn.side), node->parent, position_move_number(before));
  write_arrow(out, "played", before, node->move);
  write_mistake(lister, before, id, better);
  write_status(lister, id, *after);
  if (!write_changes(lister, before, after)) return false;
  fputc('>', out);
  bool starts_turn = variant_of(before)->numbers_pairs
                         ? before->turn.side == WHITE
                         : move_starts_turn(node->move, &before->rules);
  if (starts_turn || starts_line)
    fprintf(out, "<small>%u%s</small> ", position_move_number(before), starts_turn ? "." : "...");
  markup_text(out, move_record_text(before, node->move).text);
  if (!write_notes(lister, id, NOTE_MARK)) return false;
  fputs("</button>\n", out);
  return true;
}

static bool write_line(Lister *lister, Position position, NodeId first, int depth);

static bool write_refutation(Lister *lister, const Position *position, NodeId mistake,
                             const ExpectedLine *line) {
  if (!line->size) return true;
  NodeId first;
  if (!game_new_node(lister->game, mistake, line->moves[0], &first, lister->error)) return false;
  NodeId id = first;
  for (int i = 1; i < line->size; i++)
    if (!game_play(lister->game, id, line->moves[i], &id, lister->error)) return false;
  fputs("<div class=\"variation refutation\">\n", lister->out);
  if (!write_line(lister, *position, first, 0)) return false;
  fputs("</div>\n", lister->out);
  return true;
}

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
    Node node = *game_node(lister->game, id);
    bool is_main = game_node(lister->game, node.parent)->child == id;
    Position before = position;
    position_play(&position, node.move);
    /* The lines are shown as moves, in place of the comment that spells them. */
    ExpectedLine better = {0}, refutation = {0};
    const Note *lines = node.notes ? recorded_lines(lister->game, id, &better, &refutation) : NULL;
    if ((lines && !game_drop_note(lister->game, id, lines, lister->error)) ||
        !write_notes(lister, id, NOTE_INTRO) ||
        !write_move(lister, &before, &position, id, &better, starts_line) ||
        !write_notes(lister, id, NOTE_COMMENT))
      return false;
    write_skips(lister->out, &before, &position, id);
    if (!write_refutation(lister, &position, id, &refutation) ||
        (is_main && !write_variations(lister, &before, id, depth)))
      return false;
    starts_line = (is_main && node.sibling) || refutation.size;
  }
  return true;
}

bool page_write_moves(FILE *out, const Game *game, Towers *towers, Error *error) {
  CLOSED_BY(game_release_at) Game *copy = game_copy(game, error);
  if (!copy) return false;
  Lister lister = {out, copy, towers, error};
  const Position *start = game_start(game);
  fputs("<button id=\"n0\" class=\"move\"", out);
  write_status(&lister, ROOT, *start);
  if (!write_changes(&lister, NULL, start)) return false;
  fputc('>', out);
  page_write_words(out, "{start}");
  fputs("</button>\n", out);
  return write_notes(&lister, ROOT, NOTE_COMMENT) &&
         write_line(&lister, *start, game_node(game, ROOT)->child, 0);
}
