#include "output/values.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "stolb/base/words.h"
#include "stolb/record/record.h"
#include "stolb/variants/notation.h"
#include "stolb/variants/rules.h"

json_t *json_bytes(const char *text, size_t length) {
  if (strlen(text) == length && utf8_valid(text)) return json_stringn_nocheck(text, length);
  SCOPED char *mended = allocate(3 * length, IGNORED);
  if (!mended) return NULL;
  char *out = mended;
  for (const char *end = text + length; text < end;) {
    uint32_t c = utf8_next(&text);
    text += c == 0;
    out += utf8_encode(c ? c : NOT_UTF8, out);
  }
  return json_stringn_nocheck(mended, (size_t)(out - mended));
}

json_t *json_text(const char *text) { return text ? json_bytes(text, strlen(text)) : json_null(); }

json_t *json_count(Count count) {
  return count > LARGEST_JSON_COUNT ? json_string(count_text(count).text)
                                    : json_integer((json_int_t)count);
}

json_t *json_chances(const double chances[COLOURS], ColourSet players) {
  json_t *object = json_object();
  FOR_EACH_BIT (colour, players)
    result_set(object, colour_letter(colour), json_real(chances[colour]));
  return object;
}

json_t *json_colours(ColourSet colours) {
  json_t *list = json_array();
  FOR_EACH_BIT (colour, colours) result_append(list, json_string(colour_letter(colour)));
  return list;
}

json_t *json_roll(const Dice *dice, Roll roll) {
  return json_text(roll ? roll_text(dice, roll).text : NULL);
}

json_t *json_game(const Game *game, Error *error) {
  TextStream stream;
  if (!text_stream_open(&stream, error)) return NULL;
  bool written = game_write(stream.out, game, error);
  json_auto_t *text = text_stream_close(&stream);
  return written && (text || fail_memory(error)) ? json_incref(text) : NULL;
}

json_t *json_notes(const Game *game, NodeId id, NoteKind kind, Error *error) {
  SCOPED NoteList notes = {0};
  if (!game_notes(game, id, kind, &notes, error)) return NULL;
  json_t *listed = kind == NOTE_TAG ? json_object() : json_array();
  for (size_t i = 0; i < notes.size; i++)
    if (kind == NOTE_TAG)
      result_text(listed, notes.items[i]->name, notes.items[i]->text);
    else
      result_append(listed, json_text(notes.items[i]->text));
  if (!listed) (void)fail_memory(error);
  return listed;
}

json_t *json_error(const Error *error) {
  return json_pack("{s:s,s:o}", "kind", error_kind_name(error->kind), "message",
                   json_text(error->message));
}

static json_t *json_rule(const Rules *rules, const RuleOption *option) {
  LongText value = rule_value_text(rules, option);
  if (strcmp(value.text, "on") == 0 || strcmp(value.text, "off") == 0)
    return json_boolean(strcmp(value.text, "on") == 0);
  char *end;
  long number = strtol(value.text, &end, 10);
  return *end ? json_string(value.text) : json_integer(number);
}

json_t *json_rules(const Rules *rules) {
  json_t *options = json_object();
  for (const RuleOption *option = rules->variant->options; option->key; option++)
    result_set(options, option->key, json_rule(rules, option));
  return options;
}

Count count_of_json(const json_t *value) {
  Count count;
  if (json_is_string(value))
    return count_parse(json_string_value(value), &count, IGNORED) ? count : 0;
  return json_integer_value(value) > 0 ? (Count)json_integer_value(value) : 0;
}

void result_set(json_t *object, const char *key, json_t *value) {
  json_object_set_new(object, key, value);
}
void result_append(json_t *array, json_t *value) { json_array_append_new(array, value); }
void result_text(json_t *object, const char *key, const char *text) {
  result_set(object, key, json_text(text));
}
void result_count(json_t *object, const char *key, Count count) {
  result_set(object, key, json_count(count));
}

json_t *result_list(json_t *object, const char *key) {
  result_set(object, key, json_array());
  return json_object_get(object, key);
}

void result_add(json_t *object, const char *key, json_t *value) {
  json_t *list = json_object_get(object, key);
  result_append(list ? list : result_list(object, key), value);
}

json_t *result_object(json_t *object, const char *key) {
  result_set(object, key, json_object());
  return json_object_get(object, key);
}

void result_seconds(json_t *object, double started) {
  result_set(object, "seconds", json_real(round((clock_seconds() - started) * 1e6) / 1e6));
}

void result_position(json_t *object, const Position *position) {
  result_text(object, "rules", rules_text(&position->rules).text);
  result_text(object, "position", position_text(position).text);
}

void result_recorded_roll(json_t *object, const Dice *dice, Roll roll) {
  if (roll) result_text(object, "recorded_roll", roll_text(dice, roll).text);
}

void result_verdict(json_t *object, Verdict verdict) {
  result_set(object, "over", json_boolean(verdict.over));
  result_set(object, "winners", json_colours(verdict.winners));
  result_text(object, "reason", verdict.reason);
}

const char *field_text(const json_t *object, const char *key) {
  const char *text = json_string_value(json_object_get(object, key));
  return text ? text : "";
}

const char *item_text(const json_t *list, size_t index) {
  const char *text = json_string_value(json_array_get(list, index));
  return text ? text : "";
}

double field_number(const json_t *object, const char *key) {
  return json_number_value(json_object_get(object, key));
}
Count field_count(const json_t *object, const char *key) {
  return count_of_json(json_object_get(object, key));
}
bool field_flag(const json_t *object, const char *key) {
  return json_is_true(json_object_get(object, key));
}

bool text_stream_open(TextStream *stream, Error *error) {
  stream->text = NULL;
  stream->out = open_memstream(&stream->text, &stream->size);
  return stream->out || fail_memory(error);
}

json_t *text_stream_close(TextStream *stream) {
  fclose(stream->out);
  json_t *text = stream->text ? json_bytes(stream->text, stream->size) : NULL;
  free(stream->text);
  return text;
}

json_t *json_written(void (*write)(FILE *, const json_t *), const json_t *value) {
  TextStream stream;
  if (!text_stream_open(&stream, IGNORED)) return NULL;
  write(stream.out, value);
  return text_stream_close(&stream);
}
