/* Playing against agents, with the dice thrown for you and perhaps a clock. */
#include <string.h>

#include "commands/play.h"
#include "stolb/agent_text.h"

enum { MOST_MOVES_AT_ONCE = 3000, MOST_PASSES_IN_A_ROW = 60, LONGEST_CLOCK_MINUTES = 100000 };

double versus_time_left(const Session *session) {
  const Versus *versus = &session->now.versus;
  if (!versus->on || versus->deadline <= 0 || session_outcome(session).ending) return -1;
  double left = versus->deadline - clock_seconds();
  return left > 0 ? left : 0;
}

static void report_ending(Call *call) {
  Outcome outcome = session_outcome(call->session);
  if (!outcome.ending) return;
  result_outcome(call->result, outcome);
  result_text(call->result, "ending", position_summary(&call->session->position, outcome).text);
}

bool versus_check_clock(Call *call, bool *expired) {
  Session *session = call->session;
  State *now = &session->now;
  *expired = versus_time_left(session) == 0 && !session->frozen;
  if (!*expired) return true;
  /* A record has one ending, that of its main line, and this is where the game ended. */
  NodeId node = game_line_end(now->game, now->node);
  if (!session_go(session, node, call->error) || !game_promote(now->game, node, call->error))
    return false;
  if (!game_add_note(now->game, node, NOTE_VERDICT, ending_name(ENDING_TIME), "*", call->error))
    return false;
  report_ending(call);
  return true;
}

static bool throw_dice(Call *call) {
  Session *session = call->session;
  result_count(call->result, "seed", session->seed);
  return session->position.turn.roll ||
         session_roll(session, rules_throw(&session->position.rules, &session->now.dice),
                      call->error);
}

/* A person with no move passes without being asked. */
static bool next_move(Call *call, bool *moved) {
  Session *session = call->session;
  const Position position = session->position;
  Versus versus = session->now.versus;
  const Agent *agent =
      bits_have(versus.machines, position.turn.side) ? &versus.agents[position.turn.side] : NULL;
  Move move = move_pass(position.turn.roll);
  *moved = agent || !position_able_faces(&position, position_faces(&position));
  /* Choices have their own stream, so the dice fall the same whoever plays. */
  Rng choices = rng_stream(session->now.dice.state, position.turn.roll);
  if (agent && !agent_choose(agent, &position, &choices, &session->control, &move, call->error))
    return false;
  bool expired;
  if (!versus_check_clock(call, &expired)) return false;
  return expired || !*moved || call_play_move(call, move, agent);
}

void versus_pause(Session *session) {
  Versus *versus = &session->now.versus;
  if (versus->on && !versus->paused)
    notice(&session->notices, "play is paused; 'versus' goes on from here");
  versus->paused = true;
}

bool versus_continue(Call *call) {
  Session *session = call->session;
  if (!session->now.versus.on || session->now.versus.paused) return true;
  bool moved = true;
  for (int moves = 0, passes = 0; moved && !session_outcome(session).ending; moves++) {
    if (moves == MOST_MOVES_AT_ONCE || passes == MOST_PASSES_IN_A_ROW) {
      session->now.versus.paused = true;
      result_text(call->result, "ending",
                  "no end is in sight, so play is paused; 'versus' goes on");
      break;
    }
    if (!control_proceed(&session->control, 0, call->error) || !throw_dice(call) ||
        !next_move(call, &moved))
      return false;
    passes =
        step_is_pass(game_node(session->now.game, session->now.node)->move.step) ? passes + 1 : 0;
  }
  report_ending(call);
  return true;
}

static bool is_person(const char *text) {
  return text_same(text, "person") || text_same(text, "me") || text_same(text, "human");
}

static bool seat_player(Call *call, Versus *versus, int colour, const char *others) {
  const Position *position = &call->session->position;
  const char *text = call_option(call, colour_letter(colour));
  if (text && !call_needs_player(call, colour)) return false;
  if (!text) text = others;
  if (!bits_have(position->players, colour) || is_person(text)) return true;
  versus->machines |= 1U << colour;
  return agent_parse(text, call->session->plugins, &versus->agents[colour], call->error);
}

static bool arrange(Call *call, Versus *versus) {
  const Position *position = &call->session->position;
  bool person_named = false;
  for (int colour = 0; colour < COLOURS; colour++) {
    const char *text = call_option(call, colour_letter(colour));
    person_named |= text && is_person(text);
  }
  const char *opponent = call->word_count > 0 ? call->words[0] : "search";
  /* Unless you named your seat, you take the first that is free, from the side to move on. */
  for (int i = 0; i < COLOURS; i++) {
    int colour = (position->turn.side + i) % COLOURS;
    bool yours = !person_named && bits_have(position->players, colour) &&
                 !call_option(call, colour_letter(colour));
    person_named |= yours;
    if (!seat_player(call, versus, colour, yours ? "person" : opponent)) return false;
  }
  double minutes = 0;
  const char *clock = call_option(call, "clock");
  if (clock &&
      !decimal_parse(clock, "clock, in minutes,", LONGEST_CLOCK_MINUTES, &minutes, call->error))
    return false;
  versus->deadline = clock ? clock_seconds() + 60 * minutes : 0;
  return true;
}

static bool run_versus(Call *call) {
  Session *session = call->session;
  Versus versus = {.on = call->word_count == 0 || !text_same(call->words[0], "off")};
  if (versus.on && !call_needs_moves(call)) return false;
  if (versus.on && session->now.versus.on && call->word_count + call->option_count == 0)
    versus = session->now.versus;
  else if (versus.on && !arrange(call, &versus))
    return false;
  if (!session_note_change(session, call->error)) return false;
  versus.paused = false;
  session->now.versus = versus;
  json_t *seats = result_object(call->result, "seats");
  FOR_EACH_BIT (colour, versus.on ? session->position.players : 0) {
    LongText player = bits_have(versus.machines, colour) ? agent_text(&versus.agents[colour])
                                                         : (LongText){"person"};
    result_text(seats, colour_letter(colour), player.text);
    const char *tag = colour_tag(colour);
    if (!game_find_note(session->now.game, ROOT, NOTE_TAG, tag) &&
        !game_set_tag(session->now.game, tag, player.text, call->error))
      return false;
  }
  return versus_continue(call);
}

static void render_versus(const View *view, const Call *call) {
  const char *seat;
  json_t *player;
  json_object_foreach (json_object_get(call->result, "seats"), seat, player)
    if (view->interactive)
      fprintf(view->out, "%s is played by %s\n", letter_colour_name(seat),
              strcmp(json_string_value(player), "person") == 0 ? "you" : json_string_value(player));
  render_played(view, call);
}

const Command VERSUS_COMMANDS[] = {
    {"versus", "[AGENT|off] [w=PLAYER] [r=PLAYER] [b=PLAYER] [g=PLAYER] [clock=MINUTES]", 0, 1,
     run_versus, render_versus, .flags = FREE_WORDS,
     .summary = "play against agents, with the dice thrown for you",
     .details =
         "A PLAYER is 'person' or an agent (see 'help agents'). Unless you name a person, you take "
         "the first free seat from the side to move on; AGENT, or else search, takes the rest. "
         "Then type your moves: 'undo' takes one back with the replies. One clock runs for the "
         "whole game, five to seven minutes in the book; when it is out, the score decides. "
         "Walking through the game pauses the play; a new game, an edit or 'versus off' ends it.",
     .examples = "versus\nversus greedy b=person clock=5\nversus off"},
    {0},
};
