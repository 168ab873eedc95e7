/* Choosing a kernel at run time. */
#include <string.h>

#include "stolb/kernel.h"

extern const Kernel KERNEL_portable, KERNEL_avx2, KERNEL_avx512;

int kernel_list(const Kernel *kernels[MAX_KERNELS]) {
  int size = 0;
#ifdef __x86_64__
  bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
              __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
  if (avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
      __builtin_cpu_supports("avx512vpopcntdq"))
    kernels[size++] = &KERNEL_avx512;
  if (avx2) kernels[size++] = &KERNEL_avx2;
#endif
  kernels[size++] = &KERNEL_portable;
  return size;
}

bool kernel_choose(const char *name, const Kernel **kernel, Error *error) {
  const Kernel *kernels[MAX_KERNELS];
  int size = kernel_list(kernels);
  for (int i = 0; i < size; i++) {
    *kernel = kernels[i];
    if (!name || !*name || strcmp(name, kernels[i]->name) == 0) return true;
  }
  if (strcmp(name, "avx512") == 0 || strcmp(name, "avx2") == 0)
    error_set(error, ERROR_USAGE, "this CPU cannot run the %s kernel; it runs", name);
  else
    error_set(error, ERROR_USAGE, "unknown kernel '%.40s'; this CPU runs", name);
  for (int i = 0; i < size; i++) error_append(error, "%s %s", i ? "," : "", kernels[i]->name);
  return false;
}
