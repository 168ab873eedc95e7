#include "fuzz.h"
#include "session.h"
#include "session/complete.h"
#include "stolb/variants/position.h"

/* Those that touch no file and run no program. */
static const char HARMLESS[] =
    " rules preset new position show status moves roll play versus put clear board side carry "
    "mirror rotate undo redo back forward goto history "
    "variations enter promote comment mark tag perft divide go stats hint follow mate odds review "
    "help "
    "resign echo explain best view delete strip ";

static void fuzz(char *text, size_t size) {
  Session session;
  Error error;
  int polls = 0;
  open_impatient_session(&session, size, &polls);
  Command harmless[sizeof HARMLESS / 2] = {0};
  size_t kept = 0;
  for (size_t i = 0; i < session.commands.size; i++) {
    char word[40];
    snprintf(word, sizeof word, " %s ", session.commands.items[i]->name);
    if (!strstr(HARMLESS, word)) continue;
    harmless[kept] = *session.commands.items[i];
    session.commands.items[kept++] = session.commands.items[i];
  }
  session.commands.size = kept;
  /* Dispatch falls back on the built-in commands, so those must be harmless too. */
  session.families = (const Command *const[]){harmless, NULL};
  /* An engine's text is read, but it is never run. */
  Roster roster = {0};
  Agent agent, again;
  REQUIRE(roster_add_engine(&roster, "mine", "true", &error));
  if (text_starts(text, "mine") && !text_contains_any_case(text, "net") &&
      agent_parse(text, &roster, &agent, &error))
    REQUIRE(agent_parse(agent_text(&agent).text, &roster, &again, &error) &&
            again.engine == agent.engine);
  roster_close(&roster);
  for (int lines = 0; text && lines < 20; lines++) {
    const char *line = strsep(&text, "\n");
    if (text_contains_any_case(line, "log")) continue; /* That option writes a file. */
    Position before = session.position;
    json_decref(session_complete(&session, line, "n").words);
    if (!session_run(&session, line, &(Sink){.emit = render}, &error))
      REQUIRE(position_equal(&before, &session.position));
  }
  session_close(&session);
}
