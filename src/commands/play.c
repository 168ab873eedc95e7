/* Rolling and moving. */
#include "commands/play.h"

#include <string.h>

#include "commands/coach/coach.h"
#include "commands/families.h"
#include "output/values.h"
#include "session/versus.h"
#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"

/* Names the piece, since a K may have been meant as the knight. */
static LongText describe(const Position *position, Move move) {
  LongText result;
  StepFacts facts = move_facts(position, move);
  char *out = stpcpy(result.text, facts.piece ? shown_name(facts.piece) : _("passes"));
  if (!facts.piece) return result;
  const size_t room = 80;
  if (facts.count < facts.height)
    out += snprintf(out, room, _(", the top %d of %d"), facts.count, facts.height);
  if (facts.captured != NOBODY)
    out += snprintf(out, room, _(", captures %s"), colour_object(facts.captured));
  if (facts.freed != NOBODY) snprintf(out, room, _(", frees %s"), colour_object(facts.freed));
  return result;
}

static void report_move(void *host, const Position *position, Move move, const Agent *agent) {
  const Call *call = host;
  TRANSLATE_IF(call->sink->for_people);
  result_add(call->result, "played",
             json_pack("{s:s,s:s,s:s,s:s?}", "side", colour_letter(position->turn.side), "move",
                       move_record_text(position, move).text, "description",
                       describe(position, move).text, "agent",
                       agent ? agent_text(agent).text : NULL));
}

void call_report_ending(Call *call) {
  result_verdict(call->result, session_verdict(call->session));
  call_wording(call, result_text(call->result, "ending", session_summary(call->session).text));
}

bool call_check_clock(Call *call, bool *expired) {
  if (!versus_check_clock(call->session, expired, call->error)) return false;
  if (*expired) call_report_ending(call);
  return true;
}

bool call_continue_versus(Call *call) {
  Session *session = call->session;
  if (!versus_is_running(session)) return true;
  if (!session_is_over(session)) result_count(call->result, "seed", session->seed);
  if (!versus_continue(session, (Spectator){report_move, call}, call->error)) return false;
  if (session_is_over(session)) call_report_ending(call);
  if (session->now.versus.paused)
    result_text(call->result, "ending",
                call_wording(call, _("no end is in sight, so play is paused; 'versus' goes on")));
  return true;
}

bool call_play_move(Call *call, Move move) {
  report_move(call, &call->session->position, move, NULL);
  return session_play(call->session, move, call->error);
}

static bool play_text(Call *call, const char *text) {
  if (quiz_awaits_answer(call->session)) return call_answer_quiz(call, text);
  Move move;
  if (!move_parse(text, &call->session->position, &move, call->error) || !call_needs_moves(call))
    return false;
  return call_tutor(call, move) && (field_flag(call->result, "taken_back") ||
                                    (call_play_move(call, move) && call_continue_versus(call)));
}

/* Moves pasted from a game come with their turn numbers and marks, which are passed over. */
static size_t ornament_length(const char *text) {
  size_t digits = strspn(text, DIGITS), mark = mark_length(text + (*text == '('));
  if (*text == '(') return mark > 0 && text[mark + 1] == ')' ? mark + 2 : 0;
  if (*text == '*') return 1;
  if (digits > 0) return text[digits] == '.' ? turn_number_length(text) : 0;
  return mark >= move_length(text) ? mark : 0;
}

bool call_play_moves(Call *call, int first) {
  SCOPED char *words = call_join(call, first);
  if (!words) return false;
  for (char *comma = words; (comma = strchr(comma, ','));) *comma = ' ';
  for (char *text = words; !field_flag(call->result, "taken_back") &&
                           !json_object_get(call->result, "answers") &&
                           *(text += text_spaces(text));) {
    size_t length = ornament_length(text);
    if (length == 0) {
      length = move_length(text);
      length += strcspn(text + length, " ");
      if (text[length]) text[length++] = '\0';
      if (!play_text(call, text)) return false;
    }
    text += length;
  }
  return true;
}

static bool run_play(Call *call) {
  bool expired;
  if (!call_check_clock(call, &expired) || (!expired && !call_play_moves(call, 0))) return false;
  return expired || json_object_size(call->result) > 0 || fail_usage(call, "no move is given");
}

/* A batch knows its own moves, so it is told only the agents'. */
void render_played(const View *view, const Call *call) {
  FOR_EACH_ITEM (index, played, json_object_get(call->result, "played")) {
    if (!view->interactive && !*field_text(played, "agent")) continue;
    int side = letter_index(COLOUR_LETTERS, *field_text(played, "side"));
    fprintf(view->out, "%s%s%s: %s (%s)\n", view->colour ? colour_code(side) : "",
            colour_name(side), view->colour ? COLOUR_RESET : "", field_text(played, "move"),
            field_text(played, "description"));
  }
  if (*field_text(call->result, "ending")) view_line(view, "", field_text(call->result, "ending"));
  render_tutor(view, call);
  render_quiz(view, call);
}

/* It plays the roll that the game had here, if there is one. */
static bool run_best(Call *call) {
  Session *session = call->session;
  Agent agent;
  bool expired;
  if (!call_check_clock(call, &expired) || expired) return expired;
  if (!call_agent(call, 0, &agent) || !call_needs_moves(call)) return false;
  Roll recorded = session_recorded_roll(session);
  Move move;
  if ((recorded && !session_roll(session, recorded, call->error)) ||
      !session_throw(session, call->error) || !session_choose(session, &agent, &move, call->error))
    return false;
  result_count(call->result, "seed", session->seed);
  report_move(call, &session->position, move, &agent);
  return session_play(session, move, call->error) && call_continue_versus(call);
}

static bool run_roll(Call *call) {
  Session *session = call->session;
  Position position = session->position;
  if (!position.rules.dice.count) return fail_diceless(call->error);
  SCOPED char *text = call_join(call, 0);
  if (!text) return false;
  /* The faces may be written apart: roll Q N. */
  for (char *space; (space = strpbrk(text, " ,"));) memmove(space, space + 1, strlen(space));
  bool given = call->word_count > 0;
  if (given && !(roll_parse(text, &position.rules.dice, &position.turn.roll, call->error) &&
                 position_settle(&position, call->error)))
    return false;
  if ((!given || position.turn.roll) && !call_needs_moves(call)) return false;
  if (!given) {
    position.turn.roll = dice_throw(&position.rules.dice, &session->now.dice);
    result_count(call->result, "seed", session->seed);
  }
  Roll roll = position.turn.roll;
  result_set(call->result, "roll", json_roll(&position.rules.dice, roll));
  /* A game record can hold only whole throws at the start of a turn. Anything else is an edit. */
  bool turn_is_fresh = session->position.turn.roll == session->now.roll;
  if (turn_is_fresh && (!roll || roll_size(roll) == position.rules.dice.count))
    return session_roll(session, roll, call->error);
  return session_edit(session, &position, call->error);
}

const Command PLAY_COMMANDS[] = {
    {"roll", "[ROLL]", 0, MAX_DICE, run_roll, .heading = N_("Playing"),
     .summary = N_("throw the dice, or set the roll"),
     .details =
         N_("'roll -' takes the roll back. You need not roll: a move shows which face came up."),
     .examples = "roll\nroll N\nroll -"},
    {"play", "MOVE...", 1, MANY, run_play, render_played, .brief = "position",
     .summary = N_("make moves, all or none"),
     .details = N_("A move by itself is a command too. See 'help notation'."),
     .examples = "play Nb1-c3 Ra2-c2\nNb8c6"},
    {"best", "[AGENT] [timeout=SECONDS] [log=FILE]", 0, MANY, run_best, render_played,
     .brief = "played.1.move", .flags = FREE_WORDS,
     .summary = N_("make the best move, or the one that an agent chooses"),
     .details = N_("If the dice are not thrown, it takes the roll that the game had here, or else "
                   "throws them."),
     .examples = "roll Q\nbest\nbest greedy"},
    {0},
};
