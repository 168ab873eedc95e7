/* A game: a tree of moves with notes, which remembers its earlier versions. */
#pragma once

#include "stolb/variants/history.h"

typedef uint32_t NodeId;
/* The root is nobody's child or sibling, so in those links it stands for "none". */
enum { ROOT = 0 };

typedef enum NoteKind {
  NOTE_TAG,   /* on the root */
  NOTE_INTRO, /* a comment before the move */
  NOTE_MARK,  /* "!?", "$14" */
  NOTE_COMMENT,
  NOTE_CHANCES, /* for chances.h */
  NOTE_VERDICT, /* for verdict.h: the name is the Termination, and the text the Result */
} NoteKind;

/* A pointer to a note holds until the game next changes. */
typedef struct Note {
  struct Note *earlier;
  int holders;
  NoteKind kind;
  const char *name, *text;
} Note;

typedef LIST(const Note *) NoteList;

typedef struct Node {
  Move move;
  Roll roll;                     /* thrown here and not yet played; only at the end of a line */
  NodeId parent, child, sibling; /* the first child continues the line, its siblings vary it */
  NodeId jump;                   /* a further ancestor, so that any is found in logarithmic time */
  uint32_t ply;                  /* the moves from the root */
  Note *notes;                   /* newest first */
} Node;

typedef struct Game Game;

/* A game is freed when its last holder releases it. NULL is released without harm. */
Game *game_new(const Position *start, Error *error);
Game *game_retain(Game *game);
void game_release(Game *game);
/* For CLOSED_BY. */
static inline void game_release_at(Game **game) { game_release(*game); }
/* The current version alone, with the same node ids. */
Game *game_copy(const Game *game, Error *error);

const Position *game_start(const Game *game);
/* Only while the game has no moves. */
void game_set_start(Game *game, const Position *start);
/* The pointer holds until the game next changes. */
const Node *game_node(const Game *game, NodeId id);
/* The node, for its links or its roll to be changed. Earlier versions keep its old state. */
Node *game_edit(Game *game, NodeId id, Error *error);
/* A node that is not linked from its parent yet. */
bool game_new_node(Game *game, NodeId parent, Move move, NodeId *id, Error *error);
/* Roughly the bytes that it has taken, for all its versions together. */
size_t game_size(const Game *game);
/* A number that its copies and versions share, and no other game. */
uint64_t game_identity(const Game *game);
/* Whether it is more than its start: it has moves or notes. */
bool game_has_record(const Game *game);

/* Names the game as it is now, so that it can be brought back until the name is released. What no
   version needs any more is freed. */
typedef struct Version Version;
Version *game_version(Game *game);
void game_revert(Game *game, Version *version);
void version_release(Version *version);

/* The entry of a file that a game was loaded from. Copies and edits of the game share it. */
typedef struct Origin {
  int holders;
  const char *file, *encoding; /* the file is "" for a pipe; the encoding may be NULL */
  long entry;                  /* 0 once the file is known to have it no more */
  uint64_t fingerprint;        /* of the entry's bytes */
  uint64_t record;             /* the game whose moves and notes the entry holds, if it has any */
  bool is_game;
  struct Revision *revision; /* if set, it collects the saves, to write them all at once */
  Position position;         /* the start, as it was loaded */
  const char *id, *fields;   /* of a line of a position file */
} Origin;

Origin *game_origin(const Game *game);
/* The game holds the origin, which is one block from malloc, or NULL. */
void game_set_origin(Game *game, Origin *origin);

/* Adds a last variation. The walk to it starts from `elder`, a child of the parent, or ROOT. */
bool game_add_move(Game *game, NodeId parent, NodeId elder, Move move, NodeId *id, Error *error);
/* Follows the move if the tree has it, and adds it if not. */
bool game_play(Game *game, NodeId parent, Move move, NodeId *id, Error *error);
/* Makes the line to this node the main line. */
bool game_promote(Game *game, NodeId id, Error *error);
/* Takes a move, and all that follows it, out of the tree. */
bool game_remove(Game *game, NodeId id, Error *error);
/* Leaves the main line, the tags and the result. */
bool game_strip(Game *game, Error *error);
NodeId game_line_end(const Game *game, NodeId id);
/* The node at this ply on the way to `id`, or `id` itself if that is no deeper. */
NodeId game_ancestor(const Game *game, NodeId id, uint32_t ply);
/* The position after the node's move, without the node's unplayed roll. It takes the same
   time however long the game is. */
Position game_position(const Game *game, NodeId id);

/* The node's child on the way to `tip`, or else its first; ROOT if it has none. */
NodeId game_next(const Game *game, NodeId id, NodeId tip);
/* What was thrown at the node, on that line; 0 if the game does not say. */
Roll game_roll_at(const Game *game, NodeId id, NodeId tip);
/* The positions before the node's. The caller frees `history->items`. */
bool game_history(const Game *game, NodeId id, History *history, Error *error);
/* Whether the node's position stands for the third time or more, in a game with that rule. */
bool game_is_repeated(const Game *game, NodeId id);

bool game_add_note(Game *game, NodeId id, NoteKind kind, const char *name, const char *text,
                   Error *error);
bool game_drop_note(Game *game, NodeId id, const Note *note, Error *error);
/* A NULL name matches every note of the kind; other names match in any letter case. */
bool game_drop_notes(Game *game, NodeId id, NoteKind kind, const char *name, Error *error);
const Note *game_find_note(const Game *game, NodeId id, NoteKind kind, const char *name);
/* Oldest first. The caller frees `notes->items`. */
bool game_notes(const Game *game, NodeId id, NoteKind kind, NoteList *notes, Error *error);
/* These replace the node's notes of their kind; empty text leaves it none. */
bool game_set_comment(Game *game, NodeId id, const char *text, Error *error);
bool game_set_mark(Game *game, NodeId id, const char *mark, Error *error);
/* Replaces a tag, or with empty text removes it. Refuses those that the game determines. */
bool game_set_tag(Game *game, const char *name, const char *text, Error *error);
/* The Id tag, or else the Event tag, or else NULL. */
const char *game_id(const Game *game);

/* The tags that the game itself determines, in the order in which they take effect. */
enum { TAG_RULES, TAG_POSITION, TAG_RESULT, TAG_TERMINATION, DERIVED_TAGS };
extern const char *const DERIVED_TAG_NAMES[DERIVED_TAGS];
/* Which of them a name is, in any letter case; or DERIVED_TAGS. */
int derived_tag(const char *name);

/* For a game in Lua, this tag has the source_text under which it was saved. */
#define TAG_OF_SOURCE "RulesFile"

enum { MAX_TAGS = 1000, MAX_TAG_NAME = 255 };
/* How many bytes of a text can be a tag's name. */
size_t tag_name_length(const char *text);
