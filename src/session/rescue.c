/* A kept game is a game file whose name sorts by time. Its `versus` is a first line of JSON after
   a %, which every reader of games passes over. */
#include "session/rescue.h"

#include <dirent.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <time.h>

#include "output/values.h"
#include "stolb/base/words.h"
#include "stolb/io/bytes.h"
#include "stolb/record/record.h"
#include "stolb/variants/position.h"

static bool state_file(const char *name, FilePath *path, Error *error) {
  return path_of_user_file("XDG_STATE_HOME", ".local/state", name, path) ||
         fail(error, ERROR_IO, "neither XDG_STATE_HOME nor HOME names a folder");
}

/* Notes the fingerprint of the game's text, and tells whether it has changed. */
static bool note_text(Session *session, const Game *game) {
  json_auto_t *text = json_game(game, IGNORED);
  if (!text) return true;
  json_int_t fingerprint =
      (json_int_t)fingerprint_with(0, json_string_value(text), json_string_length(text));
  CountText key = count_text(game_identity(game));
  bool is_news = json_integer_value(json_object_get(session->safe_games, key.text)) != fingerprint;
  result_set(session->safe_games, key.text, json_integer(fingerprint));
  return is_news;
}

void rescue_note_saved(Session *session, const Game *game, bool whole) {
  const Node *root = game_node(game, ROOT);
  bool fits_a_line = !root->child && (!root->notes || (!root->notes->earlier && game_id(game)));
  if (session->safe_games && (whole || fits_a_line)) note_text(session, game);
}

static void write_versus(FILE *out, const State *state) {
  const Versus *versus = &state->versus;
  if (!versus->on || versus->concluded) return;
  /* The game will be loaded at the end of its main line. */
  bool paused = versus->paused || state->node != game_line_end(state->game, ROOT);
  json_auto_t *fields = json_pack("{s:b,s:b,s:f}", "paused", paused, "tutor", versus->tutor,
                                  "seconds", clock_left(versus->clock));
  json_t *clocks = result_object(fields, "clocks");
  FOR_EACH_BIT (colour, versus->clocks.players)
    result_set(clocks, colour_letter(colour),
               json_pack("{s:f,s:f}", "left", clocks_left(&versus->clocks, colour), "increment",
                         versus->clocks.increment[colour]));
  FOR_EACH_BIT (colour, versus->machines)
    result_text(fields, colour_letter(colour), agent_text(&versus->agents[colour]).text);
  fputc('%', out);
  json_write(out, fields);
  fputc('\n', out);
}

void rescue_restore_versus(Session *session, const char *file) {
  FILE *in = fopen(file, "re");
  json_auto_t *fields =
      in && fgetc(in) == '%' ? json_loadf(in, JSON_DISABLE_EOF_CHECK, NULL) : NULL;
  if (in) fclose(in);
  Versus versus = {
      .on = fields, .paused = field_flag(fields, "paused"), .tutor = field_flag(fields, "tutor")};
  double seconds = field_number(fields, "seconds");
  if (seconds > 0) versus.clock = clock_start(seconds / 60);
  for (Colour colour = 0; versus.on && colour < COLOURS; colour++) {
    const json_t *clock = json_object_get(json_object_get(fields, "clocks"), colour_letter(colour));
    versus.clocks.players |= (ColourSet)(clock != NULL) << colour;
    versus.clocks.left[colour] = field_number(clock, "left");
    versus.clocks.increment[colour] = field_number(clock, "increment");
    const char *agent = field_text(fields, colour_letter(colour));
    Error error;
    if (!*agent) continue;
    versus.machines |= 1U << colour;
    versus.on = agent_parse(agent, &session->roster, &versus.agents[colour], &error);
    if (!versus.on) notice(&session->notices, "its 'versus' cannot go on: %s", error_text(&error));
  }
  if (!versus.paused) clocks_start(&versus.clocks, session->position.turn.side);
  if (versus.on) session->now.versus = versus;
}

static bool write_kept(const State *state, FilePath *path, Error *error) {
  struct timespec now;
  struct tm utc;
  char stamp[24], name[64];
  clock_gettime(CLOCK_REALTIME, &now);
  strftime(stamp, sizeof stamp, "%Y%m%d-%H%M%S", gmtime_r(&now.tv_sec, &utc));
  snprintf(name, sizeof name, "unsaved-%s-%06ld.stolb", stamp, now.tv_nsec / 1000);
  if (!state_file(name, path, error)) return false;
  path_make_folders(path);
  Saver saver = {.written = &(Written){0}};
  if (!target_find(&saver.target, path->text, error) || !saver_open(&saver, error)) return false;
  write_versus(saver.out, state);
  /* What is kept must load again. */
  return saver_close(&saver,
                     position_check(game_start(state->game), error) &&
                         game_write(saver.out, state->game, error),
                     error);
}

void rescue_keep(Session *session, const State *state) {
  Position fresh;
  position_start(&fresh, &game_start(state->game)->rules);
  bool has_work = game_has_record(state->game) || !position_equal(&fresh, game_start(state->game));
  if (!session->safe_games || !has_work || !note_text(session, state->game)) return;
  FilePath path;
  Error error;
  if (write_kept(state, &path, &error)) {
    notice(&session->notices, "the unsaved game is in %s; 'resume' loads it", path.text);
    return;
  }
  json_object_del(session->safe_games, count_text(game_identity(state->game)).text);
  notice(&session->notices, "the unsaved game could not be kept: %s", error_text(&error));
}

/* A position that is being set up is not left by each edit of it. */
void rescue_if_left(Session *session, const State *before) {
  const State *now = &session->now;
  if (before->game != now->game && (!now->began_by_edit || game_has_record(before->game)))
    rescue_keep(session, before);
}

static int is_kept(const struct dirent *file) {
  return fnmatch("unsaved-*.stolb", file->d_name, 0) == 0;
}

json_t *rescue_list(void) {
  FilePath path;
  struct dirent **files = NULL;
  json_t *list = json_array();
  int total = state_file("", &path, IGNORED) ? scandir(path.text, &files, is_kept, versionsort) : 0;
  for (; total > 0; free(files[--total]))
    if (state_file(files[total - 1]->d_name, &path, IGNORED))
      result_append(list, json_string_nocheck(path.text));
  free(files);
  return list;
}
