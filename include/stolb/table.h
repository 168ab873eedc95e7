/* A lossy table from keys to counts, which threads share without locks. */
#pragma once

#include <stddef.h>

#include "stolb/count.h"
#include "stolb/position.h"

typedef struct Table Table;

Table *table_new(size_t megabytes, Error *error);
void table_free(Table *table);
void table_prefetch(Table *table, Key key);
bool table_find(Table *table, Key key, Count *count);
void table_store(Table *table, Key key, Count count);
