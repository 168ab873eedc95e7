/* What `undo` brings back, and the states that it can go back to. */
#pragma once

#include "stolb/play/agent.h"
#include "stolb/record/clock.h"
#include "stolb/record/game.h"

enum { MAX_UNDO = 10000, MAX_UNDO_BYTES = 128 << 20 };

/* Who plays whom at the prompt. */
typedef struct Versus {
  bool on;
  bool paused; /* by going elsewhere in the game */
  bool tutor;
  ColourSet machines;
  Agent agents[COLOURS];
  Clock clock;
  Clocks clocks;  /* the mover's runs, unless the play is paused */
  bool concluded; /* by the clock or a resignation, at this node */
  NodeId last;
} Versus;

/* A quiz goes on until its last question is answered, or another game begins. */
typedef struct Quiz {
  const struct Question *questions; /* the session's; NULL if there is no quiz */
  size_t size, answered, right;
} Quiz;

/* It holds a reference to its game. A snapshot also names a version of the game, so it costs the
   same however long the game is. */
typedef struct State {
  Game *game;
  Version *version; /* in a snapshot */
  size_t game_size; /* when that was taken */
  NodeId node;
  NodeId tip;      /* the furthest node visited on this line, towards which `forward` goes */
  Roll roll;       /* thrown at the node, and not yet played */
  bool at_mistake; /* `goto` has stopped before this node's next move, and so looks past it next */
  bool began_by_edit;
  uint8_t wanted_side; /* edits remember it even while it owns no tower */
  Rng dice;
  Versus versus;
  Quiz quiz;
} State;

State state_snapshot(State state);
void state_drop(State state);

typedef struct UndoStep {
  State state;
  size_t bytes; /* that the change added */
} UndoStep;

/* A ring of the snapshots before each change, with those that were undone after them. */
typedef struct UndoStack {
  UndoStep *items;
  size_t size, capacity, first, done;
  size_t bytes; /* of all the steps */
} UndoStack;

/* Takes over the snapshot, from which a change led to this game. What was undone can no longer be
   redone, and the oldest steps go once there are too many, or they take too much memory. */
bool undo_push(UndoStack *stack, State before, const Game *after, Error *error);
/* Exchanges the snapshot of the present for that of so many changes later, or earlier. */
State undo_travel(UndoStack *stack, State present, long steps);
void undo_clear(UndoStack *stack);
