/* The command that lists what a file's games played here. */
#include "stolb/io/book.h"

#include <stdlib.h>

#include "commands/collections/files.h"
#include "commands/families.h"
#include "output/rows.h"

static bool run_book(Call *call) {
  const Position *position = &call->session->position;
  Book book;
  Sieve sieve = book_sieve(&book, position);
  uint64_t top = UINT64_MAX;
  if (!call_number(call, (Range){"top", 1, UINT32_MAX, false}, &top)) return false;
  CLOSED_BY(collection_close) Collection collection;
  bool ran = call_open_collection(call, call->words[0], &collection) &&
             call_sift(call, &collection, &sieve);
  if (ran && !collection.holds_games)
    notice(&call->session->notices, "%s holds positions, and so no moves", collection.reader.name);
  book_sort(&book);
  result_position(call->result, position);
  result_text(call->result, "side", colour_letter(position->turn.side));
  json_t *moves = result_list(call->result, "moves");
  for (size_t i = 0; i < book.moves.size && i < top; i++) {
    const BookMove *move = &book.moves.items[i];
    result_append(moves, json_pack("{s:s,s:I,s:o}", "move", move->text.text, "games",
                                   (json_int_t)move->games, "share",
                                   move->decided ? json_real(move->wins / (double)move->decided)
                                                 : json_null()));
  }
  free(book.moves.items);
  return ran;
}

static void render_book(const View *view, const Call *call) {
  enum { MOST_ON_A_TERMINAL = 20 };
  const json_t *moves = json_object_get(call->result, "moves");
  size_t size = json_array_size(moves),
         shown = view->width && !call_option(call, "top") && size > MOST_ON_A_TERMINAL
                     ? MOST_ON_A_TERMINAL
                     : size;
  view_fields(view, call->result,
              size ? "move                 games  {side:c} wins\n"
                   : "no game of the file has a move in this position of {rules}\n");
  for (size_t i = 0; i < shown; i++) {
    const json_t *row = json_array_get(moves, i);
    view_fields(view, row, "{move:-18s} {games:7s}");
    view_fields(view, row, json_is_real(json_object_get(row, "share")) ? "  {share:5.1%}\n" : "\n");
  }
  if (shown < size) fprintf(view->out, "and %zu more\n", size - shown);
}

const Command BOOK_COMMANDS[] = {
    {"book", "FILE [top=N] [encoding=NAME]", 1, 1, run_book, render_book,
     .brief = "moves.1.move moves.1.games moves.1.share",
     .summary = "list the moves that a file's games played in this position",
     .details = "Only main lines count, of games with the same dice and the same moves here; and "
                "if the dice are thrown, only that roll. The share of "
                "the wins is the mover's, over the games that have a result.",
     .examples =
         "rollout 50 save=games.stolb replace=on\nbook games.stolb\nroll N\nbook games.stolb"},
    {0},
};
