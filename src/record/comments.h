/* Finding where a comment in braces ends. */
#pragma once

#include "stolb/record/scanner.h"

typedef enum Closing { CLOSED, CUT_OFF, TOO_LONG } Closing;

/* From just after the {. `end` is at the }, or else where the text after the comment starts. */
bool comment_find_end(Scanner *scanner, Cursor *end, Closing *closing, Error *error);
