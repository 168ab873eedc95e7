/* The seats round the board. */
#pragma once

#include "stolb/base/bits.h"
#include "stolb/base/text.h"

/* In turn order. A game of two has white and black. */
enum { WHITE, RED, BLACK, GREEN, COLOURS };
typedef int Colour;
typedef unsigned ColourSet;

#define COLOUR_LETTERS "wrbg"

/* A shared win is split evenly. */
static inline double share_of(ColourSet winners, Colour colour) {
  return bits_have(winners, colour) ? 1.0 / bits_count(winners) : 0;
}

const char *colour_letter(Colour colour);
/* The English name; then the name in the current language, as a subject and as an object. */
const char *colour_key(Colour colour);
const char *colour_name(Colour colour);
const char *colour_object(Colour colour);
/* From a letter that colour_letter gave. */
const char *letter_colour_name(const char *letter);
/* The tag that names the colour's player in a game: "White". */
const char *colour_tag(Colour colour);
ShortText colours_text(ColourSet colours);
bool colour_parse(const char *text, Colour *colour, Error *error);
bool colours_parse(const char *text, ColourSet *colours, Error *error);
