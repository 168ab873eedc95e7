/* The moves that the games of a collection played in one position. */
#pragma once

#include "stolb/io/query.h"

typedef struct BookMove {
  ShortText text;
  long games, decided; /* those with a result */
  double wins;         /* the mover's shares of them */
  long last_entry;     /* a game counts once, however often it played the move here */
} BookMove;

typedef struct Book {
  Pose pose;
  const Position *position; /* if its dice are not thrown, any roll counts */
  LIST(BookMove) moves;
} Book;

/* A sieve that fills the book for the position. The caller frees `book->moves.items`. */
Sieve book_sieve(Book *book, const Position *position);
/* Most played first, and equals in the order of their texts. */
void book_sort(Book *book);
