#include "session/topics.h"

#include <string.h>

#include "stolb/variants/rules.h"

static const char AGENTS[] =
    N_("random   any legal move\n"
       "greedy   the move that leaves its score furthest above the sum of the others\n"
       "search   looks ahead over moves and dice, for the best chance to win\n"
       "classic  the same search, with the hand-written evaluation\n"
       "perfect  plays a small game of two by its exact solution\n"
       "\n"
       "A search stops at the first of its budgets to run out; with none, a player\n"
       "stops at depth 2, or 4 in Tavreli, and a hint after about half a second. It\n"
       "judges by a built-in net if one fits the rules, and otherwise as classic does.\n"
       "  level=N        plays as a person might, from 1, a beginner, to 8\n"
       "  depth=N        in moves\n"
       "  nodes=N        in positions\n"
       "  time=SECONDS   the only budget with which a seed does not fix the result\n"
       "  net=FILE       judge by a net that 'train' wrote\n"
       "  eval=NAME      judge by an evaluation defined in Lua\n"
       "\n"
       "All but perfect keep a pact with ally=COLOURS. While an enemy owns a tower, one\n"
       "captures an ally only if it has no other move, and counts its allies' gains as\n"
       "its own, so it frees them. Then it is every side for itself again.\n"
       "\n"
       "Write an agent as one word:  search,depth=3,ally=b\n"
       "Your own program can play too: see 'help engines'. So can Lua: stolb-lua(3).\n");

static const char ENGINES[] =
    N_("'engine NAME COMMAND' makes your program an agent: 'match 100 NAME search'.\n"
       "It speaks a protocol like UCI, which stolb-engine(7) defines. engine.lua, among\n"
       "stolb's scripts, is one to copy, and 'stolb --engine' is one to play against.\n"
       "  NAME,option.Hash=64   sets an option of the program's own\n"
       "  NAME,notation=chess   for a chess program, under tavreli,split=off,stack=off\n"
       "  tc=10+0.1             on match, tournament and versus: a clock for each player\n"
       "  log=FILE              on any command that runs an engine: all that is said\n"
       "\n"
       "'suite' and 'compare' test its move generator, given as engine=NAME. They also\n"
       "take engine=\"COMMAND\", run for each question as the perftree debugger does:\n"
       "\n"
       "  COMMAND DEPTH POSITION [\"MOVE MOVE...\"]\n"
       "\n"
       "STOLB_RULES holds every rule option; for Tavreli, after the word tavreli. The\n"
       "program makes the moves, prints a line 'MOVE COUNT' for each legal move, then an\n"
       "empty line, then the total. At depth 0 the total is 1. perftree.lua, among\n"
       "stolb's scripts, is one to copy.\n"
       "\n"
       "'compare' names the kind of fault that it finds:\n"
       "  moves       a move is lacking or added\n"
       "  duplicate   a move is listed twice\n"
       "  make        a move leaves a wrong position, perhaps only under the tops\n"
       "  state       a count is wrong inside a walk but right alone: unmake, or hash\n"
       "  total       the total is not the sum of the lines\n");

static const char GAMES[] =
    N_("Any column game can be written as a page of Lua, and then every command works\n"
       "on it. stolb-games(7) is the guide.\n"
       "\n"
       "  rules lasca        Lasca, which comes with stolb\n"
       "  rules kremlin.lua  Kremlin checkers, a template among stolb's scripts\n"
       "  rules mine.lua     runs your file, and turns to the game that it defines\n"
       "  conform            tests its rules on random positions\n"
       "  train mine.net     learns a player for it\n");

static const char RUSSIAN_COMMANDS[] =
    "  rules tavreli  выбрать игру       versus        играть с программой\n"
    "  show           доска              roll          бросить кубик\n"
    "  moves [d4]     возможные ходы     hint          лучший ход и шансы\n"
    "  undo, redo     отменить, вернуть  back, forward назад и вперёд по партии\n"
    "  put d4 wbw     поставить башню    review        разбор партии\n"
    "  save и.stolb   сохранить партию   load и.stolb  открыть\n"
    "  perft 4        счёт вариантов     quit          выход\n"
    "\n"
    "Tab дополняет команды и ходы. Все команды: help.\n"
    "Сообщения и справка по-русски: stolb --lang ru.\n";

static void write_rules(FILE *out, const Variant *variant) {
  fputs(_(variant->help->rules), out);
  for (const Variant *const *other = VARIANTS; *other; other++)
    if (*other != variant)
      fprintf(out, _("For %s, see 'help %s'; 'rules %s' turns to it.\n"), _((*other)->name),
              (*other)->presets[0], (*other)->presets[0]);
}

static void write_options(FILE *out, const Variant *variant) {
  Rules rules = variant_preset(variant, 0);
  fprintf(out, _("The rule options, with the values of the preset %s first:\n"),
          variant->presets[0]);
  for (const RuleOption *option = variant->options; option->key; option++) {
    LongText value = rule_value_text(&rules, option);
    int column = fprintf(out, "  %s=%s", option->key,
                         option == variant->options ? option->form : value.text);
    for (int i = 0; option->values[i]; i++)
      if (strcmp(option->values[i], value.text) != 0)
        column += fprintf(out, "|%s", option->values[i]);
    fprintf(out, "%*s%s\n", column < 26 ? 26 - column : 1, "", _(option->help));
  }
  fputc('\n', out);
}

static void write_notation(FILE *out, const Variant *variant) {
  fputs(_(variant->help->notation), out);
}

/* A reader of Russian may never see another page, so this one has every game. */
static void write_russian(FILE *out, const Variant *variant) {
  fprintf(out, "stolb — программа для анализа столбовых игр.\n\n%s\n", variant->help->russian);
  for (const Variant *const *other = VARIANTS; *other; other++)
    if (*other != variant) fprintf(out, "%s\n", (*other)->help->russian);
}

const Topic TOPICS[] = {{"rules", write_rules},
                        {"options", write_options},
                        {"notation", write_notation},
                        {"agents", .text = AGENTS},
                        {"engines", .text = ENGINES},
                        {"games", .text = GAMES},
                        {"ru", write_russian, RUSSIAN_COMMANDS},
                        {0}};
