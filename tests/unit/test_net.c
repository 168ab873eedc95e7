#include <math.h>

#include "stolb/search/learner.h"
#include "unit.h"

static const Twin *const TWINS[] = {&KREMLIN_TWIN, &TAVRELI_TWIN};

/* With weights large enough for both ends of the clipping. */
static NetImage *random_net(const Rules *rules, Rng *rng) {
  NetImage *image = net_image_new(rules, &error);
  MUST(image);
  int16_t *weights = (int16_t *)net_rows(net_of(image));
  for (size_t i = 0; i < (size_t)(COLOURS + image->rows) * NET_WIDTH; i++)
    weights[i] = (int16_t)(rng_int(rng, 301) - 150);
  net_image_seal(image, rules);
  return image;
}

static Bitboard squares_changed(const Position *a, const Position *b) {
  Bitboard changed = 0;
  FOR_EACH_SQUARE(square, position_shape(a).open) {
    Pile before = position_pile(a, square), after = position_pile(b, square);
    if (strcmp(pile_text(&before).text, pile_text(&after).text) != 0) changed |= square_bit(square);
  }
  return changed;
}

static void follow_game(const Net *net, Position position, Kernel kernel, Rng rng) {
  NetState own = {0}, plain = {0};
  net_state_open(&own, net, &position, kernel);
  net_state_open(&plain, net, &position, KERNEL_PORTABLE);
  for (int ply = 0; ply < 12 && position_has_moves(&position); ply++) {
    Inputs inputs;
    float strengths[COLOURS], expected[COLOURS];
    plain.encoder->inputs(&plain, &position, &inputs);
    for (int i = 0; i < inputs.size; i++) CHECK(inputs.rows[i] < plain.encoder->rows, &position);
    plain_strengths(net, &inputs, seats_of(&position), expected);
    own.encoder->strengths(&own, &position, strengths);
    FOR_EACH_BIT (seat, seats_of(&position)) CHECK(strengths[seat] == expected[seat], &position);
    Position before = position;
    position_play(&position, random_move(&position, &rng));
    net_state_touch(&own, squares_changed(&before, &position));
  }
}

TEST(every_kernel_follows_a_game_as_plain_inference_does) {
  Rng rng = {51};
  for (int game = 0; game < LENGTH(TWINS); game++) {
    Rules rules = rules_of(TWINS[game]->preset);
    NetImage *image = random_net(&rules, &rng);
    for (int i = 0; i < 300; i++) {
      Position position = TWINS[game]->random_position(&rng);
      for (int kernel = 0; kernel <= (int)kernel_fastest(); kernel++)
        follow_game(net_of(image), position, (Kernel)kernel, rng);
    }
    free(image);
  }
}

/* A move rated among all the others follows many makes and unmakes; alone, it follows none. */
TEST(a_search_keeps_its_accumulators_in_step) {
  Rng rng = {52};
  Control control = control_of(1);
  Ranking all = {0}, one = {0};
  for (int game = 0; game < LENGTH(TWINS); game++) {
    Rules rules = rules_of(TWINS[game]->preset);
    NetImage *image = random_net(&rules, &rng);
    for (int i = 0; i < 200; i++) {
      Position position = TWINS[game]->random_position(&rng);
      if (!position_has_moves(&position)) continue;
      SearchJob job = {&position,       NULL,         1U << position.turn.side, {.depth = 1},
                       {net_of(image)}, .exact = true};
      MUST(ranking_list(&all, &position, &error) && search_rank(&job, &control, &all, &error));
      const Rating *last = &all.items[all.size - 1];
      one.size = 0;
      MUST(ranking_add(&one, last->move, &error) && search_rank(&job, &control, &one, &error));
      CHECK(one.items[0].value == last->value, &position);
    }
    free(image);
  }
  ranking_close(&all);
  ranking_close(&one);
}

TEST(the_search_is_max_n_at_depth_2) {
  static const char *const PRESETS[] = {"kremlin", "duel,dice=2,play=all", "citadel", "siege"};
  Rng rng = {53};
  Control control = control_of(3);
  Ranking ranking = {0};
  for (int i = 0; i < 16; i++) {
    Agent agent = {i % 3 ? AGENT_SEARCH : AGENT_CLASSIC, {.depth = 2}};
    Position position = position_of(NULL, PRESETS[i % LENGTH(PRESETS)]);
    for (int ply = 0; ply < 2 * i; ply++) position_play(&position, random_move(&position, &rng));
    if (!position.turn.roll) position.turn.roll = dice_throw(&position.rules.dice, &rng);
    MUST(agent_rank(&agent, &position, NULL, NULL, &control, &ranking, &error));
    for (size_t j = 0; j < ranking.size; j += 7) {
      Position after = position;
      double chances[COLOURS];
      position_play(&after, ranking.items[j].move);
      plain_maxn(&after, 1, &agent, chances);
      for (Colour colour = 0; colour < COLOURS; colour++)
        CHECK(fabs(chances[colour] - ranking.items[j].chances[colour]) < 1e-12, &position);
    }
  }
  ranking_close(&ranking);
}

TEST(the_built_in_nets_are_sound_and_small) {
  for (int i = 0; preset_name(i); i++) {
    Position position = position_of(NULL, preset_name(i)), start;
    const NetImage *image = agent_net(&(Agent){AGENT_SEARCH}, &position);
    CHECK(image && net_image_size(image->rows) < 1500000, &position);
    MUST(net_image_check(image, net_image_size(image->rows), NULL, &start, &error));
    Position trained_on = position_of(NULL, variant_of(&position)->net_name(&position));
    CHECK(position_equal(&start, &trained_on), &position);
  }
}

/* If this fails, the inputs have changed. Give the encoder the new hash, and migrate the nets that
   have the old one. */
TEST(an_encoder_names_the_meaning_of_its_inputs) {
  static const char *const RULES[] = {"kremlin,dice=2,play=all,limit=90,citadel=on", "tavreli"};
  for (int game = 0; game < LENGTH(RULES); game++) {
    Rng rng = {55};
    NetState net = {0};
    uint64_t hash = 0;
    const Position start = position_of(NULL, RULES[game]);
    net_state_open(&net, net_of(built_in_net(TWINS[game]->preset)), &start, KERNEL_PORTABLE);
    Position position = start;
    for (int ply = 0; ply < 5000; ply++) {
      Inputs inputs;
      net.encoder->inputs(&net, &position, &inputs);
      for (int i = 0; i < inputs.size; i++) hash += bits_mix((uint64_t)ply << 16 | inputs.rows[i]);
      position_play(&position, random_move(&position, &rng));
      if (!position_has_moves(&position) || position.turn.counter == 200) position = start;
    }
    assert_int_equal(hash, net.encoder->meaning);
  }
}

static double error_of(const Net *net, const Sample *sample) {
  Inputs inputs = {.size = sample->size};
  float strengths[COLOURS] = {0};
  double chances[COLOURS];
  memcpy(inputs.rows, sample->rows, sample->size * sizeof *inputs.rows);
  plain_strengths(net, &inputs, sample->seats, strengths);
  net_softmax(strengths, sample->seats, chances);
  return fabs(chances[0] - sample->target[0]);
}

/* No sum of one weight for each input fits this, so it needs the hidden layer. */
TEST(every_kernel_learns_exclusive_or_alike) {
  Rules rules = rules_of("duel");
  Sample *samples[4];
  for (int i = 0; i < LENGTH(samples); i++) {
    MUST((samples[i] = malloc(sizeof(Sample) + 2 * sizeof(uint16_t))));
    float wins = i == 1 || i == 2 ? 0.8F : 0.2F;
    *samples[i] = (Sample){.target = {wins, 0, 1 - wins}, .seats = 5, .size = 2};
    samples[i]->rows[0] = (uint16_t)(i % 2);
    samples[i]->rows[1] = (uint16_t)(2 + i / 2);
  }
  uint64_t first = 0;
  for (int kernel = 0; kernel <= (int)kernel_fastest(); kernel++) {
    NetImage *image = net_image_new(&rules, &error);
    Learner learner;
    MUST(image);
    net_randomise(net_of(image), 4, &(Rng){54});
    MUST(learner_open(&learner, net_of(image), 4, (Kernel)kernel, &error));
    for (int step = 0; step < 2000; step++) {
      for (int i = 0; i < LENGTH(samples); i++)
        learner.optimiser->add_gradient(&learner, samples[i]);
      learner.optimiser->step(&learner, step < 1500 ? 0.002F : 0.0001F);
    }
    learner.optimiser->publish(&learner, 0, net_of(image));
    for (int i = 0; i < LENGTH(samples); i++)
      assert_true(error_of(net_of(image), samples[i]) < 0.01);
    if (kernel == 0) first = net_image_checksum(image);
    assert_true(net_image_checksum(image) == first);
    learner_close(&learner);
    free(image);
  }
  for (int i = 0; i < LENGTH(samples); i++) free(samples[i]);
}

RUN_TESTS(cmocka_unit_test(every_kernel_follows_a_game_as_plain_inference_does),
          cmocka_unit_test(a_search_keeps_its_accumulators_in_step),
          cmocka_unit_test(the_search_is_max_n_at_depth_2),
          cmocka_unit_test(the_built_in_nets_are_sound_and_small),
          cmocka_unit_test(an_encoder_names_the_meaning_of_its_inputs),
          cmocka_unit_test(every_kernel_learns_exclusive_or_alike))
