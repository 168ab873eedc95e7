/* The syntax of a tag. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct TagText {
  const char *name, *value;
  size_t name_length, value_length; /* the value still has its escapes */
  const char *end;                  /* NULL if the tag is broken */
  bool is_strict;                   /* no quote inside the value lacks its backslash */
} TagText;

/* The text starts with [. A quote in the value needs no backslash, if the value's end is clear. */
TagText tag_parse(const char *text);
/* Where the well-formed tags start with which the line ends, or NULL. */
const char *tags_ending(const char *line);
