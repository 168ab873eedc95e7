#include "stolb/play/chess.h"

#include <stdlib.h>
#include <string.h>

#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"
#include "stolb/variants/rules.h"

const char *const NOTATION_NAMES[] = {"stolb", "chess", NULL};

bool notation_parse(const char *text, Notation *notation, Error *error) {
  for (Notation known = 0; NOTATION_NAMES[known]; known++)
    if (text_same(text, NOTATION_NAMES[known])) return *notation = known, true;
  return fail(error, ERROR_USAGE, "notation must be stolb or chess, not '%s'", excerpt(text).text);
}

bool notation_check(Notation notation, const Rules *rules, Error *error) {
  Rules chess = *rules;
  return notation != NOTATION_CHESS ||
         (rules_parse_stored("split=off,stack=off,leap=off", NULL, &chess, IGNORED) &&
          rules_equal(&chess, rules)) ||
         fail(error, ERROR_USAGE, "chess notation needs the rules %s, not %s", CHESS_RULES,
              rules_text(rules).text);
}

/* A piece of zeros if the square is empty. */
static Piece top_of(const Position *position, Square square) {
  Pile pile = position_pile(position, square);
  return pile.height ? pile.pieces[pile.height - 1] : (Piece){0};
}

static bool is_a(Piece piece, char letter) { return (piece.glyph | 0x20) == letter; }

static char chess_letter(Piece piece) {
  return (char)(piece.glyph + (is_a(piece, 'h') ? 'q' - 'h' : 0));
}

/* From 0, as its owner sees the board. */
static int own_rank(Piece piece, Square square) {
  return piece.colour == WHITE ? rank_of(square) : TILE_SIDE - 1 - rank_of(square);
}

/* A ratoborets keeps its right under a cover, but in chess it has been taken. */
static char *write_castling(char *out, const Position *position, const char *rights) {
  const char *start = out;
  for (const char *right = rights; *right; right++) {
    Square corner = square_of((*right | 0x20) == 'k' ? TILE_SIDE - 1 : 0,
                              *right == 'K' || *right == 'Q' ? 0 : TILE_SIDE - 1);
    if (*right != '-' && position_pile(position, corner).height == 1) *out++ = *right;
  }
  return stpcpy(out, out == start ? "-" : "");
}

LongText position_text_in(Notation notation, const Position *position) {
  LongText result = position_text(position);
  if (notation != NOTATION_CHESS) return result;
  char rights[5] = "", passed[3] = "", *out = result.text;
  sscanf(result.text, "%*s %*s %4s %2s", rights, passed);
  for (int rank = TILE_SIDE - 1; rank >= 0; rank--) {
    for (int file = 0; file < TILE_SIDE; file++) {
      Piece top = top_of(position, square_of(file, rank));
      if (top.glyph)
        *out++ = chess_letter(top);
      else if (file > 0 && is_digit(out[-1]))
        out[-1]++;
      else
        *out++ = '1';
    }
    *out++ = rank ? '/' : ' ';
  }
  out = write_castling(stpcpy(stpcpy(out, colour_letter(position->turn.side)), " "), position,
                       rights);
  snprintf(out, sizeof(ShortText), " %s 0 %u", passed, position->turn.counter / 2 + 1);
  return result;
}

MoveText move_text_in(Notation notation, const Position *position, Move move) {
  if (notation != NOTATION_CHESS) return move_text(position, move);
  StepFacts facts = move_facts(position, move);
  Piece moved = top_of(position, facts.from);
  MoveText result = {0};
  char *end = stpcpy(stpcpy(result.text, square_text(facts.from).text), square_text(facts.to).text);
  if (!is_a(moved, 'p') || own_rank(moved, facts.to) < TILE_SIDE - 1) return result;
  Position after = *position;
  position_play(&after, move);
  *end = (char)(chess_letter(top_of(&after, facts.to)) | 0x20);
  return result;
}

bool move_parse_in(Notation notation, const char *text, const Position *position, Move *move,
                   Error *error) {
  char plain[] = "e2-e4";
  size_t length = strlen(text);
  bool is_chess = notation == NOTATION_CHESS &&
                  (length == 4 || (length == 5 && strchr("qrbnQRBN", text[4]))) &&
                  is_digit(text[1]) && is_digit(text[3]);
  if (is_chess) snprintf(plain, sizeof plain, "%.2s-%.2s", text, text + 2);
  return move_parse(is_chess ? plain : text, position, move, error);
}

bool chess_has_position(const Position *position) {
  FOR_EACH_SQUARE(square, position_shape(position).occupied) {
    Piece top = top_of(position, square);
    bool has_moved = top.text[1];
    if (is_a(top, 'h') || (is_a(top, 'p') && has_moved && own_rank(top, square) < 2)) return false;
  }
  return true;
}

bool chess_has_move(const Position *position, Move move) {
  StepFacts facts = move_facts(position, move);
  int files = file_of(facts.to) - file_of(facts.from),
      ranks = rank_of(facts.to) - rank_of(facts.from);
  return abs(files * ranks) != 2 || !is_a(top_of(position, facts.from), 'h');
}

bool chess_keep_moves(const Position *position, MoveList *moves) {
  size_t kept = 0;
  for (size_t i = 0; i < moves->size; i++)
    if (chess_has_move(position, moves->items[i])) moves->items[kept++] = moves->items[i];
  if (kept) moves->size = kept;
  return kept;
}

int chess_common_plies(const Position *position) {
  int common = MAX_DEPTH;
  FOR_EACH_SQUARE(square, position_shape(position).occupied) {
    Piece top = top_of(position, square);
    int rank = own_rank(top, square), moves_short = TILE_SIDE - 2 - (rank < 2 ? rank + 1 : rank);
    int plies = 2 * moves_short + (top.colour != position->turn.side);
    if (is_a(top, 'p') && plies < common) common = plies;
  }
  return common;
}
