/* Writing a game. What is written reads back as the same game, and writes as the same bytes. */
#include <stdlib.h>
#include <string.h>

#include "stolb/record/record.h"
#include "stolb/record/verdict.h"
#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"

typedef struct Writer {
  FILE *out;
  const Game *game;
  bool for_people; /* who get each mark as its sign; a file keeps its spelling */
  size_t column;
  bool glued;       /* the next word takes no space before it */
  bool after_aside; /* a comment, a variation or a word has come since the last move */
  Error *error;
} Writer;

static void put_word(Writer *writer, const char *word, size_t length) {
  if (writer->column > 0 && !writer->glued) {
    bool wrap = writer->column + 1 + length > GAME_LINE_WIDTH;
    fputc(wrap ? '\n' : ' ', writer->out);
    writer->column = wrap ? 0 : writer->column + 1;
  }
  fwrite(word, 1, length, writer->out);
  writer->column += length;
  writer->glued = false;
}

static void put(Writer *writer, const char *word) { put_word(writer, word, strlen(word)); }

static bool check_line_length(Writer *writer) {
  return writer->column < MAX_LINE - GAME_LINE_WIDTH ||
         fail(writer->error, ERROR_LIMIT, "a tag or comment would make a line longer than 1 MiB");
}

/* The text escaped between two delimiters, for the caller to free. */
static char *enclose(const char *opening, const char *text, const char *specials,
                     const char *closing, Error *error) {
  char *enclosed = NULL;
  size_t size;
  FILE *out = open_memstream(&enclosed, &size);
  if (out) {
    fputs(opening, out);
    text_write_escaped(out, text, specials);
    fputs(closing, out);
    if (fclose(out) == 0) return enclosed;
  }
  free(enclosed);
  (void)fail_memory(error);
  return NULL;
}

static bool write_tag(Writer *writer, const char *name, const char *text) {
  SCOPED char *quoted = enclose("\"", text, "\\\"", "\"", writer->error);
  if (!quoted) return false;
  fprintf(writer->out, "[%s %s]\n", name, quoted);
  writer->column = strlen(name) + strlen(quoted);
  return check_line_length(writer);
}

/* Lines break only at a lone space, since that is what a break reads back as. */
static bool write_comment(Writer *writer, const char *text) {
  SCOPED char *comment = enclose("{", text, "\\}", "}", writer->error);
  if (!comment) return false;
  /* Spaces at its ends would not be read back. */
  comment[strlen(comment) - 1] = '\0';
  const char *trimmed = text_trim(comment + 1);
  size_t length = strlen(trimmed);
  memmove(comment + 1, trimmed, length);
  stpcpy(comment + 1 + length, "}");
  const char *word = comment, *next = comment;
  bool fits = strlen(text) <= MAX_LINE ||
              fail(writer->error, ERROR_LIMIT, "a comment is longer than 1 MiB");
  for (uint32_t before = 0, c = utf8_next(&next); c; before = c, c = utf8_next(&next)) {
    if (c != ' ' || is_space(before) || text_spaces(next)) continue;
    put_word(writer, word, (size_t)(next - 1 - word));
    fits = fits && check_line_length(writer);
    word = next;
  }
  put(writer, word);
  writer->after_aside = true;
  return fits && check_line_length(writer);
}

static bool write_comments(Writer *writer, NodeId id, NoteKind kind) {
  SCOPED NoteList notes = {0};
  if (!game_notes(writer->game, id, kind, &notes, writer->error)) return false;
  for (size_t i = 0; i < notes.size; i++)
    if (!write_comment(writer, notes.items[i]->text)) return false;
  return true;
}

/* A file has one result, that of its main line's end. One that was played on from becomes a
   comment. */
static bool write_passed_verdict(Writer *writer, NodeId id) {
  if (!game_find_note(writer->game, id, NOTE_VERDICT, NULL) ||
      id == game_line_end(writer->game, ROOT))
    return true;
  Position position = game_position(writer->game, id);
  Verdict verdict = game_verdict(writer->game, id, &position);
  return !verdict.over || write_comment(writer, verdict_summary(verdict, &position).text);
}

/* The chances come first, since a verdict or an intro after them reads back as a comment. */
static bool write_remarks(Writer *writer, NodeId id) {
  return write_comments(writer, id, NOTE_CHANCES) && write_comments(writer, id, NOTE_COMMENT) &&
         write_passed_verdict(writer, id);
}

/* A move inside a turn gets its number, with three dots, only where a line of play starts. As in
   chess, black's also does after an aside. */
static bool write_move(Writer *writer, const Position *position, NodeId id, bool starts_line) {
  Move move = game_node(writer->game, id)->move;
  bool starts_turn = move_starts_turn(move, &position->rules);
  if (variant_of(position)->numbers_pairs) {
    starts_turn = position->turn.side == WHITE;
    starts_line |= writer->after_aside;
  }
  MoveText text = move_record_text(position, move);
  if (starts_turn || starts_line)
    put(writer,
        text_format("%u%s %s", position_move_number(position), starts_turn ? "." : "...", text.text)
            .text);
  else
    put(writer, text.text);
  writer->after_aside = false;
  SCOPED NoteList notes = {0};
  if (!game_notes(writer->game, id, NOTE_MARK, &notes, writer->error)) return false;
  const char *before = NULL;
  for (size_t i = 0; i < notes.size; i++) {
    const char *mark = notes.items[i]->text;
    if (writer->for_people) mark = mark_sign(mark);
    writer->glued = mark_touches(before, mark);
    put(writer, before = mark);
    writer->after_aside |= is_letter(*mark);
  }
  return true;
}

static bool write_line(Writer *writer, Position position, NodeId first, int depth);

static bool write_variations(Writer *writer, const Position *position, NodeId main, int depth) {
  for (NodeId id = game_node(writer->game, main)->sibling; id;
       id = game_node(writer->game, id)->sibling) {
    if (depth == MAX_VARIATION_DEPTH)
      return fail(writer->error, ERROR_LIMIT,
                  "variations are nested more than %d deep; promote some", MAX_VARIATION_DEPTH);
    put(writer, "(");
    writer->glued = true;
    if (!write_comments(writer, id, NOTE_INTRO) || !write_line(writer, *position, id, depth + 1))
      return false;
    writer->glued = true;
    put(writer, ")");
    writer->after_aside = true;
  }
  return true;
}

static void write_roll(Writer *writer, NodeId id) {
  Roll roll = game_node(writer->game, id)->roll;
  if (!roll) return;
  put(writer, roll_text(&game_start(writer->game)->rules.dice, roll).text);
  writer->glued = true;
  put(writer, ":");
}

/* A move's intro is, once it is no longer a variation's first, one more comment on the move before.
   So it is written ahead of that move's variations, where such comments go. */
static bool write_line(Writer *writer, Position position, NodeId first, int depth) {
  for (NodeId id = first; id; id = game_node(writer->game, id)->child) {
    const Node *node = game_node(writer->game, id);
    if (!write_move(writer, &position, id, id == first) || !write_remarks(writer, id)) return false;
    if (node->child && !write_comments(writer, node->child, NOTE_INTRO)) return false;
    bool is_main = game_node(writer->game, node->parent)->child == id;
    if (is_main && !write_variations(writer, &position, id, depth)) return false;
    position_play(&position, node->move);
    write_roll(writer, id);
  }
  return true;
}

bool game_write(FILE *out, const Game *game, Error *error) {
  Writer *writer = &(Writer){.out = out, .game = game, .error = error};
  SCOPED NoteList notes = {0};
  const Position *start = game_start(game);
  NodeId first = game_node(game, ROOT)->child, end = game_line_end(game, ROOT);
  Position last = game_position(game, end);
  Verdict verdict = game_verdict(game, end, &last);
  ShortText letters = verdict_letters(verdict);
  const char *termination = verdict.given_termination               ? verdict.given_termination
                            : verdict.over && !verdict.given_result ? verdict.reason
                                                                    : NULL;
  bool written =
      write_tag(writer, DERIVED_TAG_NAMES[TAG_RULES], rules_text(&start->rules).text) &&
      (!variant_of(start)->file ||
       write_tag(writer, TAG_OF_SOURCE, source_text(variant_of(start)).text)) &&
      write_tag(writer, DERIVED_TAG_NAMES[TAG_POSITION], position_text(start).text) &&
      write_tag(writer, DERIVED_TAG_NAMES[TAG_RESULT],
                verdict.given_result ? verdict.given_result : letters.text) &&
      (!termination || write_tag(writer, DERIVED_TAG_NAMES[TAG_TERMINATION], termination)) &&
      game_notes(game, ROOT, NOTE_TAG, &notes, writer->error);
  for (size_t i = 0; written && i < notes.size; i++)
    written = (variant_of(start)->file && text_same(notes.items[i]->name, TAG_OF_SOURCE)) ||
              write_tag(writer, notes.items[i]->name, notes.items[i]->text);
  fputc('\n', writer->out);
  writer->column = 0;
  if (!written || !write_remarks(writer, ROOT) ||
      (first && !write_comments(writer, first, NOTE_INTRO)))
    return false;
  write_roll(writer, ROOT);
  if (!write_line(writer, *start, first, 0)) return false;
  /* The tag may name a colour that is not playing, but the closing result may not. */
  ColourSet named = verdict.winners;
  bool lettered = !verdict.given_result || colours_parse(verdict.given_result, &named, IGNORED);
  put(writer, lettered && !(named & ~start->players) ? letters.text : "*");
  fputs("\n\n", writer->out);
  return position_is_sound(start, error);
}

bool game_write_history(FILE *out, const Game *game, NodeId id, Error *error) {
  Writer writer = {.out = out, .game = game, .for_people = true, .error = error};
  Position position = *game_start(game);
  bool written = write_comments(&writer, ROOT, NOTE_COMMENT);
  for (NodeId at = ROOT; written && at != id;) {
    const Node *node = game_node(game, at = game_next(game, at, id));
    written = write_comments(&writer, at, NOTE_INTRO) &&
              write_move(&writer, &position, at, node->parent == ROOT) &&
              write_comments(&writer, at, NOTE_COMMENT);
    position_play(&position, node->move);
  }
  return written;
}
