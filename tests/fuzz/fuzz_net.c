/* The input is laid over the start of a sound file. With the checksum mended, the rest
   is reached. */
#include "fuzz.h"
#include "stolb/play/agent.h"
#include "stolb/variants/position.h"

static void use(NetFile *file) {
  double chances[COLOURS];
  Error error;
  REQUIRE(agent_evaluate(&(Agent){AGENT_SEARCH, .net = file}, &file->start, kernel_fastest(),
                         chances, &error));
  double total = team_chance(chances, file->start.players);
  REQUIRE(!file->start.players || fabs(total - 1) < 1e-9);
}

static void fuzz(char *text, size_t size) {
  const NetImage *sound = built_in_net(size % 2 ? "duel" : "tavreli");
  size_t whole = net_image_size(sound->rows);
  NetImage *image = malloc(size + 1);
  Position start;
  Error error;
  REQUIRE(image);
  memcpy(image, text, size);
  REQUIRE(!net_image_check(image, size, NULL, &start, &error));
  free(image);

  REQUIRE((image = malloc(whole)));
  memcpy(image, sound, whole);
  memcpy(image, text, size < whole ? size : whole);
  /* A net of format 1 has fewer rows. */
  if (image->rows <= sound->rows) {
    whole = net_image_size(image->rows);
    image->checksum = net_image_checksum(image);
  }
  if (net_image_check(image, whole, NULL, &start, &error)) {
    SCOPED NetImage *migrated = net_image_migrate(image, &start.rules, &error);
    if (migrated) use(&(NetFile){.image = migrated, .start = start});
  }
  free(image);
}
