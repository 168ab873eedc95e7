#include "stolb/record/chances.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define OPENING "[%chances"
#define FIELD " w=0.000"

bool chances_parse(const char *comment, double chances[COLOURS]) {
  if (strncmp(comment, OPENING " ", strlen(OPENING " ")) != 0) return false;
  const char *field = comment + strlen(OPENING);
  for (Colour colour = 0; colour < COLOURS; colour++) {
    bool named = field[0] == ' ' && field[1] == COLOUR_LETTERS[colour] && field[2] == '=' &&
                 is_digit(field[3]) && field[4] == '.' && strspn(field + 5, DIGITS) == 3;
    chances[colour] = named ? field[3] - '0' + (double)strtol(field + 5, NULL, 10) / 1000 : 0;
    if (chances[colour] > 1) return false;
    if (named) field += strlen(FIELD);
  }
  return strcmp(field, "]") == 0;
}

bool game_set_chances(Game *game, NodeId id, const double chances[COLOURS], Error *error) {
  char text[sizeof OPENING + COLOURS * sizeof FIELD], *out = stpcpy(text, OPENING);
  FOR_EACH_BIT (colour, game_start(game)->players) {
    unsigned thousandths = (unsigned)lround(1000 * fmin(fmax(chances[colour], 0), 1));
    out += snprintf(out, sizeof FIELD, " %c=%u.%03u", COLOUR_LETTERS[colour],
                    thousandths / 1000 % 10, thousandths % 1000);
  }
  stpcpy(out, "]");
  return game_drop_notes(game, id, NOTE_CHANCES, NULL, error) &&
         game_add_note(game, id, NOTE_CHANCES, "", text, error);
}

bool game_chances(const Game *game, NodeId id, double chances[COLOURS]) {
  const Note *note = game_find_note(game, id, NOTE_CHANCES, NULL);
  return note && chances_parse(note->text, chances);
}
