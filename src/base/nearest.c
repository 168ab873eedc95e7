/* Guessing the name that a misspelt word was meant to be. */
#include <string.h>

#include "stolb/base/bits.h"
#include "stolb/base/text.h"
#include "stolb/base/words.h"

enum { LONGEST_NAME = 32 };

static bool alike(char a, char b) { return (a | 0x20) == (b | 0x20); }

/* Insertions, deletions, replacements and swaps of neighbours. */
static int edit_distance(const char *a, int a_length, const char *b, int b_length) {
  int cost[LONGEST_NAME + 1][LONGEST_NAME + 1] = {{0}};
  for (int i = 0; i <= a_length; i++)
    for (int j = 0; j <= b_length; j++) {
      cost[i][j] = i + j;
      if (i == 0 || j == 0) continue;
      cost[i][j] = min(min(cost[i - 1][j], cost[i][j - 1]) + 1,
                       cost[i - 1][j - 1] + !alike(a[i - 1], b[j - 1]));
      if (i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) && alike(a[i - 2], b[j - 1]))
        cost[i][j] = min(cost[i][j], cost[i - 2][j - 2] + 1);
    }
  return cost[a_length][b_length];
}

void nearest_offer(Nearest *nearest, const char *name) {
  int length = (int)strnlen(nearest->word, LONGEST_NAME);
  int distance = edit_distance(nearest->word, length, name, (int)strnlen(name, LONGEST_NAME));
  if (distance > 1 + length / 4) return;
  /* Of two that are as near, one of the same length wins. */
  distance = 2 * distance + (strlen(name) != (size_t)length);
  if (nearest->name && distance >= nearest->distance) return;
  nearest->name = name;
  nearest->distance = distance;
}

void nearest_report(const Nearest *nearest, const char *unknown, Error *error) {
  error_set(error, ERROR_USAGE, "%s '%s'", _(unknown), excerpt(nearest->word).text);
  if (nearest->name) error_append(error, "; did you mean '%s'?", nearest->name);
}
