#include "stolb/base/machine.h"

#include <sched.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

double clock_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

int usable_cores(void) {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

size_t memory_size(void) { return (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE); }

const char *kernel_name(Kernel kernel) {
  static const char *const NAMES[KERNELS] = {"portable", "avx2", "avx512"};
  return NAMES[kernel];
}

Kernel kernel_fastest(void) {
#ifdef __x86_64__
  bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
              __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
  if (avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
      __builtin_cpu_supports("avx512bw"))
    return KERNEL_AVX512;
  if (avx2) return KERNEL_AVX2;
#endif
  return KERNEL_PORTABLE;
}

bool kernel_choose(const char *name, Kernel *kernel, Error *error) {
  Kernel fastest = *kernel = kernel_fastest(), named = KERNEL_PORTABLE;
  if (!name || !*name) return true;
  while (named < KERNELS && strcmp(name, kernel_name(named)) != 0) named++;
  if (named <= fastest) {
    *kernel = named;
    return true;
  }
  error_set(error, ERROR_USAGE,
            named < KERNELS ? N_("this CPU cannot run the %s kernel; it runs")
                            : N_("unknown kernel '%.40s'; this CPU runs"),
            name);
  for (int i = (int)fastest; i >= 0; i--)
    error_append(error, " %s%s", kernel_name((Kernel)i), i ? "," : "");
  return false;
}
