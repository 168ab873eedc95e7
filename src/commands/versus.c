/* versus and resign. */
#include <string.h>

#include "commands/families.h"
#include "commands/play.h"
#include "output/values.h"
#include "session/versus.h"

enum { LONGEST_CLOCK_MINUTES = 100000 };

static bool is_person(const char *text) {
  return text && (text_same(text, "person") || text_same(text, "me") || text_same(text, "human"));
}

static bool seat_player(Call *call, Versus *versus, Colour colour, const char *others) {
  const Position *position = &call->session->position;
  const char *text = call_option(call, colour_letter(colour));
  if (text && !call_needs_player(call, colour)) return false;
  if (!text) text = others;
  if (!bits_have(position->players, colour) || is_person(text)) return true;
  versus->machines |= 1U << colour;
  return call_agent_or(call, text, "search", position, &versus->agents[colour]);
}

static bool arrange(Call *call, Versus *versus) {
  const Position *position = &call->session->position;
  bool person_named = false;
  for (Colour colour = 0; colour < COLOURS; colour++)
    person_named |= is_person(call_option(call, colour_letter(colour)));
  /* Unless you named your seat, you take the first that is free, from the side to move on. */
  for (int i = 0; i < COLOURS; i++) {
    Colour colour = (position->turn.side + i) % COLOURS;
    bool yours = !person_named && bits_have(position->players, colour) &&
                 !call_option(call, colour_letter(colour));
    person_named |= yours;
    if (!seat_player(call, versus, colour, yours ? "person" : call->words[0])) return false;
  }
  double minutes = 0;
  const char *clock = call_option(call, "clock");
  if (clock &&
      !decimal_parse(clock, "clock, in minutes,", LONGEST_CLOCK_MINUTES, &minutes, call->error))
    return false;
  if (clock) versus->clock = clock_start(minutes);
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
  return call_continue_versus(call);
}

static void render_versus(const View *view, const Call *call) {
  FOR_EACH_FIELD (seat, player, json_object_get(call->result, "seats"))
    if (view->interactive)
      fprintf(view->out, "%s is played by %s\n", letter_colour_name(seat),
              strcmp(json_string_value(player), "person") == 0 ? "you" : json_string_value(player));
  render_played(view, call);
}

/* Against an agent, it is the person who resigns, whoever is to move. */
static Colour usual_resigner(const Session *session) {
  ColourSet people = session->position.players & ~session->now.versus.machines;
  return bits_count(people) == 1 ? bits_first(people) : session->position.turn.side;
}

static bool run_resign(Call *call) {
  Session *session = call->session;
  ColourSet players = session->position.players;
  Colour loser = usual_resigner(session);
  bool expired;
  if (call->word_count > 0 &&
      !(colour_parse(call->words[0], &loser, call->error) && call_needs_player(call, loser)))
    return false;
  if (!call_check_clock(call, &expired) || expired) return expired;
  if (session_verdict(session).over)
    return fail(call->error, ERROR_ILLEGAL, "the game is over: %s", session_summary(session).text);
  if (bits_count(players) != 2)
    return fail(call->error, ERROR_ILLEGAL,
                "only a game of two players can be resigned, and this has %d", bits_count(players));
  if (game_node(session->now.game, session->now.node)->child)
    return fail(call->error, ERROR_ILLEGAL,
                "moves follow this one, and a game ends at the end of a line; go 'forward' first");
  if (!session_conclude(session, REASON_RESIGNATION, players & ~(1U << loser), call->error))
    return false;
  call_report_ending(call);
  return true;
}

const Command VERSUS_COMMANDS[] = {
    {"versus",
     "[AGENT|off] [w=PLAYER] [r=PLAYER] [b=PLAYER] [g=PLAYER] [clock=MINUTES] [timeout=SECONDS]", 0,
     1, run_versus, render_versus, .flags = FREE_WORDS,
     .summary = "play against agents, with the dice thrown for you",
     .details =
         "A PLAYER is 'person' or an agent (see 'help agents'). Unless you name a person, you take "
         "the first free seat from the side to move on; AGENT, or else search, takes the rest. "
         "Then type your moves: 'undo' takes one back with the replies. One clock runs for the "
         "whole game, five to seven minutes in the book; when it is out, the score decides, or in "
         "Tavreli the game is shared. "
         "Walking through the game pauses the play; a new game, an edit or 'versus off' ends it.",
     .examples = "versus\nversus greedy b=person clock=5\nversus off"},
    {"resign", "[COLOUR]", 0, 1, run_resign, render_played, .brief = "winners",
     .summary = "end a game of two players, as a loss for one",
     .details = "By default the person playing against an agent resigns, or else the side to move. "
                "Outside 'versus' you can still analyse the board, and play on.",
     .examples = "rules duel\nresign b"},
    {0},
};
