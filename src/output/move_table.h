/* A list of moves on a terminal, grouped by face and tower. */
#pragma once

#include "output/layout.h"
#include "stolb/variants/variant.h"

typedef struct ListedMove {
  Move move;
  StepFacts facts;
} ListedMove;

/* The moves are in the byte order of their texts. */
void view_moves(const View *view, const ListedMove *moves, size_t size, const Position *position);
