/* Editing the position. An edit begins a new game record from its result. */
#include <stdlib.h>

#include "commands/families.h"
#include "stolb/variants/notation.h"
#include "stolb/variants/position.h"

static Position draft_of(const Call *call) {
  Position draft = call->session->position;
  draft.turn.side = call->session->now.wanted_side;
  return draft;
}

static bool put(const Call *call, Position *draft, const char *place, const char *tower) {
  Square square;
  return square_parse(place, position_shape(draft), &square, call->error) &&
         variant_of(draft)->put(draft, square, tower, call->error);
}

static bool run_put(Call *call) {
  Position draft = draft_of(call);
  if (call->word_count % 2) return fail_usage(call, "each square needs a tower");
  for (char **pair = call->words; *pair; pair += 2)
    if (!put(call, &draft, pair[0], pair[1])) return false;
  return session_edit(call->session, &draft, call->error);
}

static bool run_clear(Call *call) {
  Position draft = draft_of(call);
  Shape shape = position_shape(&draft);
  if (call->word_count == 0 &&
      !variant_of(&draft)->clear(&draft, shape.files, shape.ranks, call->error))
    return false;
  for (char **word = call->words; *word; word++)
    if (!put(call, &draft, *word, ".")) return false;
  return session_edit(call->session, &draft, call->error);
}

static bool run_board(Call *call) {
  Position draft = draft_of(call);
  char *size = call->words[0];
  text_fold(size);
  text_fold_pieces(size);
  char *rest;
  long files = strtol(size, &rest, 10),
       ranks = *rest == 'x' && is_digit(rest[1]) ? strtol(rest + 1, &rest, 10) : 0;
  int largest = variant_of(&draft)->largest_side;
  if (*rest || files < SMALLEST_SIDE || ranks < SMALLEST_SIDE || files > largest || ranks > largest)
    return fail(call->error, ERROR_USAGE,
                "a board has %d to %d files and ranks, as in 6x4, not '%s'", SMALLEST_SIDE, largest,
                excerpt(size).text);
  if (!variant_of(&draft)->clear(&draft, (int)files, (int)ranks, call->error)) return false;
  draft.turn = (Turn){.side = draft.turn.side};
  if (!session_edit(call->session, &draft, call->error)) return false;
  game_set_origin(call->session->now.game, NULL);
  return true;
}

static bool run_side(Call *call) {
  Position draft = draft_of(call);
  Colour side;
  if (!colour_parse(call->words[0], &side, call->error)) return false;
  draft.turn.side = (uint8_t)side;
  return session_edit(call->session, &draft, call->error);
}

static bool run_carry(Call *call) {
  Position draft = draft_of(call);
  Shape shape = position_shape(&draft);
  Square from, to;
  if (!square_parse(call->words[0], shape, &from, call->error) ||
      !square_parse(call->words[1], shape, &to, call->error))
    return false;
  uint64_t count = (uint64_t)position_pile(&draft, from).height;
  if (count == 0)
    return fail(call->error, ERROR_ILLEGAL, "there is no tower on %s", square_text(from).text);
  if (!set_has(&shape.open, to))
    return fail(call->error, ERROR_ILLEGAL, "%s is a wall", square_text(to).text);
  if (call->words[2] &&
      !number_parse(call->words[2], (Range){N_("the count"), 1, count}, &count, call->error))
    return false;
  return variant_of(&draft)->carry(&draft, from, to, (int)count, call->error) &&
         session_edit(call->session, &draft, call->error);
}

static bool run_mirror(Call *call) {
  Position draft = draft_of(call);
  const char *axis = call->word_count ? call->words[0] : "files";
  if (!text_same(axis, "files") && !text_same(axis, "ranks"))
    return fail_usage(call, "mirror the files or the ranks");
  return variant_of(&draft)->transform(
             &draft, text_same(axis, "ranks") ? MIRROR_RANKS : MIRROR_FILES, call->error) &&
         session_edit(call->session, &draft, call->error);
}

static bool run_rotate(Call *call) {
  Position draft = draft_of(call);
  uint64_t quarters = 1;
  if (call->word_count &&
      !number_parse(call->words[0], (Range){N_("the number of quarter turns"), 1, 4}, &quarters,
                    call->error))
    return false;
  while (quarters-- > 0)
    if (!variant_of(&draft)->transform(&draft, ROTATE_CLOCKWISE, call->error)) return false;
  return session_edit(call->session, &draft, call->error);
}

const Command EDIT_COMMANDS[] = {
    {"put", "SQUARE TOWER...", 2, MANY, run_put, .flags = FREE_WORDS, .heading = N_("Editing"),
     .summary = N_("put towers or walls on squares"),
     .details = N_("A tower is its colours from the bottom up, and * is a wall; in Tavreli, its "
                   "pieces, as in: put d4 p=qN e1 K. Like every edit, this begins a new game "
                   "record; 'undo' brings the old one back."),
     .examples = "put d4 wbw a1 *"},
    {"clear", "[SQUARE...]", 0, MANY, run_clear,
     .summary = N_("empty squares, or the whole board with its walls"),
     .examples = "clear b1 c1\nclear"},
    {"board", "FILESxRANKS", 1, 1, run_board, .summary = N_("make an empty board"),
     .examples = "board 6x4"},
    {"side", "COLOUR", 1, 1, run_side, .summary = N_("set who moves"),
     .details = N_("Edits remember the side that you asked for, even while it owns no tower."),
     .examples = "side b"},
    {"carry", "SQUARE SQUARE [COUNT]", 2, 3, run_carry,
     .summary = N_("move a tower, or its top, anywhere, ignoring the rules"),
     .examples = "carry b1 e5\ncarry e5 b8 1"},
    {"mirror", "[files|ranks]", 0, 1, run_mirror, .summary = N_("reflect the position"),
     .details = N_("Mirroring the files swaps left with right, and red with green. Mirroring the "
                   "ranks swaps top with bottom, and white with black. Either way the game is the "
                   "same for two players; with more, the order of play is reversed. In Tavreli, "
                   "mirroring the files loses the castling rights, and an unmoved ratnik takes the "
                   "second piece of its new file."),
     .examples = "mirror\nmirror ranks"},
    {"rotate", "[N]", 0, 1, run_rotate,
     .summary = N_("turn the board clockwise by quarters, with its seats"),
     .details =
         N_("White's towers become red's, red's black's, and so on, so the game stays the same."),
     .examples = "rotate\nrotate 2"},
    {0},
};
