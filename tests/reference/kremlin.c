/* Kremlin checkers on a grid of strings. */
#include <stdlib.h>
#include <string.h>

#include "kremlin_positions.h"
#include "stolb/variants/notation.h"
#include "twin.h"
#include "variants/kremlin/position.h"

typedef struct Plain {
  Rules rules;
  Options options;
  int files, ranks;
  char cells[MAX_SIDE][MAX_SIDE][MAX_CHECKERS + 1]; /* by file and rank: bottom first, or "*" */
  char side;
  char roll[MAX_DICE + 1];
  uint32_t turns;
} Plain;

typedef struct PlainMove {
  char roll[MAX_DICE + 1];
  char face; /* 0 for a pass */
  int from_file, from_rank, to_file, to_rank, count;
} PlainMove;

typedef void PlainVisit(const Plain *plain, const PlainMove *move, void *data);

static Plain plain_from(const Position *position) {
  Shape shape = position_shape(position);
  Plain plain = {position->rules,
                 *options_of(&position->rules),
                 shape.files,
                 shape.ranks,
                 .side = COLOUR_LETTERS[position->turn.side],
                 .turns = position->turn.counter};
  if (position->turn.roll)
    stpcpy(plain.roll, roll_text(&position->rules.dice, position->turn.roll).text);
  FOR_EACH_SQUARE(square, shape_area(shape)) {
    Pile pile = position_pile(position, square);
    stpcpy(plain.cells[square_file(square)][square_rank(square)],
           set_has(&shape.open, square) ? pile_text(&pile).text : "*");
  }
  return plain;
}

/* A colour, '*' for a wall or off the board, or 0. */
static char top(const Plain *plain, int file, int rank) {
  if (file < 0 || rank < 0 || file >= plain->files || rank >= plain->ranks) return '*';
  const char *cell = plain->cells[file][rank];
  return cell[*cell ? strlen(cell) - 1 : 0];
}

static bool is_on_board(const Plain *plain, char colour, bool on_top) {
  for (int file = 0; file < plain->files; file++)
    for (int rank = 0; rank < plain->ranks; rank++)
      if (on_top ? top(plain, file, rank) == colour
                 : strchr(plain->cells[file][rank], colour) != NULL)
        return true;
  return false;
}

static int count_colours(const Plain *plain, bool on_top) {
  int colours = 0;
  for (const char *colour = "wrbg"; *colour; colour++)
    colours += is_on_board(plain, *colour, on_top);
  return colours;
}

static bool plain_is_over(const Plain *plain) {
  if (count_colours(plain, true) == 1 && count_colours(plain, false) > 1) return true;
  int file = plain->files / 2, rank = plain->ranks / 2;
  char owner = top(plain, file, rank);
  if (plain->options.citadel && owner && top(plain, file - 1, rank) == owner &&
      top(plain, file, rank - 1) == owner && top(plain, file - 1, rank - 1) == owner)
    return true;
  return plain->rules.limit > 0 && plain->turns >= plain->rules.limit;
}

static bool pawn_goes(const Plain *plain, int across, int up, bool captures) {
  int ahead = plain->side == 'w'   ? up
              : plain->side == 'b' ? -up
              : plain->side == 'r' ? across
                                   : -across;
  if (abs(across) > 1 || abs(up) > 1 || (ahead != 1 && !plain->options.pawn_any)) return false;
  return captures == (across != 0 && up != 0);
}

static bool can_go(const Plain *plain, const PlainMove *move) {
  int across = move->to_file - move->from_file, up = move->to_rank - move->from_rank;
  int distance = abs(across) > abs(up) ? abs(across) : abs(up);
  char target = top(plain, move->to_file, move->to_rank);
  if (distance == 0 || target == '*' || (target == plain->side && !plain->options.stack))
    return false;
  if (move->face == 'N') return abs(across * up) == 2;
  if (move->face == 'K') return distance == 1;
  if (move->face == 'P') return pawn_goes(plain, across, up, target && target != plain->side);
  bool straight = across == 0 || up == 0, diagonal = abs(across) == abs(up);
  if (!(straight && move->face != 'B') && !(diagonal && move->face != 'R')) return false;
  for (int i = 1; i < distance; i++)
    if (top(plain, move->from_file + i * across / distance, move->from_rank + i * up / distance))
      return false;
  return true;
}

static bool lands_on_enemy(const Plain *plain, const PlainMove *move) {
  char target = top(plain, move->to_file, move->to_rank);
  return target && target != plain->side;
}

static int visit_tower(const Plain *plain, PlainMove move, bool only_captures, PlainVisit *visit,
                       void *data) {
  int visited = 0, height = (int)strlen(plain->cells[move.from_file][move.from_rank]);
  for (move.to_file = 0; move.to_file < plain->files; move.to_file++)
    for (move.to_rank = 0; move.to_rank < plain->ranks; move.to_rank++)
      for (move.count = plain->options.split ? 1 : height;
           move.count <= height && can_go(plain, &move) &&
           (!only_captures || lands_on_enemy(plain, &move));
           move.count++, visited++)
        visit(plain, &move, data);
  return visited;
}

static int visit_face(const Plain *plain, PlainMove move, bool only_captures, PlainVisit *visit,
                      void *data) {
  int visited = 0;
  for (move.from_file = 0; move.from_file < plain->files; move.from_file++)
    for (move.from_rank = 0; move.from_rank < plain->ranks; move.from_rank++)
      if (top(plain, move.from_file, move.from_rank) == plain->side)
        visited += visit_tower(plain, move, only_captures, visit, data);
  return visited;
}

static void visit_roll(const Plain *plain, const char *roll, PlainVisit *visit, void *data) {
  PlainMove move = {0};
  stpcpy(move.roll, roll);
  int visited = 0;
  for (const char *face = "KQRBNP"; (move.face = *face); face++) {
    if (!strchr(roll, *face)) continue;
    int captures = plain->options.must_capture ? visit_face(plain, move, true, visit, data) : 0;
    visited += captures ? captures : visit_face(plain, move, false, visit, data);
  }
  if (visited == 0) visit(plain, &move, data);
}

static void visit_throws(const Plain *plain, char *roll, int thrown, int first, PlainVisit *visit,
                         void *data) {
  if (thrown == plain->rules.dice.count) visit_roll(plain, roll, visit, data);
  for (int face = first; face < FACES && thrown < plain->rules.dice.count; face++) {
    roll[thrown] = "KQRBNP"[face];
    if (plain->rules.dice.sides[face]) visit_throws(plain, roll, thrown + 1, face, visit, data);
  }
}

static void plain_each_move(const Plain *plain, PlainVisit *visit, void *data) {
  char roll[MAX_DICE + 1] = {0};
  if (count_colours(plain, true) == 0 || plain_is_over(plain)) return;
  if (*plain->roll)
    visit_roll(plain, plain->roll, visit, data);
  else
    visit_throws(plain, roll, 0, 0, visit, data);
}

static void plain_play(Plain *plain, const PlainMove *move) {
  stpcpy(plain->roll, move->roll);
  if (move->face) {
    char *from = plain->cells[move->from_file][move->from_rank],
         *part = strchr(from, '\0') - move->count;
    memmove(strchr(plain->cells[move->to_file][move->to_rank], '\0'), part,
            (size_t)move->count + 1);
    *part = '\0';
    char *used = strchr(plain->roll, move->face);
    memmove(used, used + 1, strlen(used));
  }
  if (move->face && plain->rules.dice.play_all && *plain->roll && !plain_is_over(plain)) return;
  *plain->roll = '\0';
  plain->turns++;
  do plain->side = strchr("wrbgw", plain->side)[1];
  while (!is_on_board(plain, plain->side, true));
}

typedef struct Counting {
  int depth;
  Tally tally;
} Counting;

static Tally plain_tally(const Plain *plain, int depth);

static void count_move(const Plain *plain, const PlainMove *move, void *data) {
  Counting *counting = data;
  uint64_t *of = counting->tally.of;
  Plain after = *plain;
  plain_play(&after, move);
  if (counting->depth > 1) {
    Tally below = plain_tally(&after, counting->depth - 1);
    for (int kind = 0; kind < KINDS; kind++) of[kind] += below.of[kind];
    return;
  }
  of[NODES]++;
  of[PASSES] += !move->face;
  of[ENDINGS] += plain_is_over(&after);
  if (!move->face) return;
  char covered = top(plain, move->to_file, move->to_rank),
       uncovered = top(&after, move->from_file, move->from_rank);
  of[CAPTURES] += covered && covered != plain->side;
  of[SPLITS] += uncovered != 0;
  of[RELEASES] += uncovered && uncovered != plain->side;
}

static Tally plain_tally(const Plain *plain, int depth) {
  Counting counting = {.depth = depth};
  plain_each_move(plain, count_move, &counting);
  return counting.tally;
}

static Tally tally(const Position *position, int depth) {
  Plain plain = plain_from(position);
  return plain_tally(&plain, depth);
}

typedef struct Visitor {
  void (*visit)(const char *text, void *data);
  void *data;
} Visitor;

static void visit_child(const Plain *plain, const PlainMove *move, void *data) {
  Plain after = *plain;
  plain_play(&after, move);
  char text[600], *out = text;
  for (int rank = after.ranks - 1; rank >= 0; rank--, *out++ = rank < 0 ? ' ' : '/')
    for (int file = 0; file < after.files; file++) {
      const char *cell = after.cells[file][rank];
      if (!*cell && file > 0 && !*after.cells[file - 1][rank])
        out[-1]++;
      else
        out +=
            snprintf(out, MAX_CHECKERS + 3, strlen(cell) > 1 ? "(%s)" : "%s", *cell ? cell : "1");
    }
  snprintf(out, 32, "%c %s %u", after.side, *after.roll ? after.roll : "-", after.turns);
  const Visitor *visitor = data;
  visitor->visit(text, visitor->data);
}

static void each_child(const Position *position, void (*visit)(const char *text, void *data),
                       void *data) {
  Plain plain = plain_from(position);
  plain_each_move(&plain, visit_child, &(Visitor){visit, data});
}

const Twin KREMLIN_TWIN = {"kremlin", kremlin_random_position, each_child, tally};
