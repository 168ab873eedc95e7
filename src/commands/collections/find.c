/* The command that searches a collection. */
#include <stdlib.h>
#include <string.h>

#include "commands/collections/files.h"
#include "commands/families.h"
#include "output/values.h"
#include "stolb/io/query.h"
#include "stolb/variants/notation.h"
#include "stolb/variants/position.h"

/* Rows of JSON would take some twenty times the memory. */
typedef struct Match {
  long entry, ply;
  long id; /* its place among the texts; or -1 */
} Match;

/* The exhibit. The texts follow the matches. */
typedef struct Matches {
  size_t size;
  Match items[];
} Matches;

typedef struct Finder {
  Call *call;
  Collection collection;
  bool has_pose;
  Pose pose;
  const char *where;
  bool saves_games;
  Saver saver; /* open only for save= */
  LIST(Match) matches;
  Buffer ids;
} Finder;

static long test_entry(const void *host, const Entry *entry) {
  const Finder *finder = host;
  const Call *call = finder->call;
  for (const Option *option = call->options; option < call->options + call->option_count; option++)
    if (text_same(option->key, "tag") && !entry_has_tag(entry, option->value)) return NO_FIT;
  return finder->has_pose ? entry_find_pose(entry, &finder->pose) : 0;
}

/* Each condition may hold at a position of its own. With both, the ply is that of `position`. */
static bool test_expression(Finder *finder, Game *game, long *ply, Error *error) {
  Session *session = finder->call->session;
  NodeId node = ROOT;
  bool found;
  if (!session->scripting.find_node(session, finder->where, game, &node, &found, error))
    return false;
  *ply = !found ? NO_FIT : finder->has_pose ? *ply : game_node(game, node)->ply;
  return true;
}

/* A game's position goes with the roll that was played there. */
static bool save_entry(Finder *finder, const Find *find, const Game *game, long ply, Error *error) {
  FILE *out = finder->saver.out;
  if (finder->saves_games) return game_write(out, game, error);
  NodeId node = game_ancestor(game, game_line_end(game, ROOT), (uint32_t)ply);
  Epd epd = {game_position(game, node), game_id(game)};
  if (game_roll_at(game, node, ROOT)) epd.position.turn.roll = game_roll_at(game, node, ROOT);
  epd_write(out, find->epd ? find->epd : &epd);
  return true;
}

static bool add_match(Finder *finder, const Find *find, const Game *game, long ply, Error *error) {
  const char *id = game ? game_id(game) : find->epd->id;
  Match match = {find->entry, ply, id ? (long)finder->ids.size : -1};
  return array_add(&finder->matches, match, error) &&
         (!id || buffer_add(&finder->ids, id, strlen(id) + 1, error)) &&
         (!finder->saver.out || save_entry(finder, find, game, ply, error));
}

static bool visit_entry(void *host, const Find *find, Error *error) {
  Finder *finder = host;
  long ply = find->ply;
  if (!finder->where && !finder->saver.out) return add_match(finder, find, find->game, ply, error);
  Game *game = find->game ? game_retain(find->game) : collection_game(&finder->collection, error);
  bool visited = game && (!finder->where || test_expression(finder, game, &ply, error)) &&
                 (ply == NO_FIT || add_match(finder, find, game, ply, error));
  game_release(game);
  return visited || (error->kind != ERROR_INTERRUPTED &&
                     fail_at(error, "%s:%ld", finder->collection.reader.name, find->line));
}

/* The file may hold another game than the current one. */
static bool read_pose(const Call *call, const char *text, Pose *pose) {
  Position position = call->session->position;
  if (text_same(text, "startpos")) position_start(&position, &position.rules);
  bool read = text_same(text, "here") || text_same(text, "startpos") ||
              position_parse(text, &position.rules, &position, call->error);
  for (const Variant *const *variant = VARIANTS; !read && *variant; variant++) {
    Rules others = variant_preset(*variant, 0);
    read = position_parse(text, &others, &position, IGNORED);
  }
  if (read) *pose = position_pose(&position);
  return read || fail_at(call->error, "position=");
}

static bool read_conditions(Finder *finder) {
  Call *call = finder->call;
  const Scripting *scripting = &call->session->scripting;
  for (const Option *option = call->options; option < call->options + call->option_count; option++)
    if (text_same(option->key, "tag") && (!*option->value || !strchr(option->value + 1, ':')))
      return fail(call->error, ERROR_USAGE, "tag must be NAME:TEXT, as in White:greedy, not '%s'",
                  excerpt(option->value).text);
  const char *position = call_option(call, "position");
  finder->has_pose = position;
  finder->where = call_option(call, "where");
  if (finder->where && (!scripting->find_node || !finder->where[text_spaces(finder->where)]))
    return fail_usage(call, "where= needs an expression in Lua");
  return (!position || read_pose(call, position, &finder->pose)) &&
         (!finder->where ||
          scripting->find_node(call->session, finder->where, NULL, NULL, NULL, call->error));
}

static bool sift(Finder *finder) {
  Call *call = finder->call;
  Sieve sieve = {test_entry, visit_entry, finder};
  const char *file = call_option(call, "save");
  if (!file) return call_sift(call, &finder->collection, &sieve);
  if (!collection_sniff(&finder->collection, call->error)) return false;
  FileKind kind = finder->collection.holds_games ? FILE_GAMES : FILE_POSITIONS;
  if (file_kind(file) <= FILE_POSITIONS) kind = file_kind(file);
  finder->saves_games = kind == FILE_GAMES;
  return call_open_saver(call, file, kind, &finder->saver) &&
         saver_close(&finder->saver, call_sift(call, &finder->collection, &sieve), call->error);
}

static const char *id_of(const Matches *matches, size_t index) {
  long place = matches->items[index].id;
  return place < 0 ? NULL : (const char *)(matches->items + matches->size) + place;
}

static json_t *json_match(const void *exhibit, size_t index) {
  const Matches *matches = exhibit;
  return json_pack("{s:I,s:o,s:I}", "entry", (json_int_t)matches->items[index].entry, "id",
                   json_text(id_of(matches, index)), "ply", (json_int_t)matches->items[index].ply);
}

static bool exhibit_matches(const Finder *finder) {
  Call *call = finder->call;
  size_t size = finder->matches.size;
  Matches *matches = call_exhibit(call, sizeof *matches + size * sizeof(Match) + finder->ids.size);
  if (!matches) return false;
  matches->size = size;
  if (size) memcpy(matches->items, finder->matches.items, size * sizeof(Match));
  if (finder->ids.size) memcpy(matches->items + size, finder->ids.items, finder->ids.size);
  result_count(call->result, "found", size);
  call->long_list = (LongList){"matches", size, json_match};
  return true;
}

static bool run_find(Call *call) {
  Finder finder = {call};
  if (!read_conditions(&finder)) return false;
  bool ran = call_open_collection(call, call->words[0], &finder.collection) && sift(&finder) &&
             exhibit_matches(&finder);
  collection_close(&finder.collection);
  free(finder.matches.items);
  free(finder.ids.items);
  return ran;
}

static void render_find(const View *view, const Call *call) {
  const Matches *matches = call->exhibit;
  if (matches->size) view_printf(view, "entry   ply  id\n");
  for (size_t i = 0; i < matches->size; i++) {
    const char *id = id_of(matches, i);
    fprintf(view->out, "%-6ld %4ld", matches->items[i].entry, matches->items[i].ply);
    view_line(view, id ? "  " : "", id ? id : "");
  }
  view_printf(view, "found %zu of %.0f\n", matches->size, field_number(call->result, "entries"));
}

const Command FIND_COMMANDS[] = {
    {"find",
     "FILE [position=POSITION|here] [tag=NAME:TEXT]... [where=LUA] [save=FILE] [replace=on|off] "
     "[encoding=NAME]",
     1, 1, run_find, render_find, .brief = "found",
     .summary = N_("list the entries of a file that meet all the conditions"),
     .details = N_(
         "position= may stand anywhere on the main line, whatever the roll and the turn counter. "
         "tag= holds if that tag contains the text, in any letter case. where= is an expression in "
         "p, a position, and game, its place in the game; it must be true for some position. The "
         "ply counts the moves before the first position that fits position=, or else where=. "
         "save= writes the games to a .stolb file, or those positions to an .epd file."),
     .examples = "rollout 20 save=games.stolb replace=on\nfind games.stolb position=here "
                 "tag=Result:w\nfind games.stolb where=\"p.turns > 60\" save=long.stolb"},
    {0},
};
