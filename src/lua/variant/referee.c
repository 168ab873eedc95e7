/* Making referees, lending them to threads, and stopping one whose rule does not return.

   A standing hook would halve Lua's speed. So each thread that holds a referee has a timer on its
   own processor time, whose signal sets the hook if one call has lasted too long. */
#include <lualib.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "lua/variant/game.h"
#include "stolb/base/embed.h"

EMBED(char, sandbox_source, "src/lua/variant/sandbox.lua");
EMBED(char, definition_source, "src/lua/variant/definition.lua");
EMBED(char, view_source, "src/lua/variant/view.lua");

enum {
  TICK_NANOSECONDS = 100000000,
  TICKS_IN_A_SECOND = 10,
  MOST_SECONDS = 10,
  MOST_MEGABYTES = 512
};

/* This signal is ignored by default, and so harms nothing if it comes late. */
#define TICK_SIGNAL SIGURG

typedef struct Watchdog {
  Referee *held;
  Referee *volatile running;
  volatile sig_atomic_t ticks; /* since the call began */
  bool has_timer;
  timer_t timer;
} Watchdog;

static _Thread_local Watchdog watchdog;
static pthread_key_t watchdog_key;

static bool is_interrupted(const Referee *referee) {
  return referee->game->interrupted && *referee->game->interrupted;
}

/* The hook stays set until the call has returned, so a pcall in the rule cannot escape it. */
static void stop_hook(lua_State *L, lua_Debug *event) {
  (void)event;
  error_set(&last_refusal, ERROR_LUA, "it has not returned after %d seconds", MOST_SECONDS);
  lua_pushstring(L, is_interrupted(referee_of(L)) ? "interrupted" : last_refusal.message);
  lua_error(L);
}

static void tick(int signal, siginfo_t *info, void *context) {
  (void)signal, (void)context;
  Watchdog *own = info->si_code == SI_TIMER ? info->si_value.sival_ptr : NULL;
  if (!own || !own->running) return;
  const LuaGame *game = own->running->game;
  bool is_unwanted = is_interrupted(own->running) || game->variant.alarm->is_raised;
  if (++own->ticks > (is_unwanted ? 1 : MOST_SECONDS * TICKS_IN_A_SECOND))
    lua_sethook(own->running->L, stop_hook, LUA_MASKCOUNT, 1);
}

static void give_back(Watchdog *own) {
  Referee *referee = own->held;
  if (!referee) return;
  pthread_mutex_lock(&referee->game->lock);
  referee->next = referee->game->idle;
  referee->game->idle = referee;
  pthread_mutex_unlock(&referee->game->lock);
  own->held = NULL;
}

static void stop_watchdog(void *data) {
  Watchdog *own = data;
  give_back(own);
  if (own->has_timer) timer_delete(own->timer);
  own->has_timer = false;
}

static void prepare_watchdogs(void) {
  pthread_key_create(&watchdog_key, stop_watchdog);
  sigaction(TICK_SIGNAL,
            &(struct sigaction){.sa_sigaction = tick, .sa_flags = SA_SIGINFO | SA_RESTART}, NULL);
}

static bool start_watchdog(Error *error) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, prepare_watchdogs);
  pthread_setspecific(watchdog_key, &watchdog);
  sigset_t ticks;
  sigemptyset(&ticks);
  sigaddset(&ticks, TICK_SIGNAL);
  pthread_sigmask(SIG_UNBLOCK, &ticks, NULL);
  struct sigevent event = {
      {.sival_ptr = &watchdog}, TICK_SIGNAL, SIGEV_THREAD_ID, {._tid = gettid()}};
  watchdog.has_timer = timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &watchdog.timer) == 0;
  return (watchdog.has_timer &&
          timer_settime(watchdog.timer, 0,
                        &(struct itimerspec){{0, TICK_NANOSECONDS}, {0, TICK_NANOSECONDS}},
                        NULL) == 0) ||
         fail(error, ERROR_LIMIT, "there is no timer left to watch the rules with");
}

bool referee_call(Referee *referee, int arguments, int results, Error *error) {
  lua_State *L = referee->L;
  if (!watchdog.has_timer && !start_watchdog(error)) return false;
  watchdog.ticks = 0;
  watchdog.running = referee;
  int status = lua_pcall(L, arguments, results, referee->rule == RULES ? 0 : AT_HANDLER);
  watchdog.running = NULL;
  bool was_stopped = watchdog.ticks > 1 && lua_gethook(L);
  if (was_stopped) lua_sethook(L, NULL, 0, 0);
  if (status == LUA_OK) return true;
  error_set(error, was_stopped && is_interrupted(referee) ? ERROR_INTERRUPTED : ERROR_LUA, "%.600s",
            lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "an error in an error handler");
  refusal_translate(error);
  lua_pop(L, 1);
  return false;
}

/* The limit holds only where its error can be caught. */
static void *allocate_within_limit(void *data, void *block, size_t old, size_t size) {
  Referee *referee = data;
  size_t bytes = referee->bytes - (block ? old : 0) + size;
  void *resized = size && (bytes <= (size_t)MOST_MEGABYTES << 20 || !watchdog.running)
                      ? realloc(block, size)
                      : NULL;
  if (!size) free(block);
  if (resized || !size) referee->bytes = bytes;
  return resized;
}

/* Calls a chunk of stolb's own with the values on top of the stack. */
static void run_chunk(lua_State *L, const char *source, int arguments) {
  if (luaL_loadbufferx(L, source, strlen(source), "=stolb", "t") != LUA_OK) lua_error(L);
  lua_insert(L, -1 - arguments);
  lua_call(L, arguments, LUA_MULTRET);
}

/* Returns the places from AT_HANDLER on. */
static int run_sources(lua_State *L) {
  const char *const *texts = lua_touserdata(L, 1);
  const Buffer *sources = &referee_of(L)->game->sources;
  luaL_openlibs(L);
  lua_register(L, "refuse", refuse_from_lua);
  lua_gc(L, LUA_GCGEN, 0, 0);
  for (int i = 0; i < 3; i++) lua_pushstring(L, texts[i]);
  lua_pushlstring(L, sources->items, sources->size);
  run_chunk(L, sandbox_source, 4);
  run_chunk(L, definition_source, 4);
  view_open(L);
  run_chunk(L, view_source, 2);
  return lua_gettop(L) - 1;
}

static void referee_free(Referee *referee) {
  if (referee->L) lua_close(referee->L);
  free(referee);
}

Referee *referee_new(LuaGame *game, const char *file, const char *name, const char *path,
                     Error *error) {
  Referee *referee = aligned_alloc(_Alignof(Referee), sizeof *referee);
  if (!referee) return (void)fail_memory(error), NULL;
  *referee = (Referee){game, .rule = RULES};
  lua_State *L = referee->L = lua_newstate(allocate_within_limit, referee);
  if (L && lua_checkstack(L, AT_RULES + RULES + LUA_MINSTACK)) {
    *(Referee **)lua_getextraspace(L) = referee;
    lua_pushcfunction(L, run_sources);
    lua_pushlightuserdata(L, (const char *[]){file, name, path});
    if (referee_call(referee, 1, AT_RULES + RULES - 1, error)) return referee;
  } else {
    (void)fail_memory(error);
  }
  referee_free(referee);
  return NULL;
}

Referee *referee_for(LuaGame *game) {
  if (atomic_load_explicit(&game->variant.alarm->is_raised, memory_order_relaxed)) return NULL;
  if (watchdog.held && watchdog.held->game == game) return watchdog.held;
  give_back(&watchdog);
  pthread_mutex_lock(&game->lock);
  if ((watchdog.held = game->idle)) game->idle = watchdog.held->next;
  pthread_mutex_unlock(&game->lock);
  Error error;
  if ((!watchdog.has_timer && !start_watchdog(&error)) ||
      (!watchdog.held &&
       !(watchdog.held = referee_new(game, game->variant.file, game->presets[0], "", &error))))
    alarm_raise(game->variant.alarm, &error);
  return watchdog.held;
}

void referee_dismiss(void) {
  referee_free(watchdog.held);
  watchdog.held = NULL;
}

void referees_close(LuaGame *game) {
  stop_watchdog(&watchdog);
  if (game->first) referee_free(game->first);
  for (Referee *next; game->idle; game->idle = next) {
    next = game->idle->next;
    referee_free(game->idle);
  }
}
