/* Keeping an engine's processes. */
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "play/engine_process.h"

#define SECONDS_TO_QUIT 1.0

struct Engine {
  pthread_mutex_t lock;
  EngineProcess *idle;
  char command[];
};

Engine *engine_new(const char *command, Error *error) {
  if (!program_check(command, error)) return NULL;
  Engine *engine = allocate(sizeof *engine + strlen(command) + 1, error);
  if (!engine) return NULL;
  pthread_mutex_init(&engine->lock, NULL);
  stpcpy(engine->command, command);
  return engine;
}

const char *engine_command(const Engine *engine) { return engine->command; }

EngineProcess *engine_borrow(Engine *engine, bool new_game, Error *error) {
  pthread_mutex_lock(&engine->lock);
  EngineProcess *process = engine->idle;
  if (process) engine->idle = process->next;
  pthread_mutex_unlock(&engine->lock);
  if (!process && !(process = allocate(sizeof *process, error))) return NULL;
  process->command = engine->command;
  process->in_game &= !new_game;
  return process;
}

void engine_return(Engine *engine, EngineProcess *process) {
  pthread_mutex_lock(&engine->lock);
  process->next = engine->idle;
  engine->idle = process;
  pthread_mutex_unlock(&engine->lock);
}

void engine_quit(Engine *engine) {
  Patience patience = patience_for(SECONDS_TO_QUIT, NULL);
  Error deaf;
  for (const EngineProcess *process = engine->idle; process; process = process->next)
    if (process->dialogue) dialogue_say(process->dialogue, "quit\n", patience, &deaf);
  while (engine->idle) {
    EngineProcess *process = engine->idle;
    engine->idle = process->next;
    dialogue_close(process->dialogue, patience);
    free(process->message.items);
    free(process);
  }
}

void engine_free(Engine *engine) {
  engine_quit(engine);
  pthread_mutex_destroy(&engine->lock);
  free(engine);
}
