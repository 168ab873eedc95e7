#include "stolb/verify/suite.h"

#include <stdlib.h>

#include "stolb/count/perft.h"

static bool count_at(const Checker *checker, const Position *position, int depth,
                     const Control *control, Count *count, Error *error) {
  if (!checker->engine)
    return perft((CountJob){position, depth, WHOLE_JOB, checker->table}, control, count, error);
  Answer answer = {0};
  Engine engine = *checker->engine;
  engine.control = control;
  bool answered = engine_ask(&engine, position, NULL, depth, &answer, error);
  *count = answer.total;
  free(answer.items);
  return answered;
}

bool suite_check(const Checker *checker, const Epd *epd, const Control *control, Checked *checked,
                 Error *error) {
  *checked = (Checked){0};
  for (int depth = 0; depth <= checker->deepest && !checked->wrong; depth++) {
    if (!epd->counted[depth]) continue;
    Count count;
    if (!count_at(checker, &epd->position, depth, control, &count, error)) return false;
    *checked = (Checked){true, count != epd->counts[depth], depth, count};
  }
  return true;
}
