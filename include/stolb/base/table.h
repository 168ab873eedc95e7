/* A transposition table from keys to counts. It is lossy, and threads share it without locks. */
#pragma once

#include <stddef.h>

#include "stolb/base/error.h"
#include "stolb/base/key.h"

typedef struct Table Table;

Table *table_new(size_t megabytes, Error *error);
void table_free(Table *table);
void table_prefetch(Table *table, Key key);
bool table_find(Table *table, Key key, Count *count);
void table_store(Table *table, Key key, Count count);
