#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
// cmocka needs those first.
#include <cmocka.h>
#include <stdlib.h>
#include <string.h>

// The engine has its own.
#undef fail

#include "../reference/twin.h"
#include "stolb/base/array.h"
#include "stolb/base/words.h"
#include "stolb/count/perft.h"
#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"
#include "stolb/variants/rules.h"

#define TEST(name) static void name(void **state __attribute__((unused)))
#define RUN_TESTS(...)                                                                             \
  int main(void) {                                                                                 \
    const struct CMUnitTest tests[] = {__VA_ARGS__};                                               \
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;                                         \
  }

extern Error error;

#define FAIL(...) (print_error(__VA_ARGS__), print_error("\n"), _fail(__FILE__, __LINE__), abort())
#define MUST(call) ((call) ? (void)0 : FAIL("%s", error.message))
#define CHECK(holds, position)                                                                     \
  ((holds) ? (void)0                                                                               \
           : FAIL("%s fails on -r %s -p '%s'", #holds, rules_text(&(position)->rules).text,        \
                  position_text(position).text))
#define REFUSED(call, expected_kind, part)                                                         \
  (!(call) && error.kind == (expected_kind) && strstr(error.message, part)                         \
       ? (void)0                                                                                   \
       : FAIL("%s: %s: %s", #call, error_kind_name(error.kind), error.message))

Rules rules_of(const char *text);
Position position_of(const char *text, const char *rules);
Move random_move(const Position *position, Rng *rng);
Control control_of(int threads);
Count count_of(const Position *position, int depth, const Control *control, Table *table);
