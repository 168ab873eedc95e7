#include "fuzz.h"
#include "stolb/play/agent.h"
#include "stolb/record/clock.h"

static void fuzz(char *text, size_t size) {
  Rules rules = fuzz_position(size).rules, again = rules_default();
  Agent agent;
  Error error;
  if (rules_parse(text, NULL, &rules, NULL, &error))
    REQUIRE(rules_parse(rules_text(&rules).text, NULL, &again, NULL, &error) &&
            rules_equal(&rules, &again));
  TimeControl control;
  if (time_control_parse(text, &control, &error))
    REQUIRE(time_control_parse(time_control_text(control).text, &control, &error));
  Roster roster = {0};
  if (agent_parse(text, &roster, &agent, &error))
    REQUIRE(agent_parse(agent_text(&agent).text, &roster, &agent, &error));
  net_files_close(roster.nets);
}
