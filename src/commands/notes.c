/* Comments, marks and tags. */
#include "commands/families.h"
#include "output/values.h"
#include "stolb/base/split.h"

static bool list_notes(Call *call, NodeId id, NoteKind kind, const char *key) {
  json_t *notes = json_notes(call->session->now.game, id, kind, call->error);
  result_set(call->result, key, notes);
  return notes;
}

static bool run_comment(Call *call) {
  const State *now = &call->session->now;
  const char *text = split_text(call->rest, call->buffer);
  return (!text || (session_note_change(call->session, call->error) &&
                    game_set_comment(now->game, now->node, text, call->error))) &&
         list_notes(call, now->node, NOTE_COMMENT, "comments");
}

static void render_comment(const View *view, const Call *call) {
  if (call->changed) return;
  FOR_EACH_ITEM (index, comment, json_object_get(call->result, "comments"))
    view_line(view, "", json_string_value(comment));
}

static bool run_mark(Call *call) {
  const State *now = &call->session->now;
  return session_note_change(call->session, call->error) &&
         game_set_mark(now->game, now->node, call->words[0], call->error);
}

static bool run_tag(Call *call) {
  Game *game = call->session->now.game;
  Word name;
  if (!split_word(&call->rest, &call->buffer, &name, call->error)) return false;
  const char *text = name.text ? split_text(call->rest, call->buffer) : NULL;
  call->words[0] = name.text;
  if (text && !(session_note_change(call->session, call->error) &&
                game_set_tag(game, name.text, text, call->error)))
    return false;
  if (name.text && !text && !game_find_note(game, ROOT, NOTE_TAG, name.text))
    return fail(call->error, ERROR_ILLEGAL, "the game has no tag %s", excerpt(name.text).text);
  return list_notes(call, ROOT, NOTE_TAG, "tags");
}

static void render_tag(const View *view, const Call *call) {
  if (call->changed) return;
  FOR_EACH_FIELD (name, text, json_object_get(call->result, "tags")) {
    if (!call->words[0]) fprintf(view->out, "%s: ", name);
    if (!call->words[0] || text_same(name, call->words[0]))
      view_line(view, "", json_string_value(text));
  }
}

const Command NOTE_COMMANDS[] = {
    {"comment", "[TEXT]", 0, MANY, run_comment, render_comment, .flags = RAW_LINE,
     .summary = N_("print or set the comment on the last move"),
     .details =
         N_("The text is the rest of the line, # and all; \"\" removes it. At the start of the "
            "game the comment is on the game."),
     .examples = "comment \"a quiet start\"\ncomment"},
    {"mark", "MARK", 1, 1, run_mark, .summary = N_("mark the last move"),
     .details = N_("A mark is one such as !, ?, !? or $14. \"\" removes it."),
     .examples = "Nb1-c3\nmark !?"},
    {"tag", "[NAME [TEXT]]", 0, MANY, run_tag, render_tag, .flags = RAW_LINE,
     .summary = N_("print or set the game's tags"),
     .details =
         N_("\"\" removes a tag. The Id tag, or else Event, names the game in lists, diagrams "
            "and position files."),
     .examples = "tag Event \"Club night\"\ntag"},
    {0},
};
