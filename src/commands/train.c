/* The command that learns a net. */
#include "stolb/play/train.h"

#include "commands/families.h"
#include "output/values.h"
#include "session/saving.h"

enum { DEFAULT_SECONDS = 60, DEFAULT_NODES = 400, NODES_IN_LUA = 40, LONGEST_SECONDS = 1000000 };

static bool run_train(Call *call) {
  Session *session = call->session;
  const char *file = call->words[0];
  Saver saver;
  Training training = {&saver,
                       &session->presets,
                       &session->position,
                       .nodes = variant_of(&session->position)->file ? NODES_IN_LUA : DEFAULT_NODES,
                       .seed = session->seed,
                       .notices = &session->notices};
  if (!call_number(call, (Range){"games", 1, UINT64_C(1) << 48}, &training.most_games) ||
      !call_number(call, (Range){"nodes", 1, UINT32_MAX}, &training.nodes) ||
      !call_seed(call, &training.seed) ||
      !call_number(call, (Range){"limits", 0, 100}, &training.percent_limited) ||
      !call_decimal(call, "time", LONGEST_SECONDS, &training.most_seconds))
    return false;
  if (call_option(call, "nodes") && session->position.rules.dice.count)
    return fail_usage(call, "nodes= is for games without dice");
  if (training.percent_limited && !session->position.rules.dice.count)
    return fail_usage(call, "limits= is for games with dice; without, any net serves any limit");
  if (training.most_seconds == 0 && !training.most_games) training.most_seconds = DEFAULT_SECONDS;
  if (!check_file_kind(file, FILE_OTHER, call->error) ||
      !session_saver(session, file, false, &saver, call->error))
    return false;
  /* The net is written whole again and again, also after Ctrl-C, and with nobody there to ask. */
  saver.in_parts = false;
  saver.audience = (Audience){{session->notices.say, session->notices.host}};
  bool trained = train(&training, &session->control, call->error);
  call->partial = !trained && call->error->kind == ERROR_INTERRUPTED;
  result_text(call->result, "file", file);
  result_count(call->result, "games", training.games);
  result_count(call->result, "total", training.total_games);
  if (trained)
    result_set(call->result, "classic",
               json_pack("{s:f,s:f,s:f}", "share", training.share.share, "low", training.share.low,
                         "high", training.share.high));
  result_count(call->result, "seed", training.seed);
  result_seconds(call->result, call->started);
  return trained;
}

static void render_train(const View *view, const Call *call) {
  const json_t *result = call->result, *match = json_object_get(result, "classic");
  fprintf(view->out,
          plural("%s game, %s in all (seed %s)", "%s games, %s in all (seed %s)",
                 field_count(result, "games")),
          count_text(field_count(result, "games")).text,
          count_text(field_count(result, "total")).text,
          count_text(field_count(result, "seed")).text);
  view_line(view, _(", saved in "), field_text(result, "file"));
  if (match)
    view_printf(view, "against classic, both at depth 1: %.1f%%, from %.1f%% to %.1f%%\n",
                100 * field_number(match, "share"), 100 * field_number(match, "low"),
                100 * field_number(match, "high"));
}

const Command TRAIN_COMMANDS[] = {
    {"train", "FILE [games=N] [time=SECONDS] [nodes=N] [limits=PERCENT] [seed=N]", 1, 1, run_train,
     render_train, .brief = "games total classic.share",
     .summary = N_("learn an evaluation for the current rules, by self-play"),
     .details =
         N_("It stops at the first limit, or with none after a minute, and goes on from FILE if "
            "that exists. Ctrl-C keeps what it has learned. The agent search,net=FILE plays by it. "
            "Half a minute is usually enough to beat classic. Without dice, nodes= is the search "
            "for each move. With dice, limits= gives that share of the games a limit of random "
            "length, so that the net serves any limit."),
     .examples = "rules duel,die=KNP\ntrain knp.net games=100\nhint search,net=knp.net"},
    {0},
};
