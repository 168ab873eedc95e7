/* Results as JSON values: building them, reading them back, and writing them out. */
#pragma once

#include <jansson.h>

#include "stolb/record/verdict.h"

#define LARGEST_JSON_COUNT ((UINT64_C(1) << 53) - 1)

/* As jansson's loops, but they declare their variables. */
// NOLINTBEGIN(bugprone-macro-parentheses)
#define FOR_EACH_IN(loop, Key, key, value, whole)                                                  \
  for (json_t * value, *value##_in = (json_t *)(whole); value##_in; value##_in = NULL)             \
    for (Key key; value##_in; value##_in = NULL) loop(value##_in, key, value)
// NOLINTEND(bugprone-macro-parentheses)
#define FOR_EACH_FIELD(...) FOR_EACH_IN(json_object_foreach, const char *, __VA_ARGS__)
#define FOR_EACH_ITEM(...) FOR_EACH_IN(json_array_foreach, size_t, __VA_ARGS__)

/* Any bytes: those that are not UTF-8 become U+FFFD. NULL is null. */
json_t *json_text(const char *text);
/* The same for text that may hold zero bytes before its last, which also become U+FFFD. */
json_t *json_bytes(const char *text, size_t length);
/* A number, or a decimal string from 2^53 up, where JSON readers would round it. */
json_t *json_count(Count count);
json_t *json_colours(ColourSet colours);
/* Null for no roll. */
json_t *json_roll(const Dice *dice, Roll roll);
/* Its text, as in a file. NULL after an error. */
json_t *json_game(const Game *game, Error *error);
/* An object by player. */
json_t *json_chances(const double chances[COLOURS], ColourSet players);
/* An object of the tags, or a list of the texts of other notes. NULL after an error. */
json_t *json_notes(const Game *game, NodeId id, NoteKind kind, Error *error);
json_t *json_error(const Error *error);
/* An object of the options. A switch is a boolean, a number a number, and the rest are text. */
json_t *json_rules(const Rules *rules);
/* 0 for a value that is not a count. */
Count count_of_json(const json_t *value);

/* These take over the value. */
void result_set(json_t *object, const char *key, json_t *value);
void result_append(json_t *array, json_t *value);
void result_text(json_t *object, const char *key, const char *text);
void result_count(json_t *object, const char *key, Count count);
/* Adds to the list under the key, which it makes if need be. */
void result_add(json_t *object, const char *key, json_t *value);
/* Adds an empty list or object, and returns it to be filled. */
json_t *result_list(json_t *object, const char *key);
json_t *result_object(json_t *object, const char *key);
/* Adds the `seconds` since then, by clock_seconds. */
void result_seconds(json_t *object, double started);
/* Adds `rules` and `position`. */
void result_position(json_t *object, const Position *position);
/* Adds `recorded_roll`, unless it is 0. */
void result_recorded_roll(json_t *object, const Dice *dice, Roll roll);
/* Adds `over`, `winners` and `reason`. */
void result_verdict(json_t *object, Verdict verdict);

/* A missing field reads as "", 0 or false. */
const char *field_text(const json_t *object, const char *key);
const char *item_text(const json_t *list, size_t index);
double field_number(const json_t *object, const char *key);
Count field_count(const json_t *object, const char *key);
bool field_flag(const json_t *object, const char *key);

/* A stream whose text becomes a JSON string. */
typedef struct TextStream {
  FILE *out;
  char *text;
  size_t size;
} TextStream;

bool text_stream_open(TextStream *stream, Error *error);
json_t *text_stream_close(TextStream *stream);

/* What one of the functions below writes, as a JSON string. NULL if there is no memory. */
json_t *json_written(void (*write)(FILE *, const json_t *), const json_t *value);
/* On one line, with no character that a terminal would obey. */
void json_write(FILE *out, const json_t *value);
/* The same for an object, without its braces. */
void json_write_fields(FILE *out, const json_t *object);
/* For people: text bare but safe, a list of plain values with spaces between. */
void json_write_plain(FILE *out, const json_t *value);
