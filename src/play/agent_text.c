#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "stolb/base/words.h"
#include "stolb/play/agent.h"

enum { DEPTH, NODE_BUDGET, TIME, ALLY, EVAL, UNKNOWN };
enum { LONGEST_SECONDS = 1000000 };

const char *const AGENT_NAMES[] = {"random", "greedy", "search", NULL};
const char *const AGENT_OPTIONS[] = {"depth", "nodes", "time", "ally", "eval", NULL};

/* The word's index in the list, or else the list's length, having offered every name. */
static int find_name(const char *const *names, Nearest *nearest) {
  int index = 0;
  for (; names[index] && strcmp(names[index], nearest->word) != 0; index++)
    nearest_offer(nearest, names[index]);
  return index;
}

static const Plugin *find_plugin(const Plugin *plugin, bool chooses, Nearest *nearest) {
  for (; plugin; plugin = plugin->next) {
    if (chooses != (plugin->choose != NULL)) continue;
    if (strcmp(plugin->name, nearest->word) == 0) break;
    nearest_offer(nearest, plugin->name);
  }
  return plugin;
}

static bool set_kind(Agent *agent, const char *name, const Plugin *plugins, Error *error) {
  Nearest nearest = {.word = name};
  agent->kind = (AgentKind)find_name(AGENT_NAMES, &nearest);
  if (agent->kind != AGENT_PLUGIN) return true;
  agent->plugin = find_plugin(plugins, true, &nearest);
  if (agent->plugin) return true;
  nearest_report(&nearest, "agent", error);
  if (!nearest.name)
    error_append(error, "; the built-in ones are random, greedy, search and perfect");
  return false;
}

static bool set_option(Agent *agent, const char *key, const char *value, const Plugin *plugins,
                       Error *error) {
  Nearest nearest = {.word = key};
  int option = find_name(AGENT_OPTIONS, &nearest);
  if (option == UNKNOWN) {
    nearest_report(&nearest, "agent option", error);
    return false;
  }
  if (!value) return fail(error, ERROR_USAGE, "%s needs a value, as in %s=VALUE", key, key);
  if (agent->kind == AGENT_PLUGIN && agent->plugin->rate)
    return fail(error, ERROR_USAGE, "%s takes no options", agent->plugin->name);
  if (option != ALLY && agent->kind != AGENT_SEARCH &&
      (agent->kind != AGENT_PLUGIN || option == EVAL))
    return fail(error, ERROR_USAGE, "%s= is for search, and means nothing to %s", key,
                agent_text(agent).text);
  uint64_t depth;
  switch (option) {
  case DEPTH:
    if (!number_parse(value, (Range){"depth", 1, MAX_DEPTH, true}, &depth, error)) return false;
    agent->budget.depth = (int)depth;
    return true;
  case NODE_BUDGET:
    return number_parse(value, (Range){"nodes", 1, INT64_MAX, false}, &agent->budget.nodes, error);
  case TIME: return decimal_parse(value, "time", LONGEST_SECONDS, &agent->budget.seconds, error);
  case ALLY:
    return colours_parse(value, &agent->allies, error) ||
           fail(error, ERROR_USAGE, "ally must be letters of w, r, b and g, not '%s'",
                excerpt(value).text);
  default:
    nearest = (Nearest){.word = value};
    agent->plugin = find_plugin(plugins, false, &nearest);
    if (!agent->plugin) nearest_report(&nearest, "evaluation", error);
    return agent->plugin;
  }
}

bool agent_parse(const char *text, const Plugin *plugins, Agent *agent, Error *error) {
  *agent = (Agent){.kind = AGENT_SEARCH};
  char *folded = text_folded(text, error), *list = folded, *key, *value;
  bool read = folded, first = true;
  for (; read && list_next(&list, &key, &value); first = false)
    read = first && !value ? set_kind(agent, key, plugins, error)
                           : set_option(agent, key, value, plugins, error);
  free(folded);
  return read && (!first || fail(error, ERROR_USAGE,
                                 "the agent is empty: give one such as greedy or search,depth=3"));
}

LongText agent_text(const Agent *agent) {
  LongText result;
  char *out = stpcpy(result.text,
                     agent->kind == AGENT_PLUGIN ? agent->plugin->name : AGENT_NAMES[agent->kind]);
  const size_t room = 48;
  if (agent->budget.depth) out += snprintf(out, room, ",depth=%d", agent->budget.depth);
  if (agent->budget.nodes) out += snprintf(out, room, ",nodes=%" PRIu64, agent->budget.nodes);
  if (agent->budget.seconds > 0)
    out = stpcpy(stpcpy(out, ",time="), decimal_text(agent->budget.seconds).text);
  if (agent->allies) out += snprintf(out, room, ",ally=%s", colours_text(agent->allies).text);
  if (agent->plugin && agent->kind == AGENT_SEARCH)
    snprintf(out, room, ",eval=%s", agent->plugin->name);
  return result;
}
