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

/* The instruction sets that counting and the nets are compiled for, slowest first. */
typedef enum Kernel { KERNEL_PORTABLE, KERNEL_AVX2, KERNEL_AVX512, KERNELS } Kernel;

const char *kernel_name(Kernel kernel);
/* The fastest that this CPU runs. It runs all the slower ones too. */
Kernel kernel_fastest(void);
/* The kernel of that name, or the fastest if the name is NULL or empty. */
bool kernel_choose(const char *name, Kernel *kernel, Error *error);

/* The width of the vectors of the kernel that is being compiled. */
#if defined __AVX512BW__
#define VECTOR_BYTES 64
#elif defined __AVX2__
#define VECTOR_BYTES 32
#else
#define VECTOR_BYTES 16
#endif

/* A file in a kernel/ folder is compiled once for each, and defines FOR_THIS_KERNEL(name). The
   others declare those, and list them by Kernel. */
#define FOR_KERNEL(name, kernel) name##_##kernel
#define FOR_KERNEL_IN(name, macro) FOR_KERNEL(name, macro)
#define FOR_THIS_KERNEL(name) FOR_KERNEL_IN(name, KERNEL)
#define DECLARE_KERNELS(Type, name) extern const Type name##_portable, name##_avx2, name##_avx512
#ifdef __x86_64__
#define BY_KERNEL(name)                                                                            \
  { &name##_portable, &name##_avx2, &name##_avx512 }
#else
#define BY_KERNEL(name)                                                                            \
  { &name##_portable }
#endif
