/* The nets in nets/, which the assembler copies into the program. `make nets` trains them again. */
#include <string.h>

#include "stolb/search/net_image.h"

#define EMBED(name)                                                                                \
  __asm__(".pushsection .rodata\n.balign 64\n" #name "_net:\n"                                     \
          ".incbin \"src/search/nets/" #name ".net\"\n.popsection");                               \
  extern const NetImage name##_net __attribute__((visibility("hidden")))

EMBED(duel);
EMBED(kremlin);
EMBED(citadel);
EMBED(tavreli);

const NetImage *built_in_net(const char *name) {
  static const NetImage *const NETS[] = {&duel_net, &kremlin_net, &citadel_net, &tavreli_net, NULL};
  const NetImage *const *net = NETS;
  /* Each was trained under a bare preset, which names it. */
  while (*net && strcmp((*net)->rules, name) != 0) net++;
  return *net;
}
