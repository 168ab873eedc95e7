/* Judging positions of Tavreli: the static evaluation, and what the Variant needs. */
#pragma once

#include "stolb/variants/searcher.h"
#include "stolb/variants/variant.h"
#include "variants/tavreli/board.h"

/* Scores are in hundredths of a ratnik, for the side to move. An evaluation stays within these. */
enum { MAX_EVALUATION = 12000 };

/* The position is legal. */
int tavreli_static_score(const Position *position);
/* Each is the other's inverse, for the scores of evaluations. */
double tavreli_chance_of(int score);
int tavreli_score_of(double chance);

/* What the owner of a tower's top `count` pieces loses, and the other side gains, if they are
 * taken. */
int tavreli_stake(const Board *board, Square square, int count);

/* These are as in Variant. */
void tavreli_evaluate(const Position *position, double chances[COLOURS]);
void tavreli_features(const Position *position, Features *features);
extern const Searcher TAVRELI_SEARCHER;
bool tavreli_odds(const Position *position, Colour side, int depth, const Control *control,
                  Odds *odds, Error *error);
