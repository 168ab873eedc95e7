/* The search's margins and rates. Scores are those of evaluate.h, where 20 are a point of chance in
   an even game. Change one only if `make sprt` accepts it. */
#pragma once

enum {
  ASPIRATION_WINDOW = 45,

  REVERSE_FUTILITY_DEPTH = 6,
  REVERSE_FUTILITY_MARGIN = 150, /* for each ply */
  REVERSE_FUTILITY_IMPROVING = 60,
  NULL_MOVE_DEPTH = 3,
  NULL_MOVE_REDUCTION = 3,
  NULL_MOVE_LEAD = 270, /* each such lead over beta reduces by one more ply */
  INTERNAL_REDUCTION_DEPTH = 4,

  FUTILITY_DEPTH = 6,
  FUTILITY_BASE = 95,
  FUTILITY_MARGIN = 107,  /* for each ply */
  LATE_MOVES = 6,         /* quiet steps that are always tried */
  LATE_MOVES_GROWTH = 26, /* in 16ths, for each square of the depth */
  QUIET_EXCHANGE = 21,    /* in 16ths of a ratnik, that a step may lose for each ply */
  CAPTURE_EXCHANGE = 52,
  HISTORY_PRUNING = 4000, /* for each ply */

  SINGULAR_DEPTH = 6,
  SINGULAR_MARGIN = 7, /* for each ply */

  /* Reductions are in 256ths of a ply. */
  REDUCTION_BASE = 335,
  REDUCTION_GROWTH = 62, /* for the product of the binary logarithms of depth and step number */
  REDUCTION_PRINCIPAL = 225,
  REDUCTION_CUT_NODE = 215,
  REDUCTION_WORSENING = 185,
  REDUCTION_CHECK = 240,
  REDUCTION_CAPTURE = 330,
  REDUCTION_KILLER = 300,
  REDUCTION_HISTORY = 32, /* so much history takes off one of those parts */
  REDUCTION_ROOT = 180,

  HISTORY_BONUS = 330, /* for each ply */
  HISTORY_MALUS = 250,
  CHECK_ORDER = 5600, /* added to the history of a quiet step that checks */
  MIDDLE_SPLIT_ORDER = 2000,
  ESCAPE_ORDER = 255, /* for each ratnik's worth that a step takes out of attack, or into it */

  QUIESCENCE_PLIES = 8,
  QUIESCENCE_CHECKS = 1, /* the first so many of those also try quiet checks */
  DELTA_BASE = 300,
  DELTA_MARGIN = 90, /* for each ratnik's worth that a capture takes */
};
