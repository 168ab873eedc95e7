/* What the machine offers. */
#pragma once

#include <stddef.h>

/* Since some fixed moment. */
double clock_seconds(void);
/* The cores that this process may use. */
int usable_cores(void);
/* In bytes. */
size_t memory_size(void);
