/* Reading nets. */
#pragma once

#include <sys/stat.h>

#include "stolb/base/notice.h"
#include "stolb/search/net_image.h"

/* A net that has been read. It is kept, and read again when its file has changed. */
typedef struct NetFile {
  char name[200];
  struct stat status;
  NetImage *image;
  Position start;
  struct NetFile *next;
} NetFile;

/* Finds the file in the list, or adds it. It lasts as long as the list. NULL after an error. */
const NetFile *net_file_open(NetFile **list, const char *name, const Presets *presets,
                             Error *error);
/* Says so if it learned a game whose rules file has changed since. */
void net_tell_of_source(const NetFile *file, const Position *position, const Notices *notices);
void net_files_close(NetFile *list);
