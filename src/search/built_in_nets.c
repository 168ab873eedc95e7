/* The nets in nets/, which the assembler copies into the program. `make nets` trains them again. */
#include <string.h>

#include "stolb/base/embed.h"
#include "stolb/search/net_image.h"

EMBED(NetImage, duel_net, "src/search/nets/duel.net");
EMBED(NetImage, kremlin_net, "src/search/nets/kremlin.net");
EMBED(NetImage, citadel_net, "src/search/nets/citadel.net");
EMBED(NetImage, siege_net, "src/search/nets/siege.net");
EMBED(NetImage, tavreli_net, "src/search/nets/tavreli.net");

const NetImage *built_in_net(const char *name) {
  static const NetImage *const NETS[] = {duel_net,  kremlin_net, citadel_net,
                                         siege_net, tavreli_net, NULL};
  const NetImage *const *net = NETS;
  /* Each was trained under a bare preset, which names it. */
  while (*net && strcmp((*net)->rules, name) != 0) net++;
  return *net;
}
