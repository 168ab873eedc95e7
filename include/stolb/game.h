/* A game: a tree of moves with notes, which remembers its earlier versions. */
#pragma once

#include "stolb/move.h"

typedef uint32_t NodeId;
/* The root is nobody's child or sibling, so in those links it stands for "none". */
enum { ROOT = 0 };

typedef enum NoteKind {
  NOTE_TAG,   /* on the root */
  NOTE_INTRO, /* a comment before the move */
  NOTE_MARK,  /* "!?", "$14" */
  NOTE_COMMENT,
  NOTE_VERDICT, /* how a line ended off the board: the name is the reason, the text the result */
} NoteKind;

/* Notes never change, so versions of a node share them. */
typedef struct Note {
  const struct Note *earlier;
  NoteKind kind;
  const char *name, *text;
} Note;

typedef struct NoteList {
  const Note **items;
  size_t size, capacity;
} NoteList;

typedef struct Node {
  Move move;
  Roll roll;                     /* thrown here and not yet played; only at the end of a line */
  NodeId parent, child, sibling; /* the first child continues the line, its siblings vary it */
  const Note *notes;             /* newest first */
} Node;

typedef struct Path {
  NodeId *items;
  size_t size, capacity;
} Path;

typedef struct Game Game;

/* A game is freed when its last holder releases it. NULL is released without harm. */
Game *game_new(const Position *start, Error *error);
Game *game_retain(Game *game);
void game_release(Game *game);
/* The current version alone, with the same node ids. */
Game *game_copy(const Game *game, Error *error);

const Position *game_start(const Game *game);
/* Only while the game has no moves. */
void game_set_start(Game *game, const Position *start);
/* The pointer holds until the game next changes. */
const Node *game_node(const Game *game, NodeId id);
/* The node, to be changed; its old state stays with the versions that had it. */
Node *game_edit(Game *game, NodeId id, Error *error);
/* A node that is not linked from its parent yet. */
bool game_new_node(Game *game, NodeId parent, Move move, NodeId *id, Error *error);
/* Memory that lives as long as the game. */
void *game_allocate(Game *game, size_t size, Error *error);

/* Names the game as it is now, so that it can be brought back at any time. */
size_t game_version(Game *game);
void game_revert(Game *game, size_t version);

/* Adds a last variation. `elder` is any child of the parent, from which the search starts, or ROOT.
 */
bool game_add_move(Game *game, NodeId parent, NodeId elder, Move move, NodeId *id, Error *error);
/* Follows the move if the tree has it, and adds it if not. */
bool game_play(Game *game, NodeId parent, Move move, NodeId *id, Error *error);
/* Makes the line to this node the main line. */
bool game_promote(Game *game, NodeId id, Error *error);
NodeId game_line_end(const Game *game, NodeId id);
/* The nodes from the first move down to this one. The caller frees `path->items`. */
bool game_path(const Game *game, NodeId id, Path *path, Error *error);
/* The position after the node's move, without the node's unplayed roll. */
bool game_position(const Game *game, NodeId id, Position *position, Error *error);

/* A note that no node has yet. */
const Note *game_new_note(Game *game, const Note *earlier, NoteKind kind, const char *name,
                          const char *text, Error *error);
bool game_add_note(Game *game, NodeId id, NoteKind kind, const char *name, const char *text,
                   Error *error);
/* A NULL name matches every note of the kind; other names match in any letter case. */
bool game_drop_notes(Game *game, NodeId id, NoteKind kind, const char *name, Error *error);
const Note *game_find_note(const Game *game, NodeId id, NoteKind kind, const char *name);
/* Oldest first. The caller frees `notes->items`. */
bool game_notes(const Game *game, NodeId id, NoteKind kind, NoteList *notes, Error *error);
/* These replace the node's notes of their kind; empty text leaves it none. */
bool game_set_comment(Game *game, NodeId id, const char *text, Error *error);
bool game_set_mark(Game *game, NodeId id, const char *mark, Error *error);
/* Replaces a tag, or with empty text removes it. Refuses the tags that the game itself determines.
 */
bool game_set_tag(Game *game, const char *name, const char *text, Error *error);
/* The Id tag, or else the Event tag, or else NULL. */
const char *game_id(const Game *game);
/* The outcome on the board, or the clock's if it ran out at this node. */
Outcome game_outcome(const Game *game, NodeId id, const Position *position);

/* The tags that the game itself determines, in the order in which they take effect. */
enum { TAG_RULES, TAG_POSITION, TAG_RESULT, TAG_TERMINATION, DERIVED_TAGS };
extern const char *const DERIVED_TAG_NAMES[DERIVED_TAGS];
/* Which of them a name is, in any letter case; or DERIVED_TAGS. */
int derived_tag(const char *name);

enum { MAX_TAGS = 1000, MAX_TAG_NAME = 255 };
#define SUFFIX_MARKS "!?+#"
#define MARK_CHARACTERS SUFFIX_MARKS "=-/"
#define TAG_NAME_CHARACTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-"
