#include "search/root.h"

bool search_rank(const SearchJob *job, const Control *control, Ranking *ranking, Error *error) {
  assert(ranking->size > 0);
  Budget budget = job->budget;
  Plan plan = {job, position_searcher(job->position), control,
               .started = budget.seconds > 0 ? clock_seconds() : 0};
  plan.deepest = budget_is_empty(budget) ? plan.searcher->default_depth
                 : budget.depth          ? budget.depth
                                         : MAX_DEPTH;
  ranking->depth = 0;
  ranking->nodes = 0;
  bool searched = (plan.searcher->choose ? lines_rank : lanes_rank)(&plan, ranking, error);
  searched = position_is_sound(job->position, error) && searched;
  ranking->interrupted = !searched && error->kind == ERROR_INTERRUPTED && ranking->depth > 0;
  return searched || ranking->interrupted;
}
