/* What `list` says of an entry. */
#pragma once

#include <jansson.h>

#include "stolb/io/collection.h"

/* `tags` has names with commas between them, or is NULL. */
void listing_fill(json_t *row, const Entry *entry, const char *tags);
