/* What the machine offers. */
#pragma once

#include <stddef.h>

#include "stolb/base/error.h"

/* Since some fixed moment. */
double clock_seconds(void);
/* The cores that this process may use. */
int usable_cores(void);
/* In bytes. */
size_t memory_size(void);

/* The instruction sets that each game's counting kernel is compiled for, slowest first. */
typedef enum Kernel { KERNEL_PORTABLE, KERNEL_AVX2, KERNEL_AVX512, KERNELS } Kernel;

const char *kernel_name(Kernel kernel);
/* This CPU runs it, and all those before it. */
Kernel kernel_fastest(void);
/* The kernel of that name, or the fastest if the name is NULL or empty. */
bool kernel_choose(const char *name, Kernel *kernel, Error *error);
