/* The games that were unsaved when a prompt ended. Their names sort by time. */
#include <dirent.h>
#include <string.h>
#include <time.h>

#include "session/saving.h"
#include "stolb/variants/position.h"

#define PREFIX "unsaved-"

static bool state_file(const char *name, FilePath *path, Error *error) {
  return path_of_user_file("XDG_STATE_HOME", ".local/state", name, path) ||
         fail(error, ERROR_IO, "neither XDG_STATE_HOME nor HOME names a folder");
}

static bool is_unsaved(const Session *session) {
  const Game *game = session->now.game;
  Position fresh;
  position_start(&fresh, &game_start(game)->rules);
  bool has_work = game_node(game, ROOT)->child || game_node(game, ROOT)->notes ||
                  !position_equal(&fresh, game_start(game));
  return has_work && !session_is_saved(session);
}

static bool rescue(Session *session, FilePath *path, Error *error) {
  struct timespec now;
  struct tm utc;
  char stamp[24], name[64];
  clock_gettime(CLOCK_REALTIME, &now);
  strftime(stamp, sizeof stamp, "%Y%m%d-%H%M%S", gmtime_r(&now.tv_sec, &utc));
  snprintf(name, sizeof name, PREFIX "%s-%06ld.stolb", stamp, now.tv_nsec / 1000);
  if (!state_file(name, path, error)) return false;
  path_make_folders(path);
  return session_save(session, &(Saving){path->text}, session->now.game, NULL, error);
}

void session_rescue(Session *session) {
  FilePath path;
  Error error;
  if (!session->rescues || !is_unsaved(session)) return;
  if (rescue(session, &path, &error))
    notice(&session->notices, "the unsaved game is in %s; 'resume' loads it", path.text);
  else
    notice(&session->notices, "the unsaved game could not be kept: %s", error.message);
}

bool latest_rescue(FilePath *path, Error *error) {
  char latest[NAME_MAX + 1] = "";
  if (!state_file("", path, error)) return false;
  DIR *folder = opendir(path->text);
  for (const struct dirent *file; folder && (file = readdir(folder));)
    if (text_starts(file->d_name, PREFIX) && path_has_extension(file->d_name, ".stolb") &&
        strcmp(file->d_name, latest) > 0)
      stpcpy(latest, file->d_name);
  if (folder) closedir(folder);
  return *latest ? state_file(latest, path, error)
                 : fail(error, ERROR_IO, "%s holds no unsaved game", path->text);
}
