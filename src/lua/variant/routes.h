/* A step has room for two squares. A longer route, or one with a choice, gets a number instead,
   which holds for as long as its game does, on every thread. */
#pragma once

#include <pthread.h>

#include "stolb/variants/variant.h"

/* Unused bytes are zero. */
typedef struct Route {
  uint8_t size, count;
  uint8_t squares[MAX_STOPS + 2];
  char choice;
} Route;

enum { ROUTES_IN_A_BLOCK = 1 << 12, ROUTE_BLOCKS = 1 << 11 };

/* Blocks never move, so reading a route takes no lock. */
typedef struct Routes {
  pthread_mutex_t lock;
  uint32_t size;
  uint32_t *slots; /* by hash: numbers from 1, never more than half full */
  size_t slot_total;
  Route *blocks[ROUTE_BLOCKS];
} Routes;

/* The step has no face yet. */
bool routes_step(Routes *routes, const Route *route, Step *step, Error *error);
/* The room is for the route of a plain step. */
const Route *routes_find(const Routes *routes, Step step, Route *room);
/* An order that does not depend on the numbers. */
int routes_compare(const Routes *routes, Step a, Step b);
void routes_close(Routes *routes);
