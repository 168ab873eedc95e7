/* The one rule for every file that stolb writes: nothing is dropped unless the user said so.

   What a write would drop is decided under the file's lock, from the bytes that it has then. They
   may go if the user gave replace=on or agreed to lose just those, if this writer put them there,
   or if the new content begins with them. Otherwise the old file is kept as FILE~. */
#pragma once

#include "stolb/io/target.h"

enum { OWNS_ALL = -1 };

/* What a writer knows of a file from its earlier writes. Start it zeroed. */
typedef struct Written {
  uint64_t expendable; /* the fingerprint of a content that may be dropped, or 0 */
  /* While the parts only repeat what the old file has, it is left alone, so that a job which is run
     again makes no copy. `repeated` is how far they have got in the file with this inode. Once the
     old content is dealt with, it is OWNS_ALL, and further parts are appended. */
  int64_t repeated;
  ino_t inode;
  /* How far the parts that resume have read the old file, which is still as it was. */
  int64_t recalled;
  long recalled_lines;
  FILE *stream; /* a pipe or a device, open from the first part to the last */
} Written;

typedef struct Saver {
  Target target;
  Written *written;
  /* Without a control, the work that is saved exists nowhere else, so nothing stops the save. */
  Audience audience;
  bool replace;  /* with no question and no copy */
  bool in_parts; /* more may follow; a last write without this, if only of nothing, ends the file */
  bool resumes;  /* the file may end in a part that a kill has cut off anywhere */
  FILE *out;     /* from saver_open to saver_close */
} Saver;

/* Makes these bytes the file's content, or its next part. It asks first, if need be. */
bool saver_write(Saver *saver, const char *bytes, size_t size, Error *error);

/* For a long job. It asks now, as nobody may be there later, and from then on nothing stops it. */
bool saver_prepare(Saver *saver, Error *error);
/* The same for one that writes to `out`, and saves at its end. */
bool saver_open(Saver *saver, Error *error);
/* Saves what was written if `complete`. Otherwise it returns false, and leaves the error alone. */
bool saver_close(Saver *saver, bool complete, Error *error);

/* The rest is for changing single entries, in revision.h. */

/* Asks about what would be lost, if someone can answer. After a yes, `*drops` is false. */
bool saver_confirm(const Saver *saver, const char *loss, bool *drops, Error *error);
/* Puts the draft in the place of the locked file, which is kept if that drops something. */
bool saver_replace(const Saver *saver, int old, int draft, bool drops, Error *error);
/* Adds to the locked file, all or nothing. */
bool saver_append(const Saver *saver, int old, const char *bytes, size_t size, Error *error);
/* The first FILE.~N~ that is free. */
FilePath saver_spare_name(const Saver *saver);
