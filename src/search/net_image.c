#include "stolb/search/net_image.h"

#include <stdlib.h>
#include <string.h>

#include "stolb/variants/position.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a file's bytes are used as they are");

#define MAGIC "stolbnet"

enum { NET_VERSION = 2, CACHE_LINE = 64 };

static const Encoder *encoder_of(const Rules *rules) {
  return rules->variant->encoders[KERNEL_PORTABLE];
}

uint64_t net_image_checksum(const NetImage *image) {
  const char *bytes = (const char *)image;
  uint64_t sum = 1, word;
  for (size_t i = offsetof(NetImage, games); i < net_image_size(image->rows); i += sizeof word) {
    memcpy(&word, bytes + i, sizeof word);
    sum = bits_mix(sum + word);
  }
  return sum;
}

NetImage *net_image_new(const Rules *rules, Error *error) {
  const Encoder *encoder = encoder_of(rules);
  size_t size = net_image_size((uint32_t)encoder->rows);
  if (strlen(rules_text(rules).text) >= sizeof((NetImage *)0)->rules)
    return error_set(error, ERROR_LIMIT, "a net has no room for the text of these rules"), NULL;
  NetImage *image = aligned_alloc(CACHE_LINE, size);
  if (!image) return (void)fail_memory(error), NULL;
  memset(image, 0, size);
  *image = (NetImage){MAGIC, NET_VERSION, (uint32_t)encoder->rows};
  net_of(image)->meaning = encoder->meaning;
  net_of(image)->stands_alone = encoder->stands_alone;
  net_of(image)->source = rules->variant->fingerprint;
  return image;
}

/* The inputs that it lacks get no weight. */
NetImage *net_image_migrate(const NetImage *image, const Rules *rules, Error *error) {
  NetImage *copy = net_image_new(rules, error);
  if (!copy) return NULL;
  copy->games = image->games;
  net_of(copy)->source = net_of(image)->source;
  net_of(copy)->stands_alone = net_of(image)->stands_alone;
  memcpy(net_rows(net_of(copy)), net_rows(net_of(image)), (COLOURS + image->rows) * sizeof(NetRow));
  net_image_seal(copy, rules);
  return copy;
}

void net_image_seal(NetImage *image, const Rules *rules) {
  memset(image->rules, 0, sizeof image->rules);
  stpcpy(image->rules, rules_text(rules).text);
  image->checksum = net_image_checksum(image);
}

static bool outputs_fit(const Net *net) {
  for (int seat = 0; seat < COLOURS; seat++)
    for (int i = 0; i < NET_WIDTH; i++)
      if (abs(net->outputs[seat].of[i]) > MAX_WEIGHT) return false;
  return true;
}

static bool inputs_fit(const NetImage *image, const Encoder *encoder) {
  return image->version == 1
             ? (int)image->rows == encoder->first_rows
             : (int)image->rows == encoder->rows && net_of(image)->meaning == encoder->meaning;
}

bool net_image_check(const NetImage *image, size_t size, const Presets *presets, Position *start,
                     Error *error) {
  if (size < sizeof image->magic || memcmp(image->magic, MAGIC, sizeof image->magic) != 0)
    return fail(error, ERROR_MALFORMED, "not a net: only train writes those");
  if (size >= sizeof *image && (image->version < 1 || image->version > NET_VERSION))
    return fail(error, ERROR_MALFORMED, "a net of format %u, and this stolb reads formats 1 to %d",
                image->version, NET_VERSION);
  if (size < sizeof *image || size != net_image_size(image->rows))
    return fail(error, ERROR_MALFORMED, "the net is cut off or damaged: its size is wrong");
  if (image->checksum != net_image_checksum(image))
    return fail(error, ERROR_MALFORMED, "the net is damaged: its checksum is wrong");
  Rules rules = rules_default();
  Presets games = {.library = presets ? presets->library : NULL, .source = net_of(image)->source};
  if (image->rules[sizeof image->rules - 1])
    return fail(error, ERROR_MALFORMED, "the net's rules cannot be read");
  if (!rules_parse_stored(image->rules, &games, &rules, error)) {
    error->kind = ERROR_MALFORMED;
    return fail_at(error, "the net's rules cannot be read");
  }
  if (!inputs_fit(image, encoder_of(&rules)) || !outputs_fit(net_of(image)))
    return fail(error, ERROR_MALFORMED, "the net's weights are not those of %s",
                _(rules.variant->name));
  position_start(start, &rules);
  return true;
}

static void append_board(Error *error, const Position *position) {
  Shape shape = position_shape(position);
  int walls = shape.files * shape.ranks - set_size(shape.open);
  error_append(error, "%s (%s on %dx%d", rules_text(&position->rules).text,
               _(variant_of(position)->name), shape.files, shape.ranks);
  if (walls) error_append(error, plural(" with %d wall", " with %d walls", walls), walls);
  error_append(error, ", players %s)", colours_text(position->players).text);
}

bool net_check_fit(const Position *start, const Position *position, Error *error) {
  if (strcmp(variant_of(start)->presets[0], variant_of(position)->presets[0]) == 0 &&
      shape_equal(position_shape(start), position_shape(position)) &&
      !(position->players & ~start->players))
    return true;
  error_set(error, ERROR_USAGE, "the net is for ");
  append_board(error, start);
  error_append(error, ", not for this position of ");
  append_board(error, position);
  return false;
}
