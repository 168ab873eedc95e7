/* help, made from the command table. */
#include <string.h>

#include "commands/families.h"
#include "output/values.h"
#include "session/topics.h"

enum { WIDTH = 79, HEADING_WIDTH = 21 };

static void write_overview(const View *view, const Session *session) {
  view_printf(view, "Some things to try:\n%s  versus       play against the computer\n",
              _(variant_of(&session->position)->help->first_steps));
  const char *heading = "";
  int column = 0;
  for (size_t i = 0; i < session->commands.size; i++) {
    const Command *command = session->commands.items[i];
    bool new_group = command->heading && strcmp(heading, command->heading) != 0;
    if (new_group) heading = command->heading;
    if (new_group || column + (int)strlen(command->name) >= WIDTH) {
      fprintf(view->out, "\n%*s", PADDED(-HEADING_WIDTH, new_group ? _(heading) : ""));
      column = 1 + HEADING_WIDTH;
    }
    column += fprintf(view->out, " %s", command->name);
  }
  view_printf(view,
              "\n\n'help COMMAND' explains one, with examples; 'help commands' sums them all up.\n"
              "Other topics: rules, notation, agents, engines, tavreli. По-русски: help ru.\n");
  view_printf(view, "New here? See 'man stolb-tutorial'.\n");
}

static void write_summaries(const View *view, const Session *session) {
  for (size_t i = 0; i < session->commands.size; i++) {
    fprintf(view->out, "%-11s ", session->commands.items[i]->name);
    view_line(view, "", _(session->commands.items[i]->summary));
  }
}

static void write_command(const View *view, const Command *command) {
  view_paragraph(view, 0, usage_text(command).text);
  view_paragraph(view, 4, _(command->summary));
  if (command->details) {
    fputc('\n', view->out);
    view_paragraph(view, 4, _(command->details));
  }
  if (!command->examples) return;
  view_printf(view, "\n  For example:\n");
  view_paragraph(view, 4, command->examples);
}

/* A game's rules go by the name of its first preset, and any agent's name leads to `agents`. */
static bool write_topic(FILE *out, const Session *session, Nearest *nearest) {
  const char *name = nearest->word;
  for (const char *const *agent = AGENT_NAMES; *agent; agent++)
    if (text_same(name, *agent) && !session_find_command(session, name)) name = "agents";
  for (const Topic *topic = TOPICS; topic->name; topic++) {
    nearest_offer(nearest, topic->name);
    if (!text_same(name, topic->name)) continue;
    if (topic->write) topic->write(out, variant_of(&session->position));
    if (topic->text) fputs(_(topic->text), out);
    return true;
  }
  for (const Variant *const *variant = VARIANTS; *variant; variant++) {
    nearest_offer(nearest, (*variant)->presets[0]);
    if (!text_same(name, (*variant)->presets[0]) || session_find_command(session, name)) continue;
    fputs(_((*variant)->help->rules), out);
    return true;
  }
  return false;
}

static bool write_page(const Call *call, const View *view, const char *name) {
  const Session *session = call->session;
  const Command *command = session_find_command(session, name);
  Nearest nearest = {.word = name};
  bool is_topic = write_topic(view->out, session, &nearest);
  if (text_same(name, "options")) write_command(view, session_find_command(session, "rules"));
  if (command && !is_topic) write_command(view, command);
  if (text_same(name, "commands")) write_summaries(view, session);
  if (command || is_topic || text_same(name, "commands")) return true;
  for (size_t i = 0; i < session->commands.size; i++)
    nearest_offer(&nearest, session->commands.items[i]->name);
  nearest_report(&nearest, "unknown command or topic", call->error);
  return false;
}

static json_t *json_command(const Command *command) {
  return json_pack("{s:s,s:o,s:o,s:o}", "name", command->name, "usage", json_text(command->usage),
                   "summary", json_text(command->summary), "examples",
                   json_text(command->examples));
}

static bool run_help(Call *call) {
  const Session *session = call->session;
  TextStream stream;
  if (!text_stream_open(&stream, call->error)) return false;
  TRANSLATE_IF(call->sink->for_people);
  View view = {.out = stream.out};
  bool found = call->word_count == 0 || write_page(call, &view, call->words[0]);
  if (call->word_count == 0) write_overview(&view, session);
  result_set(call->result, "text", text_stream_close(&stream));
  json_t *commands = result_list(call->result, "commands");
  for (size_t i = 0; i < session->commands.size; i++)
    if (call->word_count == 0 || text_same(call->words[0], "commands") ||
        text_same(call->words[0], session->commands.items[i]->name))
      result_append(commands, json_command(session->commands.items[i]));
  return found;
}

static void render_help(const View *view, const Call *call) {
  view_page(view, field_text(call->result, "text"));
}

const Command HELP_COMMANDS[] = {
    {"help", "[COMMAND|TOPIC]", 0, 1, run_help, render_help, .heading = N_("The shell"),
     .summary = N_("list the commands, or explain one"),
     .details =
         N_("The topics are commands, rules, options, notation, agents, engines, games, kremlin, "
            "tavreli and ru."),
     .examples = "help perft\nhelp notation"},
    {0},
};
