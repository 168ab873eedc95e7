/* Keys that cover more than a variant's own does: the board's shape, and the rules. */
#include "stolb/variants/position.h"
#include "stolb/variants/rules.h"

static Key shape_key(const Position *position) {
  Shape shape = position_shape(position);
  Key key = {UINT64_C(0x243F6A8885A308D3), (uint64_t)shape.files << 8 | (uint64_t)shape.ranks};
  for (int tile = 0; tile < TILES; tile++) key = key_with(key, shape.open.tiles[tile]);
  return key;
}

Key position_pose_key(const Position *position) {
  Position pose = *position;
  pose.turn = (Turn){.side = pose.turn.side};
  return variant_of(&pose)->key(&pose, shape_key(&pose), false);
}

bool position_equal(const Position *a, const Position *b) {
  return rules_equal(&a->rules, &b->rules) && a->turn.roll == b->turn.roll &&
         a->turn.counter == b->turn.counter &&
         key_equal(position_pose_key(a), position_pose_key(b));
}

/* Addresses differ from run to run. So the variant enters by its initial, and a game in Lua, whose
   options hold an address too, by its source and its text. */
Key position_salt(const Position *position) {
  const Variant *variant = variant_of(position);
  Key key = shape_key(position);
  if (variant->file) {
    LongText rules = rules_full_text(&position->rules);
    for (const char *c = rules.text; *c; c++) key = key_with(key, (unsigned char)*c);
    return key_with(key, variant->fingerprint);
  }
  key = key_with(key, (unsigned char)*variant->name);
  return key_with_bytes(key, (const char *)&position->rules + offsetof(Rules, dice),
                        sizeof(Rules) - offsetof(Rules, dice));
}
