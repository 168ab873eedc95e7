#include "stolb/verify/suite.h"

#include <stdlib.h>

#include "stolb/count/perft.h"

static bool count_at(const SuiteRunner *runner, const Position *position, int depth,
                     const Control *control, Count *count, Error *error) {
  if (!runner->generator)
    return perft((CountJob){position, depth, WHOLE_JOB, runner->table}, control, count, error);
  Answer answer = {0};
  Generator generator = *runner->generator;
  generator.control = control;
  bool answered = generator_ask(&generator, position, NULL, depth, &answer, error);
  *count = answer.total;
  free(answer.items);
  return answered;
}

bool suite_check(const SuiteRunner *runner, const Epd *epd, const Control *control,
                 Checked *checked, Error *error) {
  *checked = (Checked){0};
  for (int depth = 0; depth <= runner->deepest && !checked->wrong; depth++) {
    if (!epd->counted[depth]) continue;
    Count count;
    if (!count_at(runner, &epd->position, depth, control, &count, error)) return false;
    *checked = (Checked){true, count != epd->counts[depth], depth, count};
  }
  return true;
}
