/* The pages' own words. Their frames and their scripts have none. */
#include <string.h>

#include "output/page/page.h"

static const struct {
  const char *slot, *text;
} WORDS[] = {
    {"{language}", N_("en")},
    {"{start}", N_("start")},
    {"{first}", N_("start (Home)")},
    {"{back}", N_("back (left arrow)")},
    {"{forward}", N_("forward (right arrow)")},
    {"{last}", N_("end (End)")},
    {"{mistake}", N_("next mistake (M)")},
    {"{worst}", N_("worst mistake (W)")},
    {"{seat}", N_("next seat (F)")},
    {"{worst label}", N_("worst")},
    {"{better}", N_("better")},
    {"{refutation}", N_("refutation")},
    {"{leave}", N_("back to the game")},
    {"{this move}", N_("this move")},
    {"{tower}", N_("from the top down")},
    {"{close}", N_("close (Esc)")},
    {"{graph}", N_("each player's chance to win, by move")},
    {"{key}", N_("Key")},
    {"{about marks}",
     N_("a doubtful move, a mistake and a blunder: 4%, 8% and 16% of the win lost")},
    {"{about praise}", N_("a good move, a brilliant one and an interesting one")},
    {"{about standing}",
     N_("even; white a little or clearly better; black a little or clearly better")},
    {"{about arrows}",
     N_("the move played, and the better one; a number says how many pieces move")},
    {"{about towers}", N_("a tower's height; tap the tower to see its pieces.")},
    {"{about ratniks}", N_("A ratnik's small sign is the piece that it can turn into, and a golden "
                           "rim means that it has turned.")},
    {"{about steps}", N_("back and forward; another variation; the start and the end")},
    {"{about jumps}", N_("the next mistake, and the worst")},
    {"{about lines}", N_("the better move, the refutation, and back to the game")},
    {"{about seat}", N_("the board from the next seat")},
    {"{puzzles}", N_("Puzzles")},
    {"{puzzle}", N_("Puzzle")},
    {"{about puzzles}", N_("In each position, one move is much better than all the others.")},
    {"{about tapping}", N_("Tap a tower and then its target, or type the move.")},
    {"{about writing}",
     N_("A move is written as b1-c3, or as b1(2)-c3 if only the top two pieces go.")},
    {"{about lists}", N_("Under the board, each tower is listed from the top down.")},
    {"{your move}", N_("Your move:")},
    {"{check}", N_("Check")},
    {"{right}", N_("Right.")},
    {"{wrong}", N_("That is not it. Try again.")},
    {"{illegal}", N_("There is no such move here.")},
    {"{which}", N_("Which move? The number says how many pieces go.")},
    {"{answer}", N_("Answer")},
    {"{answers}", N_("Answers")}};

/* In the order of TAVRELI_LETTERS. */
static const char *const PIECE_NAMES[] = {"volkhv",  "knyaz",  "ratoborets", "luchnik",
                                          "vsadnik", "ratnik", "helgi"};

const char *page_next_slot(FILE *out, const char **markup) {
  for (const char *slot; (slot = strchr(*markup, '{'));) {
    fwrite(*markup, 1, (size_t)(slot - *markup), out);
    *markup = strchr(slot, '}') + 1;
    int i = 0;
    while (i < LENGTH(WORDS) && !text_starts(slot, WORDS[i].slot)) i++;
    if (i == LENGTH(WORDS)) return slot;
    markup_text(out, _(WORDS[i].text));
  }
  fputs(*markup, out);
  return NULL;
}

void page_write_words(FILE *out, const char *markup) { page_next_slot(out, &markup); }

void page_write_piece_name(FILE *out, const Piece *piece, const Variant *variant) {
  const char *text = piece->text;
  if (!variant->has_piece_kinds) return markup_text(out, colour_name(piece->colour));
  const char *kind = variant->kind_names ? variant->kind_names[piece->kind]
                                         : PIECE_NAMES[svg_emblem(variant, *text)];
  LongText name;
  snprintf(name.text, sizeof name.text, in_context("piece", "%s %s"), colour_object(piece->colour),
           shown_name(kind));
  markup_text(out, name.text);
  if (text[1] == '~') fputs(_(", a turned ratnik"), out);
  if (text[1] == '=')
    fprintf(out, _(", turns into a %s"), shown_name(PIECE_NAMES[svg_emblem(variant, text[2])]));
}
