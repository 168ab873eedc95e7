/* Tavreli as chess programs know it. With neither splits nor stacks nothing is ever uncovered, so
   the tops alone are a position of chess. The games differ only in what a ratnik turns into: it has
   no choice, and may become a helgi, which a chess program must take for a queen. */
#pragma once

#include "stolb/variants/variant.h"

#define CHESS_RULES "tavreli,split=off,stack=off"

typedef enum Notation { NOTATION_STOLB, NOTATION_CHESS } Notation;
/* In that order, and then NULL. */
extern const char *const NOTATION_NAMES[];

bool notation_parse(const char *text, Notation *notation, Error *error);
/* Fails if it cannot tell the games of these rules. */
bool notation_check(Notation notation, const Rules *rules, Error *error);
/* In chess's, the FEN of the tops. */
LongText position_text_in(Notation notation, const Position *position);
/* In chess's, e2e4 or a7a8r. The last letter is ignored when it is read. */
MoveText move_text_in(Notation notation, const Position *position, Move move);
bool move_parse_in(Notation notation, const char *text, const Position *position, Move *move,
                   Error *error);

/* Whether its FEN says all that its moves depend on. */
bool chess_has_position(const Position *position);
/* False for a helgi's move as a knight. */
bool chess_has_move(const Position *position, Move move);
/* Leaves the moves that chess has. If it has none of them, it leaves all, and returns false. */
bool chess_keep_moves(const Position *position, MoveList *moves);
/* So many plies can be played from here before a ratnik could turn over. */
int chess_common_plies(const Position *position);
