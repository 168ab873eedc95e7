#include <stdlib.h>

#include "stolb/play/agent.h"

bool roster_add_engine(Roster *roster, const char *name, const char *command, Error *error) {
  Plugin *plugin = allocate(sizeof *plugin, error);
  if (!plugin || !(plugin->engine = engine_new(plugin->name, command, &roster->log, error))) {
    free(plugin);
    return false;
  }
  snprintf(plugin->name, sizeof plugin->name, "%s", name);
  plugin->next = roster->plugins;
  roster->plugins = plugin;
  return true;
}

Engine *roster_find_engine(const Roster *roster, const char *name) {
  const Plugin *plugin = roster->plugins;
  while (plugin && (plugin->evaluate || !text_same(plugin->name, name))) plugin = plugin->next;
  return plugin ? plugin->engine : NULL;
}

void roster_quit_engines(const Roster *roster) {
  for (const Plugin *plugin = roster->plugins; plugin; plugin = plugin->next)
    if (plugin->engine) engine_quit(plugin->engine);
}

/* The other plugins belong to those who added them. */
void roster_close(Roster *roster) {
  for (Plugin *plugin = roster->plugins, *next; plugin; plugin = next) {
    next = plugin->next;
    if (!plugin->engine) continue;
    engine_free(plugin->engine);
    free(plugin);
  }
  engine_log_close(&roster->log);
  net_files_close(roster->nets);
}
