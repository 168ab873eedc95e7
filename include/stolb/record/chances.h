/* Each player's chance to win at a node, as a review found it. A file has it as a comment, such as
   {[%chances w=0.612 b=0.388]}, which is a plain one to a reader that does not know the form. */
#pragma once

#include "stolb/record/game.h"

/* Whether a comment has just that form. Colours that it does not name get 0. */
bool chances_parse(const char *comment, double chances[COLOURS]);
bool game_set_chances(Game *game, NodeId id, const double chances[COLOURS], Error *error);
/* False if the node has none. */
bool game_chances(const Game *game, NodeId id, double chances[COLOURS]);
