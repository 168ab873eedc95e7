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

/* The one clock needs a score to decide the game by. Without that, clock= is a time control too. */
static bool set_clocks(Call *call, Versus *versus) {
  const Position *position = &call->session->position;
  const char *clock = call_option(call, "clock");
  TimeControl control = {0};
  double minutes = 0;
  if (!call_time_control(call, &control) ||
      (clock && !decimal_parse(clock, N_("clock, in minutes,"), LONGEST_CLOCK_MINUTES, &minutes,
                               call->error)))
    return false;
  if (clock && variant_of(position)->score_decides)
    versus->clock = clock_start(minutes);
  else if (clock && control.seconds > 0)
    return fail_usage(call, "here clock= and tc= both set each player's clock, so give one");
  else if (clock)
    control.seconds = 60 * minutes;
  versus->clocks = clocks_set(control, position->players);
  return control.seconds == 0 || (session_note_change(call->session, call->error) &&
                                  game_set_tag(call->session->now.game, TIME_CONTROL_TAG,
                                               time_control_text(control).text, call->error));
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
  return set_clocks(call, versus);
}

static bool run_versus(Call *call) {
  Session *session = call->session;
  Versus versus = {.on = call->word_count == 0 || !text_same(call->words[0], "off")};
  if (versus.on && !call_needs_moves(call)) return false;
  bool only_tutor = call_option(call, "tutor") && call->option_count == 1;
  if (versus.on && session->now.versus.on && !call->word_count &&
      (!call->option_count || only_tutor))
    versus = session->now.versus;
  else if (versus.on && !arrange(call, &versus))
    return false;
  if (!call_switch(call, "tutor", &versus.tutor) || !session_note_change(session, call->error))
    return false;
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
      view_printf(view, "%s is played by %s\n", letter_colour_name(seat),
                  strcmp(json_string_value(player), "person") == 0 ? _("you")
                                                                   : json_string_value(player));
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
     "[AGENT|off] [w=PLAYER] [r=PLAYER] [b=PLAYER] [g=PLAYER] [clock=MINUTES] "
     "[tc=SECONDS+INCREMENT] [tutor=on|off] [timeout=SECONDS] [log=FILE]",
     0, 1, run_versus, render_versus, .flags = FREE_WORDS,
     .summary = N_("play against agents, with the dice thrown for you"),
     .details =
         N_("A PLAYER is 'person' or an agent (see 'help agents'). Unless you name a person, you "
            "take the first free seat from the side to move on; AGENT, or else search, takes the "
            "rest. Then type your moves: 'undo' takes one back with the replies. tc= gives each "
            "player a clock, and one whose time runs out loses. In Tavreli so does clock=. In "
            "Kremlin checkers that is one clock for the whole game, five to seven minutes in the "
            "book, and then the score decides. With tutor=on, a move of yours that 'review' would "
            "mark ? or ?? is explained, and you may take it back. Walking through the game pauses "
            "the play; a new game, an edit or 'versus off' ends it."),
     .examples = "versus\nversus greedy b=person clock=5\nversus tc=60+1\nversus search,level=2 "
                 "tutor=on\nversus off"},
    {"resign", "[COLOUR]", 0, 1, run_resign, render_played, .brief = "winners",
     .summary = N_("end a game of two players, as a loss for one"),
     .details =
         N_("By default the person playing against an agent resigns, or else the side to move. "
            "Outside 'versus' you can still analyse the board, and play on."),
     .examples = "rules duel\nresign b"},
    {0},
};
