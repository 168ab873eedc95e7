#include <assert.h>
#include <inttypes.h>
#include <string.h>

#include "stolb/base/words.h"
#include "stolb/play/agent.h"

enum { LEVEL, DEPTH, NODE_BUDGET, TIME, ALLY, EVAL, NET, TIMEOUT, NOTATION, UNKNOWN };
enum { LONGEST_SECONDS = 1000000 };

const char *const AGENT_NAMES[] = {"random", "greedy", "search", "classic", NULL};
const char *const AGENT_OPTIONS[] = {"level", "depth", "nodes",   "time",     "ally",
                                     "eval",  "net",   "timeout", "notation", NULL};

/* The word's index in the list, or else the list's length, having offered every name. */
static int find_name(const char *const *names, Nearest *nearest) {
  int index = 0;
  for (; names[index] && strcmp(names[index], nearest->word) != 0; index++)
    nearest_offer(nearest, names[index]);
  return index;
}

static const Plugin *find_plugin(const Plugin *plugin, bool chooses, Nearest *nearest) {
  for (; plugin; plugin = plugin->next) {
    if (chooses == (plugin->evaluate != NULL)) continue;
    if (strcmp(plugin->name, nearest->word) == 0) break;
    nearest_offer(nearest, plugin->name);
  }
  return plugin;
}

/* A plugin hides a built-in agent of its name. */
static bool set_kind(Agent *agent, const char *name, const Plugin *plugins, Error *error) {
  Nearest nearest = {.word = name};
  agent->plugin = find_plugin(plugins, true, &nearest);
  agent->kind = agent->plugin ? AGENT_PLUGIN : (AgentKind)find_name(AGENT_NAMES, &nearest);
  agent->engine = agent->plugin ? agent->plugin->engine : NULL;
  if (agent->plugin || agent->kind != AGENT_PLUGIN) return true;
  nearest_report(&nearest, "unknown agent", error);
  if (!nearest.name)
    error_append(error, "; the built-in ones are random, greedy, search, classic and perfect");
  return false;
}

static bool set_option(Agent *agent, const char *key, const char *value, const Plugin *plugins,
                       EngineSettings *settings, Error *error) {
  Nearest nearest = {.word = key};
  int option = find_name(AGENT_OPTIONS, &nearest);
  if (option == UNKNOWN) {
    nearest_report(&nearest, "unknown agent option", error);
    return false;
  }
  if (!value || option == NET)
    return fail(error, ERROR_USAGE, "%s needs a value, as in %s=VALUE", key, key);
  if (agent->kind == AGENT_PLUGIN && agent->plugin->rate)
    return fail(error, ERROR_USAGE, "%s takes no options", agent->plugin->name);
  if (option == TIMEOUT && !agent->engine)
    return fail(error, ERROR_USAGE, "timeout= is for engines; a search takes time=");
  if (option == NOTATION && !agent->engine)
    return fail(error, ERROR_USAGE, "notation= is for engines");
  if (option == ALLY && agent->engine)
    return fail(error, ERROR_USAGE, "an engine cannot be told of a pact");
  if (option != ALLY && !agent_searches(agent) &&
      (agent->kind != AGENT_PLUGIN || option == EVAL || option == LEVEL))
    return fail(error, ERROR_USAGE, "%s= is for search, and means nothing to %s", key,
                agent_text(agent).text);
  uint64_t number;
  switch (option) {
  case LEVEL:
    if (!number_parse(value, (Range){"level", 1, HIGHEST_LEVEL}, &number, error)) return false;
    agent->level = (int)number;
    return true;
  case DEPTH:
    if (!number_parse(value, (Range){"depth", 1, MAX_DEPTH, true}, &number, error)) return false;
    agent->budget.depth = (int)number;
    return true;
  case NODE_BUDGET:
    return number_parse(value, (Range){"nodes", 1, INT64_MAX}, &agent->budget.nodes, error);
  case TIME: return decimal_parse(value, "time", LONGEST_SECONDS, &agent->budget.seconds, error);
  case TIMEOUT: return decimal_parse(value, "timeout", LONGEST_TIMEOUT, &agent->timeout, error);
  case NOTATION: return notation_parse(value, &settings->notation, error);
  case ALLY:
    return colours_parse(value, &agent->allies, error) ||
           fail(error, ERROR_USAGE, "ally must be letters of w, r, b and g, not '%s'",
                excerpt(value).text);
  default:
    nearest = (Nearest){.word = value};
    agent->plugin = find_plugin(plugins, false, &nearest);
    if (!agent->plugin) nearest_report(&nearest, "unknown evaluation", error);
    return agent->plugin;
  }
}

/* Where the value starts, if the text starts with the option and '='; otherwise NULL. */
static char *value_of_option(char *text, const char *option) {
  if (!text_starts(text, option)) return NULL;
  text += strlen(option);
  text += text_spaces(text);
  return *text == '=' ? text + 1 : NULL;
}

static bool starts_option(char *text) {
  if (*text != ',' && *text != ' ') return false;
  if (text_starts(text + strspn(text, ", "), ENGINE_OPTION)) return true;
  for (const char *const *option = AGENT_OPTIONS; *option; option++)
    if (value_of_option(text + strspn(text, ", "), *option)) return true;
  return false;
}

static bool add_engine_option(char *text, EngineSettings *settings, Error *error) {
  char *value = text;
  const char *name = text_trim(strsep(&value, "="));
  if (!*name || !value)
    return fail(error, ERROR_USAGE, "an engine's option is written as in option.Hash=64");
  size_t used = strlen(settings->options), room = sizeof settings->options - used;
  if ((size_t)snprintf(settings->options + used, room, "%s=%s\n", name, text_trim(value)) >= room)
    return fail(error, ERROR_LIMIT, "an engine's options may take at most %zu bytes in all",
                sizeof settings->options - 1);
  return true;
}

/* A file's name and an engine's option keep their case, their spaces and their commas, so they are
   taken out before the rest is read. Each runs to the next option. */
static bool take_verbatim(char *text, Roster *roster, Agent *agent, EngineSettings *settings,
                          Error *error) {
  for (char *item = text; *item; item++) {
    if (item > text && !strchr(", ", item[-1])) continue;
    char *net = value_of_option(item, "net");
    char *start = text_starts(item, ENGINE_OPTION) ? item + strlen(ENGINE_OPTION) : net,
         *end = start;
    /* The name of an engine's option may end in one of ours, as Skill Level does. */
    if (start && !net) end += strcspn(start, "=,");
    while (end && *end && !starts_option(end)) end++;
    if (end == start) continue;
    char next = *end;
    *end = '\0';
    if (!net && strpbrk(start, "\r\n"))
      return fail(error, ERROR_USAGE, "an engine's option cannot hold a line break");
    if (net ? !(agent->net = net_file_open(&roster->nets, text_trim(net), roster->presets, error))
            : !add_engine_option(start, settings, error))
      return false;
    *end = next;
    memset(item, ' ', (size_t)(end - item));
  }
  return true;
}

bool agent_parse(const char *text, Roster *roster, Agent *agent, Error *error) {
  *agent = (Agent){.kind = AGENT_SEARCH};
  SCOPED char *copy = text_copy(text, error);
  if (!copy) return false;
  EngineSettings settings = {0};
  bool read = take_verbatim(copy, roster, agent, &settings, error);
  text_fold(copy);
  bool is_empty = !agent->net && !copy[strspn(copy, " ,")];
  char *list = copy, *key, *value;
  for (bool first = true; read && list_next(&list, &key, &value); first = false)
    read = first && !value ? set_kind(agent, key, roster->plugins, error)
                           : set_option(agent, key, value, roster->plugins, &settings, error);
  if (read && *settings.options && !agent->engine)
    return fail(error, ERROR_USAGE, "option.NAME= is for engines");
  if (read && is_empty)
    return fail(error, ERROR_USAGE,
                "the agent is empty: give one such as greedy or search,depth=3");
  if (read && agent->net && (agent->kind != AGENT_SEARCH || agent->plugin))
    return fail(error, ERROR_USAGE,
                agent->kind == AGENT_SEARCH ? N_("net= is for search, in place of eval=")
                                            : N_("net= is for search, and no other agent"));
  return read && (!agent->engine || (agent->engine = engine_with(agent->engine, &settings, error)));
}

LongText agent_text(const Agent *agent) {
  LongText result;
  const char *name = agent->kind == AGENT_PLUGIN ? agent->plugin->name : AGENT_NAMES[agent->kind];
  assert(name);
  char *out = stpcpy(result.text, name);
  const size_t room = 48;
  if (agent->level) out += snprintf(out, room, ",level=%d", agent->level);
  if (agent->budget.depth) out += snprintf(out, room, ",depth=%d", agent->budget.depth);
  if (agent->budget.nodes) out += snprintf(out, room, ",nodes=%" PRIu64, agent->budget.nodes);
  if (agent->budget.seconds > 0)
    out = stpcpy(stpcpy(out, ",time="), decimal_text(agent->budget.seconds).text);
  if (agent->allies) out += snprintf(out, room, ",ally=%s", colours_text(agent->allies).text);
  if (agent->net) stpcpy(stpcpy(out, ",net="), agent->net->name);
  if (agent->plugin && agent_searches(agent)) snprintf(out, room, ",eval=%s", agent->plugin->name);
  if (!agent->engine) return result;
  EngineSettings settings = *engine_settings(agent->engine);
  if (settings.notation == NOTATION_CHESS) out = stpcpy(out, ",notation=chess");
  for (char *rest = settings.options; *rest; out += strlen(out))
    snprintf(out, (size_t)(result.text + sizeof result.text - out), "," ENGINE_OPTION "%s",
             strsep(&rest, "\n"));
  return result;
}
