#include "stolb/io/book.h"

#include <stdlib.h>
#include <string.h>

#include "stolb/record/verdict.h"
#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"

static long test_entry(const void *host, const Entry *entry) {
  return entry->game ? entry_find_pose(entry, &((const Book *)host)->pose) : NO_FIT;
}

static bool add_move(Book *book, ShortText text, long entry, Verdict verdict, Error *error) {
  size_t place = 0;
  while (place < book->moves.size && strcmp(book->moves.items[place].text.text, text.text) != 0)
    place++;
  if (place == book->moves.size) {
    if (!array_grow(&book->moves, error)) return false;
    book->moves.items[book->moves.size++] = (BookMove){text};
  }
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
  Step steps[2][MAX_STEPS];
  int total = variant_of(ours)->steps(ours, steps[0]);
  return total == variant_of(ours)->steps(theirs, steps[1]) &&
         memcmp(steps[0], steps[1], (size_t)total * sizeof(Step)) == 0;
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

Sieve book_sieve(Book *book, const Position *position) {
  *book = (Book){position_pose(position), position};
  return (Sieve){test_entry, visit_game, book};
}

static int compare_moves(const void *first, const void *second) {
  const BookMove *a = first, *b = second;
  return a->games != b->games ? (a->games < b->games) - (a->games > b->games)
                              : strcmp(a->text.text, b->text.text);
}

void book_sort(Book *book) {
  if (book->moves.size) qsort(book->moves.items, book->moves.size, sizeof(BookMove), compare_moves);
}
