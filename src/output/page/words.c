/* The page's own words. Its frame and its script have none. */
#include "output/page/page.h"

static const struct {
  const char *slot, *text;
} WORDS[] = {
    {"{language}", "en"},
    {"{start}", "start"},
    {"{first}", "start (Home)"},
    {"{back}", "back (left arrow)"},
    {"{forward}", "forward (right arrow)"},
    {"{last}", "end (End)"},
    {"{mistake}", "next mistake (M)"},
    {"{worst}", "worst mistake (W)"},
    {"{seat}", "next seat (F)"},
    {"{worst label}", "worst"},
    {"{better}", "better"},
    {"{refutation}", "refutation"},
    {"{leave}", "back to the game"},
    {"{this move}", "this move"},
    {"{tower}", "from the top down"},
    {"{close}", "close (Esc)"},
    {"{graph}", "each player's chance to win, by move"},
    {"{key}", "Key"},
    {"{about marks}", "a doubtful move, a mistake and a blunder: 4%, 8% and 16% of the win lost"},
    {"{about praise}", "a good move, a brilliant one and an interesting one"},
    {"{about standing}",
     "even; white a little or clearly better; black a little or clearly better"},
    {"{about arrows}", "the move played, and the better one; a number says how many pieces move"},
    {"{about towers}", "a tower's height; tap the tower to see its pieces."},
    {"{about ratniks}", "A ratnik's small sign is the piece that it can turn into, and a golden "
                        "rim means that it has turned."},
    {"{about steps}", "back and forward; another variation; the start and the end"},
    {"{about jumps}", "the next mistake, and the worst"},
    {"{about lines}", "the better move, the refutation, and back to the game"},
    {"{about seat}", "the board from the next seat"}};

/* In the order of TAVRELI_LETTERS. */
static const char *const PIECE_NAMES[] = {"volkhv",  "knyaz",  "ratoborets", "luchnik",
                                          "vsadnik", "ratnik", "helgi"};

void page_write_words(FILE *out, const char *slot) {
  for (int i = 0; i < LENGTH(WORDS); i++)
    if (text_starts(slot, WORDS[i].slot)) markup_text(out, WORDS[i].text);
}

void page_write_seat_name(FILE *out, Colour seat) {
  fprintf(out, "the board from %s's seat", colour_name(seat));
}

void page_write_skip_note(FILE *out, Colour skipped) {
  fprintf(out, "%s has no tower, and is skipped", colour_name(skipped));
}

void page_write_piece_name(FILE *out, const Piece *piece, const Variant *variant) {
  const char *text = piece->text;
  int emblem = svg_emblem(variant, *text);
  fputs(colour_name(piece->colour), out);
  if (variant->has_piece_kinds) fputc(' ', out);
  if (variant->has_piece_kinds) markup_text(out, emblem < 0 ? text : PIECE_NAMES[emblem]);
  if (text[1] == '~') fputs(", a turned ratnik", out);
  if (text[1] == '=') fprintf(out, ", turns into a %s", PIECE_NAMES[svg_emblem(variant, text[2])]);
}
