#include "variants/tavreli/search/evaluate.h"

#include <math.h>

#include "variants/tavreli/search/terms.h"

double tavreli_chance_of(int score) { return 1 / (1 + exp(-(double)score / SCORE_SCALE)); }

int tavreli_score_of(double chance) {
  if (chance <= 0 || chance >= 1) return chance <= 0 ? -MAX_EVALUATION : MAX_EVALUATION;
  return score_clamped((int)lround(SCORE_SCALE * log(chance / (1 - chance))));
}

#define DARK_SQUARES UINT64_C(0xAA55AA55AA55AA55)

/* Whether neither the man nor its second piece can move as a ratoborets. */
static bool is_minor(Man man) {
  const unsigned minors = 1U << BISHOP | 1U << KNIGHT | 1U << PAWN | 1U << NO_KIND;
  return bits_have(minors, man_kind(man)) && bits_have(minors, man_underside(man));
}

/* No piece leaves the board, but without splits a covered one never comes back, and a luchnik never
   changes the colour of its squares. A volkhv and one minor piece cannot attack all the squares
   round the other volkhv, so they mate only if that may not step onto a piece of its own. */
bool tavreli_may_mate(const Position *position, Colour colour) {
  const Board *board = board_of(position);
  const Options *options = options_of(&position->rules);
  bool tops_only = !options->split && !board->tops[PAWN];
  Bitboard pieces = board_occupied(board) & ~board->tops[KING];
  if (tops_only && pieces == board->tops[BISHOP] &&
      (!(pieces & DARK_SQUARES) || !(pieces & ~DARK_SQUARES)))
    return false;
  int own = 0, others = 0;
  FOR_EACH_BIT (square, board_occupied(board))
    for (int slot = board->top[square]; slot != NO_SLOT;
         slot = tops_only ? NO_SLOT : board->below[slot]) {
      Man man = board->men[slot];
      if (man_kind(man) == KING) continue;
      if (man_colour(man) != colour)
        others++;
      else if (own++ || !is_minor(man))
        return true;
    }
  return own && others && !options->stack;
}

bool tavreli_scores_bare_volkhv(const Position *position, int *score) {
  enum { WON = 3000, FOR_THE_EDGE = 40, FOR_NEARNESS = 25, FOR_A_SQUARE_DENIED = 3 };
  const Board *board = board_of(position);
  Colour loser = bits_several(board->owned[WHITE]) ? BLACK : WHITE, winner = opponent(loser);
  Square king = board_king(board, loser);
  if (bits_several(board->owned[loser]) || board_own_value(board, king) ||
      !(board->owned[winner] & board_straight(board)))
    return false;
  AttackInfo info;
  find_side_attacks(&info, board, winner);
  Bitboard room = square_bit(king);
  for (Bitboard last = 0; room != last;) {
    Bitboard rank = (last = room) | beside(room);
    room |= (rank | rank << MAX_SIDE | rank >> MAX_SIDE) & ~info.attacks;
  }
  int from_centre = abs(2 * square_file(king) - 7) / 2 + abs(2 * square_rank(king) - 7) / 2;
  *score = WON + FOR_THE_EDGE * from_centre -
           FOR_NEARNESS * distance(king, board_king(board, winner)) -
           FOR_A_SQUARE_DENIED * bits_count(room);
  if (loser == position->turn.side) *score = -*score;
  return true;
}

/* The lead shrinks by the share of such games that are won in the turns that are left. The square
   roots stand in for tanh and its inverse, as every machine rounds them alike. */
int tavreli_score_before_limit(const Position *position, int score) {
  double strength = (double)score / SCORE_SCALE, lead = strength / sqrt(4 + strength * strength);
  double left = (double)position->rules.limit - position->turn.counter,
         usual = 50 - 30 * fabs(lead), cube = left * left * left;
  lead *= cube / (cube + usual * usual * usual);
  return (int)(2 * SCORE_SCALE * lead / sqrt(1 - lead * lead));
}

void tavreli_adjust(const Position *position, double chances[COLOURS]) {
  Colour side = position->turn.side;
  int score = tavreli_score_of(chances[side]), adjusted = tavreli_adjusted(position, score);
  if (adjusted && adjusted == score) return;
  chances[side] = tavreli_chance_of(adjusted);
  chances[opponent(side)] = 1 - chances[side];
}

void tavreli_evaluate(const Position *position, double chances[COLOURS]) {
  Colour side = position->turn.side;
  ColourSet winners = tavreli_outcome(position).winners;
  chances[RED] = chances[GREEN] = 0;
  chances[side] = winners ? share_of(winners, side)
                  : board_of(position)->illegal
                      ? 0.5
                      : tavreli_chance_of(tavreli_adjusted(position, static_score(position)));
  chances[opponent(side)] = 1 - chances[side];
}

void tavreli_features(const Position *position, Features *features) {
  int terms[2][TERMS] = {0};
  count_terms(position, terms);
  features->size = TERMS;
  for (int term = 0; term < TERMS; term++) {
    features->names[term] = WEIGHTS[term].name;
    features->of[position->turn.side][term] = terms[0][term];
    features->of[opponent(position->turn.side)][term] = terms[1][term];
  }
}
