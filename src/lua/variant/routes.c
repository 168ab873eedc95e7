#include "lua/variant/routes.h"

#include <stdlib.h>

enum { NUMBERED = 0x80 };
_Static_assert((int)NUMBERED > (int)MAX_PIECES, "no tower is so high");

static Route *route_at(const Routes *routes, uint32_t number) {
  return &routes->blocks[number / ROUTES_IN_A_BLOCK][number % ROUTES_IN_A_BLOCK];
}

static uint32_t *slot_of(const Routes *routes, const Route *route) {
  uint64_t hash = (uint64_t)route->count << 8 | (uint8_t)route->choice;
  for (int i = 0; i < route->size; i++) hash = hash * 257 + route->squares[i];
  for (hash = bits_mix(hash);; hash++) {
    uint32_t *slot = &routes->slots[hash & (routes->slot_total - 1)];
    if (!*slot || memcmp(route_at(routes, *slot - 1), route, sizeof *route) == 0) return slot;
  }
}

static bool make_room(Routes *routes, Error *error) {
  if (routes->size == ROUTES_IN_A_BLOCK * ROUTE_BLOCKS)
    return fail(error, ERROR_LIMIT, "the game has more than %u different routes", routes->size);
  Route **block = &routes->blocks[routes->size / ROUTES_IN_A_BLOCK];
  if (!*block && !(*block = allocate(ROUTES_IN_A_BLOCK * sizeof(Route), error))) return false;
  if (2 * (size_t)routes->size < routes->slot_total) return true;
  size_t total = routes->slot_total ? 2 * routes->slot_total : ROUTES_IN_A_BLOCK;
  uint32_t *slots = allocate(total * sizeof *slots, error);
  if (!slots) return false;
  free(routes->slots);
  routes->slots = slots;
  routes->slot_total = total;
  for (uint32_t number = 0; number < routes->size; number++)
    *slot_of(routes, route_at(routes, number)) = number + 1;
  return true;
}

bool routes_step(Routes *routes, const Route *route, Step *step, Error *error) {
  *step = (Step){route->squares[0], route->squares[route->size - 1], route->count};
  if (route->size <= 2 && !route->choice) return true;
  pthread_mutex_lock(&routes->lock);
  uint32_t *slot = make_room(routes, error) ? slot_of(routes, route) : NULL;
  if (slot && !*slot) {
    *route_at(routes, routes->size) = *route;
    *slot = ++routes->size;
  }
  uint32_t number = slot ? *slot - 1 : 0;
  pthread_mutex_unlock(&routes->lock);
  *step = (Step){(uint8_t)number, (uint8_t)(number >> 8), (uint8_t)(NUMBERED | number >> 16)};
  return slot;
}

static const Route *numbered_route(const Routes *routes, Step step) {
  return route_at(routes,
                  (uint32_t)(step.count - NUMBERED) << 16 | (uint32_t)step.to << 8 | step.from);
}

const Route *routes_find(const Routes *routes, Step step, Route *room) {
  if (step.count & NUMBERED) return numbered_route(routes, step);
  *room = (Route){
      step.from == step.to ? 1 : 2, step.count, {step.from, step.from == step.to ? 0 : step.to}};
  return room;
}

int routes_compare(const Routes *routes, Step a, Step b) {
  if (a.count & b.count & NUMBERED)
    return memcmp(numbered_route(routes, a), numbered_route(routes, b), sizeof(Route));
  if ((a.count | b.count) & NUMBERED) return a.count - b.count;
  return (a.from - b.from) * 0x10000 + (a.to - b.to) * 0x100 + a.count - b.count;
}

void routes_close(Routes *routes) {
  for (int i = 0; i < ROUTE_BLOCKS; i++) free(routes->blocks[i]);
  free(routes->slots);
}
