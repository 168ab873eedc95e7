/* The pages of help that are not about one command. */
#pragma once

typedef struct Topic {
  const char *name;
  const char *text; /* laid out for 80 columns */
} Topic;

/* Ends with a row that has no name. */
extern const Topic TOPICS[];
