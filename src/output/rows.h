/* Results as text for people: their fields in a sentence, and the rows of `each` as a table. */
#pragma once

#include "output/layout.h"
#include "output/values.h"
#include "stolb/variants/searcher.h"

enum { MOST_COLUMNS = 16 };

/* Rows are printed as they come, so a column only ever widens. */
typedef struct RowLayout {
  const char *brief; /* of the command that made the row; NULL shows every field */
  json_t *columns;   /* NULL until the header is printed; the owner releases it */
  int widths[MOST_COLUMNS];
} RowLayout;

/* A field, or a part of one by a path such as "seats.w.share" or "agents.1.share". */
json_t *row_field(const json_t *row, const char *path);
/* Adds those of the paths in `brief` that the row has, and the list does not. One that ends in ".*"
   stands for all the fields of an object. */
void row_add_columns(json_t *columns, const json_t *row, const char *brief);
/* The value as safe text on one line. */
json_t *cell_text(const json_t *value);
/* Writes the translated form with each {PATH} replaced by that field, as safe text. {PATH:-18s} and
   {PATH:+.1f} are as in printf; the conversion % gives a share as a percentage, and c a colour's
   name. */
void view_fields(const View *view, const json_t *object, const char *form);
void view_row(const View *view, RowLayout *layout, json_t *row);

/* Moves with a space between them, as they are typed from the position on. */
LongText line_text(Position position, const ExpectedLine *line);
