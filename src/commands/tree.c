/* Moving through the game's tree, and through what was done to it. */
#include "commands/families.h"
#include "output/rows.h"
#include "session/versus.h"
#include "stolb/play/review.h"
#include "stolb/record/record.h"
#include "stolb/variants/move.h"
#include "stolb/variants/notation.h"

enum { PREVIEW_MOVES = 6 };

static bool read_steps(const Call *call, uint64_t *steps) {
  *steps = 1;
  return call->word_count == 0 ||
         number_parse(call->words[0], (Range){"N", 0, INT32_MAX}, steps, call->error);
}

static bool run_undo(Call *call) {
  uint64_t steps;
  return read_steps(call, &steps) && session_travel(call->session, -(long)steps, call->error);
}

static bool run_redo(Call *call) {
  uint64_t steps;
  return read_steps(call, &steps) && session_travel(call->session, (long)steps, call->error);
}

static bool visit(Call *call, NodeId node) {
  if (!session_go(call->session, node, call->error)) return false;
  versus_pause(call->session);
  result_recorded_roll(call->result, &call->session->position.rules.dice,
                       session_recorded_roll(call->session));
  return true;
}

/* The current line's node at this ply, or its last if it is shorter. */
static NodeId node_at_ply(const State *now, uint64_t ply) {
  NodeId node = game_ancestor(now->game, now->tip, ply < UINT32_MAX ? (uint32_t)ply : UINT32_MAX);
  while (game_node(now->game, node)->ply < ply && game_node(now->game, node)->child)
    node = game_node(now->game, node)->child;
  return node;
}

/* Goes so many moves from here, or from the start if `direction` is 0. */
static bool walk(Call *call, int direction) {
  const State *now = &call->session->now;
  uint64_t steps, from = direction ? game_node(now->game, now->node)->ply : 0;
  if (!read_steps(call, &steps)) return false;
  NodeId node = node_at_ply(now, direction >= 0 ? from + steps : steps < from ? from - steps : 0);
  size_t room = direction < 0 ? from : game_node(now->game, node)->ply - from;
  if (steps <= room) return visit(call, node);
  return fail(call->error, ERROR_ILLEGAL,
              plural("this line has %zu move%s", "this line has %zu moves%s", room), room,
              direction < 0   ? _(" before here")
              : direction > 0 ? _(" after here")
                              : "");
}

static bool run_back(Call *call) { return walk(call, -1); }
static bool run_forward(Call *call) { return walk(call, 1); }

/* It stops before the move, with its roll, so that a better one can be looked for. */
static bool go_to_mistake(Call *call, bool worst) {
  const State *now = &call->session->now;
  NodeId found = ROOT, id = worst ? ROOT : now->node;
  double loss = 0;
  if (!worst && now->at_mistake) id = game_next(now->game, id, now->tip);
  while ((worst || !found) && (id = game_next(now->game, id, now->tip))) {
    double own = recorded_mistake(now->game, id).loss;
    if (own > loss) loss = own, found = id;
  }
  if (!found)
    return fail(call->error, ERROR_ILLEGAL,
                worst ? N_("no move of this line is marked as a mistake; 'review' marks them")
                      : N_("no move after this one is marked as a mistake; 'review' marks them"));
  Node mistake = *game_node(now->game, found);
  if (!visit(call, mistake.parent)) return false;
  const Position *position = &call->session->position;
  result_text(call->result, "move", move_record_text(position, mistake.move).text);
  result_set(call->result, "loss", json_real(loss));
  call->session->now.at_mistake = true;
  return !position_awaits_roll(position) ||
         session_roll(call->session, mistake.move.roll, call->error);
}

static bool run_goto(Call *call) {
  const State *now = &call->session->now;
  const char *place = call->words[0];
  if (text_same(place, "end")) return visit(call, game_line_end(now->game, now->tip));
  if (text_same(place, "mistake") || text_same(place, "worst"))
    return go_to_mistake(call, text_same(place, "worst"));
  return is_letter(*place) ? fail_usage(call, "there is no such place") : walk(call, 0);
}

static void render_goto(const View *view, const Call *call) {
  if (view->interactive && json_object_get(call->result, "move"))
    view_printf(view, "the mistake here was %s\n", field_text(call->result, "move"));
}

/* Goes to a node that is left, and forgets the way on from it, which may be gone. */
static bool retreat(Call *call, NodeId node) {
  call->session->now.tip = node;
  return visit(call, node);
}

static bool run_delete(Call *call) {
  const State *now = &call->session->now;
  if (now->node == ROOT)
    return fail(call->error, ERROR_ILLEGAL, "there is no move before here to delete");
  return session_note_change(call->session, call->error) &&
         game_remove(now->game, now->node, call->error) &&
         retreat(call, game_node(now->game, now->node)->parent);
}

static bool run_strip(Call *call) {
  Session *session = call->session;
  State *now = &session->now;
  if (!session_note_change(session, call->error) || !game_strip(now->game, call->error))
    return false;
  NodeId end = game_line_end(now->game, ROOT), node = now->node;
  while (game_ancestor(now->game, end, game_node(now->game, node)->ply) != node)
    node = game_node(now->game, node)->parent;
  now->tip = node;
  return node == now->node || retreat(call, node);
}

/* The texts of up to `most` moves from this one on, along the line through `tip`. */
static json_t *json_line(const Game *game, NodeId id, NodeId tip, size_t most) {
  json_t *moves = json_array();
  Position position = game_position(game, game_node(game, id)->parent);
  for (; id && json_array_size(moves) < most; id = game_next(game, id, tip)) {
    result_append(moves, json_string(move_record_text(&position, game_node(game, id)->move).text));
    position_play(&position, game_node(game, id)->move);
  }
  return moves;
}

static bool run_history(Call *call) {
  const State *now = &call->session->now;
  NodeId first = game_next(now->game, ROOT, now->node);
  result_set(call->result, "moves",
             json_line(now->game, first, now->node, game_node(now->game, now->node)->ply));
  TextStream stream;
  if (!text_stream_open(&stream, call->error)) return false;
  bool written = game_write_history(stream.out, now->game, now->node, call->error);
  result_set(call->result, "text", text_stream_close(&stream));
  return written;
}

static void render_history(const View *view, const Call *call) {
  const char *text = field_text(call->result, "text");
  if (*text || view->interactive) fprintf(view->out, "%s\n", *text ? text : _("no moves yet"));
}

/* The fork that `variations` and `enter` mean: here if there is a choice here, or else the last one
   on the way here, or else here after all. */
static NodeId nearest_fork(const State *now) {
  for (NodeId id = now->node;; id = game_node(now->game, id)->parent) {
    NodeId child = game_node(now->game, id)->child;
    if (child && game_node(now->game, child)->sibling) return id;
    if (id == ROOT) return now->node;
  }
}

static bool run_variations(Call *call) {
  const State *now = &call->session->now;
  const Game *game = now->game;
  NodeId fork = nearest_fork(now);
  json_t *forks = result_list(call->result, "forks"),
         *variations = result_list(call->result, "variations");
  for (NodeId id = ROOT; game_node(game, id)->child; id = game_next(game, id, now->tip))
    if (game_node(game, game_node(game, id)->child)->sibling)
      result_append(forks, json_count(game_node(game, id)->ply));
  result_count(call->result, "after", game_node(game, fork)->ply);
  for (NodeId id = game_node(game, fork)->child; id; id = game_node(game, id)->sibling)
    result_append(variations,
                  json_pack("{s:o,s:b}", "moves", json_line(game, id, ROOT, PREVIEW_MOVES),
                            "current", id == game_next(game, fork, now->tip)));
  return true;
}

static void render_variations(const View *view, const Call *call) {
  const json_t *variations = json_object_get(call->result, "variations"),
               *forks = json_object_get(call->result, "forks");
  size_t size = json_array_size(variations);
  view_fields(view, call->result,
              size == 0 ? N_("no variations: play another move after 'back' to start one\n")
              : field_count(call->result, "after") ? N_("after move {after}:\n")
                                                   : N_("at the start:\n"));
  FOR_EACH_ITEM (index, variation, variations) {
    fprintf(view->out, "%c %zu  ", field_flag(variation, "current") ? '>' : ' ', index + 1);
    view_fields(view, variation, "{moves}\n");
  }
  if (json_array_size(forks) > (size > 1))
    view_fields(view, call->result, "this line forks after moves {forks}: 'goto' one to see it\n");
}

static bool run_enter(Call *call) {
  const State *now = &call->session->now;
  uint64_t wanted, number = 1;
  if (!number_parse(call->words[0], (Range){"N", 1, INT32_MAX}, &wanted, call->error)) return false;
  NodeId id = game_node(now->game, nearest_fork(now))->child;
  for (; id && number < wanted; number++) id = game_node(now->game, id)->sibling;
  if (!id)
    return fail(call->error, ERROR_ILLEGAL,
                "there is no variation %s here; 'variations' lists them", call->words[0]);
  return visit(call, id);
}

static bool run_promote(Call *call) {
  return session_note_change(call->session, call->error) &&
         game_promote(call->session->now.game, call->session->now.node, call->error);
}

const Command TREE_COMMANDS[] = {
    {"undo", "[N]", 0, 1, run_undo, .flags = OWN_UNDO, .heading = N_("The game"),
     .summary = N_("take back the last commands that changed the game"),
     .details =
         N_("Moves, rolls, edits, 'back', 'load' and 'rules' all count, up to the last 10,000 "
            "or 128 MB."),
     .examples = "Nb1-c3\nundo"},
    {"redo", "[N]", 0, 1, run_redo, .flags = OWN_UNDO, .summary = N_("do again what was undone"),
     .examples = "Nb1-c3\nundo\nredo"},
    {"back", "[N]", 0, 1, run_back, .summary = N_("go back along the moves, losing none"),
     .details = N_("Another move from there starts a variation."),
     .examples = "Nb1-c3\nback\nNb1-a3"},
    {"forward", "[N]", 0, 1, run_forward,
     .summary = N_("go forward along the line that you came back by"),
     .examples = "Nb1-c3\nback\nforward"},
    {"goto", "N|end|mistake|worst", 1, 1, run_goto, render_goto,
     .summary = N_("go to the position after N moves of this line, or to a mistake"),
     .details =
         N_("'goto mistake' goes to the next move that is marked ?!, ? or ??, and 'goto worst' "
            "to the one that lost most. Both stop before the move, with its roll."),
     .examples = "Nb1-c3\nmark ??\ngoto 0\ngoto end\ngoto worst"},
    {"history", "", 0, 0, run_history, render_history, .brief = "moves",
     .summary = N_("print the moves up to here"), .examples = "history"},
    {"variations", "", 0, 0, run_variations, render_variations,
     .summary = N_("list the variations at the nearest fork"),
     .details =
         N_("That is here, or else the last fork on the way here. The first is the main one, "
            "and > marks the current one."),
     .examples = "variations"},
    {"enter", "N", 1, 1, run_enter, .summary = N_("go into one of the variations listed"),
     .examples = "Nb1-c3\nback\nNb1-a3\nenter 1"},
    {"promote", "", 0, 0, run_promote, .summary = N_("make the line up to here the main line"),
     .details = N_("The main line is the one that a saved game's result is about, and that 'load' "
                   "stands at the end of."),
     .examples = "promote"},
    {"delete", "", 0, 0, run_delete,
     .summary = N_("remove the last move, with all that follows it"), .examples = "Nb1-c3\ndelete"},
    {"strip", "", 0, 0, run_strip, .summary = N_("remove the comments, marks and side lines"),
     .details = N_("The chances of a review go too. The tags and the result stay."),
     .examples = "Nb1-c3\nmark !\nstrip"},
    {0},
};
