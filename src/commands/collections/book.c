/* The command that lists what a file's games played here. */
#include <stdlib.h>
#include <string.h>

#include "commands/collections/files.h"
#include "commands/families.h"
#include "output/rows.h"
#include "stolb/io/query.h"
#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"

typedef struct BookMove {
  MoveText text;
  long games, decided; /* those with a result */
  double wins;         /* the mover's shares of them */
  long last_entry;     /* a game counts once, however often it played the move here */
} BookMove;

typedef struct Book {
  LIST(BookMove) moves;
  Pose pose;
  const Position *position; /* if its dice are not thrown, any roll counts */
} Book;

static long test_entry(const void *host, const Entry *entry) {
  return entry->game ? entry_find_pose(entry, &((const Book *)host)->pose) : NO_FIT;
}

static bool add_move(Book *book, MoveText text, long entry, Verdict verdict, Error *error) {
  size_t place = 0;
  while (place < book->moves.size && strcmp(book->moves.items[place].text.text, text.text) != 0)
    place++;
  if (place == book->moves.size && !array_add(&book->moves, (BookMove){text}, error)) return false;
  BookMove *move = &book->moves.items[place];
  if (move->last_entry == entry) return true;
  move->last_entry = entry;
  move->games++;
  move->decided += verdict.winners != 0;
  move->wins += share_of(verdict.winners, book->pose.side);
  return true;
}

/* Whether a position with the same pose and roll, in which a move was made, has the same moves. */
static bool has_same_moves(const Position *ours, const Position *theirs) {
  if (rules_equal(&ours->rules, &theirs->rules)) return true;
  if (memcmp(&ours->rules.dice, &theirs->rules.dice, sizeof(Dice)) != 0 ||
      !position_has_moves(ours))
    return false;
  SCOPED MoveList own = {0};
  SCOPED MoveList others = {0};
  return position_moves(ours, &own, IGNORED) && position_moves(theirs, &others, IGNORED) &&
         own.size == others.size && own.size &&
         memcmp(own.items, others.items, own.size * sizeof(Move)) == 0;
}

static bool visit_game(void *host, const Find *find, Error *error) {
  Book *book = host;
  const Game *game = find->game;
  NodeId end = game_line_end(game, ROOT), first = game_ancestor(game, end, (uint32_t)find->ply);
  Position position = game_position(game, end);
  Verdict verdict = game_verdict(game, end, &position);
  position = game_position(game, first);
  for (NodeId id = game_node(game, first)->child; id; id = game_node(game, id)->child) {
    Move move = game_node(game, id)->move;
    Roll roll = book->position->turn.roll;
    if (position_has_pose(&position, &book->pose) &&
        (roll ? move.roll == roll : move_starts_turn(move, &position.rules))) {
      position.turn.roll = roll;
      if (has_same_moves(book->position, &position) &&
          !add_move(book, move_text(&position, move), find->entry, verdict, error))
        return false;
    }
    position_play(&position, move);
  }
  return true;
}

/* Most played first, and equals in the order of their texts. */
static int compare_moves(const void *first, const void *second) {
  const BookMove *a = first, *b = second;
  return a->games != b->games ? (a->games < b->games) - (a->games > b->games)
                              : strcmp(a->text.text, b->text.text);
}

static bool run_book(Call *call) {
  const Position *position = &call->session->position;
  uint64_t top = UINT64_MAX;
  if (!call_number(call, (Range){"top", 1, UINT32_MAX}, &top)) return false;
  SCOPED Book book = {.pose = position_pose(position), .position = position};
  CLOSED_BY(collection_close) Collection collection;
  if (!call_open_collection(call, call->words[0], &collection) ||
      !call_sift(call, &collection, &(Sieve){test_entry, visit_game, &book}))
    return false;
  if (!collection.holds_games)
    notice(&call->session->notices, "%s holds positions, and so no moves", collection.reader.name);
  if (book.moves.size) qsort(book.moves.items, book.moves.size, sizeof(BookMove), compare_moves);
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
  return true;
}

static void render_book(const View *view, const Call *call) {
  enum { MOST_ON_A_TERMINAL = 20 };
  const json_t *moves = json_object_get(call->result, "moves");
  size_t size = json_array_size(moves),
         shown = view->width && !call_option(call, "top") && size > MOST_ON_A_TERMINAL
                     ? MOST_ON_A_TERMINAL
                     : size;
  view_fields(view, call->result,
              size ? N_("move                 games  {side:c} wins\n")
                   : N_("no game of the file has a move in this position of {rules}\n"));
  for (size_t i = 0; i < shown; i++) {
    const json_t *row = json_array_get(moves, i);
    view_fields(view, row, "{move:-18s} {games:7s}");
    view_fields(view, row, json_is_real(json_object_get(row, "share")) ? "  {share:5.1%}\n" : "\n");
  }
  if (shown < size) view_printf(view, "and %zu more\n", size - shown);
}

const Command BOOK_COMMANDS[] = {
    {"book", "FILE [top=N] [encoding=NAME]", 1, 1, run_book, render_book,
     .brief = "moves.1.move moves.1.games moves.1.share",
     .summary = N_("list the moves that a file's games played in this position"),
     .details = N_("Only main lines count, of games with the same dice and the same moves here; "
                   "and if the dice are thrown, only that roll. The share of the wins is the "
                   "mover's, over the games that have a result."),
     .examples =
         "rollout 50 save=games.stolb replace=on\nbook games.stolb\nroll N\nbook games.stolb"},
    {0},
};
