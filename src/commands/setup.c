/* Choosing the rules and the position. */
#include <string.h>

#include "commands/families.h"
#include "commands/play.h"
#include "output/values.h"
#include "stolb/variants/notation.h"
#include "stolb/variants/position.h"

static bool run_rules(Call *call) {
  SCOPED char *text = call_join(call, 0);
  bool ran = text && (call->word_count == 0 || session_set_rules(call->session, text, call->error));
  result_position(call->result, &call->session->position);
  result_set(call->result, "options", json_rules(&call->session->position.rules));
  const Variant *variant = variant_of(&call->session->position);
  if (variant->file) result_text(call->result, "source", source_text(variant).text);
  return ran;
}

static void render_rules(const View *view, const Call *call) {
  if (!call->changed || view->interactive)
    fprintf(view->out, "%s\n", field_text(call->result, "rules"));
}

static bool run_new(Call *call) {
  return session_set_position(call->session, "startpos", call->error);
}

static bool run_position(Call *call) {
  int total = call->word_count, moves = 0;
  while (moves < total && !text_same(call->words[moves], "moves")) moves++;
  call->word_count = moves;
  bool fen = moves > 0 && text_same(call->words[0], "fen");
  SCOPED char *text = call_join(call, fen);
  call->word_count = total;
  bool ran = text && (moves == 0 || session_set_position(call->session, text, call->error)) &&
             call_play_moves(call, moves + 1);
  result_text(call->result, "position", position_text(&call->session->position).text);
  return ran;
}

static void render_position(const View *view, const Call *call) {
  if (call->word_count == 0) fprintf(view->out, "%s\n", field_text(call->result, "position"));
}

/* The current rules, starting from the board that this game began with. */
static bool add_preset_as_set_up(Session *session, const char *name, Error *error) {
  const Position *start = game_start(session->now.game);
  Rules rules;
  Position fresh;
  if (!rules_starting_at(start, &rules, error)) return false;
  position_start(&fresh, &rules);
  if (fresh.turn.side != start->turn.side)
    notice(&session->notices, "a preset holds only the board, so %s will move first",
           colour_name(fresh.turn.side));
  return session_add_preset(session, name, &rules, error);
}

static bool run_preset(Call *call) {
  const Presets *presets = &call->session->presets;
  if (call->word_count > 0) {
    text_fold(call->words[0]);
    SCOPED char *text = call_join(call, 1);
    Rules rules = rules_default();
    bool added =
        text && (*text ? rules_parse(text, presets, &rules, NULL, call->error) &&
                             session_add_preset(call->session, call->words[0], &rules, call->error)
                       : add_preset_as_set_up(call->session, call->words[0], call->error));
    if (!added) return false;
  }
  json_t *listed = result_object(call->result, "presets");
  for (int i = 0; game_name(presets, i); i++)
    result_text(listed, game_name(presets, i), game_name(presets, i));
  for (size_t i = 0; i < presets->size; i++)
    result_text(listed, presets->items[i].name, rules_text(&presets->items[i].rules).text);
  return true;
}

static void render_preset(const View *view, const Call *call) {
  if (call->word_count > 0) return;
  FOR_EACH_FIELD (name, rules, json_object_get(call->result, "presets"))
    fprintf(view->out, "%-12s %s\n", name,
            strcmp(name, json_string_value(rules)) == 0 ? _("(built in)")
                                                        : json_string_value(rules));
}

const Command SETUP_COMMANDS[] = {
    {"rules", "[RULES]", 0, MANY, run_rules, render_rules, .flags = FREE_WORDS,
     .heading = N_("Setting up"), .summary = N_("print or set the rules"),
     .details =
         N_("A preset or start= begins a new game. Other options keep the board, the side and "
            "the turn counter, and clear the roll and the game record. NAME.lua runs that "
            "file, and turns to its game: see 'help games'."),
     .examples = "rules duel\nrules dice=2, play=all"},
    {"preset", "[NAME [RULES]]", 0, MANY, run_preset, render_preset, .flags = FREE_WORDS,
     .summary = N_("list the presets, or name one of your own"),
     .details = N_("Without RULES it names the current rules, with the board that this game began "
                   "with as their start. Saved files spell your presets out."),
     .examples = "preset\npreset blitz duel,dice=2,limit=40"},
    {"new", "", 0, 0, run_new, .summary = N_("go to the start position"), .examples = "new"},
    {"position", "[POSITION] [moves MOVE...]", 0, MANY, run_position, render_position,
     .flags = FREE_WORDS, .summary = N_("print or set the position"),
     .details = N_(
         "It also takes 'startpos' and 'fen POSITION', as chess engines do. See 'help notation'."),
     .examples = "position 4/1(wbw)*1/4/b2w w N 12\nposition startpos moves Nb1-c3"},
    {0},
};
