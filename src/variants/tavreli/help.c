/* What `help` says about Tavreli. */
#include "variants/tavreli/position.h"

static const char RULES[] =
    N_("Tavreli is chess in which no piece leaves the board. Each rule says whose it is:\n"
       "the players' published one, or ours, where their rule sheets are silent.\n"
       "\n"
       "theirs  K volkhv, Q knyaz, R ratoborets, B luchnik, N vsadnik and P ratnik move\n"
       "        as king, queen, rook, bishop, knight and pawn; H helgi as Q or N.\n"
       "theirs  A move may land on any tower, your own too, but never on a volkhv. The\n"
       "        top piece owns the tower and moves it: whole, or any top part of it.\n"
       "theirs  A ratnik steps forward onto an empty square or its own side's tower, and\n"
       "        captures diagonally. Until it leaves its square, it may step two.\n"
       "theirs  On top on the far rank it turns over: by its file, to R N B Q H B N R.\n"
       "        It turns back when it is covered.\n"
       "theirs  Check, mate, stalemate, castling, en passant and the third repetition\n"
       "        are those of chess. A piece that you uncover may check you.\n"
       "ours    A double step needs the square between empty. A ratnik also turns when\n"
       "        it is uncovered on the far rank. A covered ratoborets cannot castle,\n"
       "        but keeps its right. There is no fifty-move rule.\n"
       "\n"
       "The preset is tavreli. 'help options' lists the options; see stolb-tavreli(6).\n"
       "\n"
       "rules [RULES] prints or sets them. For example:  rules tavreli, split=off\n");

static const char NOTATION[] =
    N_("Position   BOARD SIDE CASTLING PASSED TURNS, or a chess FEN, as in\n"
       "           4k3/8/8/3(p=qN)4/8/8/4(PQ)3/R3K3 b Q - 12\n"
       "  BOARD    as in FEN, with white in capitals. (PQ) is a tower from the bottom\n"
       "           up. P is a ratnik that has never left its square, P=Q any other,\n"
       "           with its second piece, and Q~ one that is turned over.\n"
       "  PASSED   the square that an en passant move lands on, or -.\n"
       "  TURNS    both sides' moves so far.\n"
       "           Fields may be left off from the right; they default to  w - - 0.\n"
       "\n"
       "Move       b1-c3       the whole tower on b1 moves\n"
       "           e3(2)-g5    the top two pieces of a taller one move\n"
       "           0-0, 0-0-0  castling; O-O and e1-g1 will do\n"
       "  You may leave out whatever only one move fits: b1c3, Nc3, e4. Any letter case\n"
       "  and any separator will do, as will figurines and a +, # or x at the end.\n"
       "\n"
       "Rules      a preset, then options:  tavreli,split=off,limit=200\n"
       "Agent      a name, then options:    search,depth=5\n");

static const char RUSSIAN[] =
    "Таврели (русские шахматы): rules tavreli.\n"
    "Доска и расстановка шахматные, кубиков нет. Фигуры не снимают, а накрывают — и\n"
    "чужие, и свои; нельзя накрыть только волхва. Башня принадлежит верхней таврели\n"
    "и ходит как она: целиком или любой верхней частью. Ратник наверху башни на\n"
    "последней горизонтали переворачивается, а накрытый снова становится ратником.\n"
    "Шах, мат, пат, рокировка и взятие на проходе — как в шахматах.\n"
    "\n"
    "K волхв (король), Q князь (ферзь), R ратоборец (ладья), B лучник (слон),\n"
    "N всадник (конь), P ратник (пешка), H хелги (ходит как князь или всадник).\n"
    "Белые — заглавными. (PQ) — башня снизу вверх, P=Q — ходивший ратник с князем на\n"
    "обороте, Q~ — перевёрнутый. Ходы: b1-c3 — всей башней, e3(2)-g5 — двумя верхними\n"
    "таврелями, 0-0 и 0-0-0 — рокировка.\n";

static const char FIRST_STEPS[] =
    N_("  moves d1     where the knyaz on d1 can go; then type one, such as d1-e2\n"
       "  hint         the best moves, and who is winning\n");

const HelpPages TAVRELI_HELP = {FIRST_STEPS, RULES, NOTATION, RUSSIAN};
