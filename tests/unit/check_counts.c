/* Checks position files with libstolb alone, so that it can run on an emulated CPU. */
#include <stdio.h>

#include "stolb/count/perft.h"
#include "stolb/record/record.h"
#include "stolb/variants/notation.h"

enum { MOST_NODES_WITHOUT_TABLE = 2000000000, DEEPEST_WITHOUT_TABLE = 8 };

static bool check_line(char *line, const Control *control, Table *table, Error *error) {
  static Epd epd;
  static Buffer fields;
  Rules rules = rules_default();
  if (!epd_parse(line, &rules, NULL, &epd, &fields, error)) return false;
  for (int depth = 0; depth <= MAX_DEPTH; depth++) {
    bool deep = depth > DEEPEST_WITHOUT_TABLE;
    if (!epd.counted[depth] || (!deep && epd.counts[depth] > MOST_NODES_WITHOUT_TABLE)) continue;
    Count nodes;
    if (!perft((CountJob){&epd.position, depth, WHOLE_JOB, deep ? table : NULL}, control, &nodes,
               error))
      return false;
    if (nodes != epd.counts[depth])
      return fail(error, ERROR_ILLEGAL, "%s is wrong at depth %d",
                  position_text(&epd.position).text, depth);
  }
  return true;
}

int main(int count, char **names) {
  Error error = {.message = "no line was read"};
  Control control = {.threads = 2};
  Table *table = table_new(16, &error);
  if (!table || !kernel_choose(NULL, &control.kernel, &error)) return 1;
  for (int i = 1; i < count; i++) {
    FILE *file = fopen(names[i], "r");
    char line[4096];
    bool right =
        file && fgets(line, sizeof line, file) && check_line(line, &control, table, &error);
    while (right && fgets(line, sizeof line, file))
      right = check_line(line, &control, table, &error);
    printf("%s - %s on the %s kernel %s\n", right ? "ok" : "not ok", names[i],
           kernel_name(control.kernel), right ? "" : error.message);
    if (file) fclose(file);
  }
  table_free(table);
  return 0;
}
