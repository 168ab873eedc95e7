/* What `help` says about Kremlin checkers. */
#include "variants/kremlin/position.h"

static const char RULES[] =
    N_("Kremlin checkers. We have only the end of the book's chapter, so each rule says\n"
       "whose it is: the book's, or ours, a reconstruction that an option can change.\n"
       "\n"
       "book  Dice show chess pieces, and a checker moves as the piece that came up.\n"
       "book  Checkers never leave the board. Landing on another colour captures it:\n"
       "      you go on top, and the tower belongs to the colour on top.\n"
       "book  A tower moves whole, or splits at any height. What stays belongs at once\n"
       "      to the colour now on top of it.\n"
       "book  You win when you own every tower; or, in the citadel game, the four\n"
       "      central squares; or, when the clock is out, by the highest score.\n"
       "ours  The board and the set-up; up to four seats, in the order white (south),\n"
       "      red (west), black (north), green (east); and the number of dice.\n"
       "ours  Height has no effect on reach. The pawn steps one square forward and\n"
       "      captures one diagonally forward. Walls stop all but the knight's jump.\n"
       "ours  You must move if you can, and pass if you cannot. A colour with no tower\n"
       "      is skipped until it is uncovered.\n"
       "\n"
       "Presets: kremlin (four players, 8x8), citadel (the same with citadel=on), duel\n"
       "(two players, 6x6) and siege (kremlin with capture=must: a face that can capture\n"
       "has to). Among four, play siege: kremlin often stalls. All are our guesses.\n"
       "'help options' lists the options.\n"
       "\n"
       "rules [RULES] prints or sets them. For example:  rules duel, dice=2\n");

static const char NOTATION[] =
    N_("Position   BOARD SIDE ROLL TURNS, as in   4/1(wbw)*1/4/b2w w N 12\n"
       "  BOARD    the ranks from the top, with / between them. w, r, b and g are\n"
       "           checkers, (wbw) is a tower from the bottom up, * is a wall, and a\n"
       "           digit is so many empty squares.\n"
       "  ROLL     the faces still to play, or - until the dice are thrown.\n"
       "           Fields may be left off from the right; they default to  w - 0.\n"
       "\n"
       "Move       Nb1-c3      the whole tower on b1 moves as a knight\n"
       "           Qd4(2)-d7   the top two checkers of the tower on d4 move as a queen\n"
       "           pass        only when no face of the roll has a move\n"
       "           QN:Nb1-c3   the roll comes first if it is not thrown yet, and the\n"
       "                       move does not show all of it\n"
       "  Faces are K king, Q queen, R rook, B bishop, N knight and P pawn. You may\n"
       "  leave out whatever only one move fits: b1c3, Nc3. Any letter case and any\n"
       "  separator will do, as will figurines and Russian letters (see 'help ru').\n"
       "\n"
       "Rules      a preset, then options:  duel,dice=2,citadel=on\n"
       "Agent      a name, then options:    search,depth=3\n");

static const char RUSSIAN[] =
    "«Кремлёвские шашки»: rules kremlin, вдвоём — rules duel. Вчетвером лучше\n"
    "rules siege: там бить обязательно (это наша догадка), и партия не затягивается.\n"
    "Из книги: на кубике выпадает шахматная фигура, и шашка ходит как она. Шашки не\n"
    "снимают с доски, а накрывают; башней владеет тот, чья шашка сверху. Башня ходит\n"
    "целиком или делится на любой высоте. Побеждает тот, кто завладел всеми башнями,\n"
    "занял четыре центральных поля («Цитадель») или ведёт в счёте, когда вышло время.\n"
    "Доска, расстановка, число игроков и кубиков, ход пешки — наша реконструкция.\n"
    "\n"
    "Цвета: w белые, r красные, b чёрные, g зелёные. (wbw) — башня снизу вверх.\n"
    "Фигуры: K = Кр, Q = Ф, R = Л, B = С, N = К, P = п. Ходы можно писать по-русски:\n"
    "Кb1-c3, Фd1:d8. Русская К — конь, латинская K — король. Qd4(2)-d7 — ход двумя\n"
    "верхними шашками башни; pass — пропуск хода.\n";

static const char FIRST_STEPS[] =
    N_("  moves d1     where the tower on d1 can go; then type one, such as Qd1-d8\n"
       "  hint         the best move of each roll, and who is winning\n"
       "  rules siege  to play among four: captures are compulsory, so games end\n");

const HelpPages KREMLIN_HELP = {FIRST_STEPS, RULES, NOTATION, RUSSIAN};
