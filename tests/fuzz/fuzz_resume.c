/* The input is spliced into the games that a match has saved: its first two bytes say where, and
   the third how much it replaces. A file that cannot be resumed must stay as it was. */
#include "folder.h"

enum { ROOM = 8192, HEADER = 3 };

static bool play(const char *file, Error *error) {
  Session session;
  int polls = 0;
  open_impatient_session(&session, 0, &polls);
  session.control.proceed = NULL;
  bool played =
      run_on(&session, "match 4 greedy random turns=8 tc=999+1 save=%s resume=on", file, error);
  session_close(&session);
  return played;
}

static size_t read_file(const char *name, char bytes[ROOM]) {
  FILE *in = fopen(name, "r");
  REQUIRE(in);
  size_t size = fread(bytes, 1, ROOM, in);
  fclose(in);
  return size;
}

static void resume(const char *folder, const char *text, size_t size) {
  static char sound[ROOM];
  static size_t whole;
  char file[100], spliced[ROOM], left[ROOM];
  Error error;
  snprintf(file, sizeof file, "%s/games.stolb", folder);
  if (!whole) REQUIRE(play(file, &error) && (whole = read_file(file, sound)));
  const uint8_t *header = (const uint8_t *)text;
  size_t start = (size_t)(header[0] << 8 | header[1]) % whole,
         end = header[2] == UINT8_MAX || start + header[2] > whole ? whole : start + header[2];
  char *out = mempcpy(mempcpy(spliced, sound, start), text + HEADER, size - HEADER);
  size = (size_t)((char *)mempcpy(out, sound + end, whole - end) - spliced);
  write_file(file, spliced, size);
  if (!play(file, &error))
    REQUIRE(read_file(file, left) == size && memcmp(left, spliced, size) == 0);
}

static void fuzz(char *text, size_t size) {
  if (size >= HEADER && size < ROOM / 2) in_new_folder(resume, text, size);
}
