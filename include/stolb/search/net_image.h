/* A net as it stands in its file, which stolb-formats(5) describes, and so in memory. */
#pragma once

#include "stolb/variants/rules.h"

typedef struct NetImage {
  char magic[8];
  uint32_t version, rows;
  uint64_t checksum; /* of all that follows it */
  uint64_t games;    /* that it has learned from */
  char rules[416];   /* under which it last learned */
} NetImage;

static inline Net *net_of(const NetImage *image) { return (Net *)(image + 1); }

static inline size_t net_image_size(uint32_t rows) {
  return sizeof(NetImage) + sizeof(Net) + rows * sizeof(NetRow);
}

/* With every weight 0. The caller frees it. NULL after an error. */
NetImage *net_image_new(const Rules *rules, Error *error);
uint64_t net_image_checksum(const NetImage *image);
/* Call it after changing the image. */
void net_image_seal(NetImage *image, const Rules *rules);
/* Checks so many bytes, and finds the position that the net's games started from. */
bool net_image_check(const NetImage *image, size_t size, const Presets *presets, Position *start,
                     Error *error);
/* Brings a sound net up to the present format, so that it gives the chances that it gave. The
   caller frees the copy. NULL after an error. */
NetImage *net_image_migrate(const NetImage *image, const Rules *rules, Error *error);
/* Fails, naming both, unless the position has the game, the board and the players of the start. */
bool net_check_fit(const Position *start, const Position *position, Error *error);

/* By the name that a variant's `net_name` gives. */
const NetImage *built_in_net(const char *name);
