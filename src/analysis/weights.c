#include "stolb/evaluate.h"
const Feature FEATURES[FEATURE_COUNT] = {
    {"free", {1.5, 1.5}},          {"buried", {1.3, 1.3}},      {"towers", {0.2, 0.2}},
    {"prisoners", {0, 0}},         {"captive", {0, 0}},         {"exposed", {-0.5, -0.5}},
    {"guarded", {0.6, 0.6}},       {"log_held", {0.5, 0.5}},    {"log_towers", {0, 0}},
    {"log_exposed", {0, 0}},       {"bunched", {0, 0}},         {"out", {0, 0}},
    {"to_move", {0, 0}},           {"takes_now", {0.5, 0.5}},   {"frees_now", {0.8, 0.8}},
    {"log_frees_now", {0, 0}},     {"risks_now", {0, 0}},       {"loses_now", {-0.6, -0.6}},
    {"log_loses_now", {0, 0}},     {"takes_later", {0.2, 0.2}}, {"frees_later", {0.3, 0.3}},
    {"log_frees_later", {0, 0}},   {"risks_later", {0, 0}},     {"loses_later", {0, 0}},
    {"log_loses_later", {0, 0}},   {"centre", {0.1, 0.1}},      {"centre_three", {0.6, 0.6}},
    {"winning_throw", {1.2, 1.2}}, {"lead_at_limit", {1, 1}},
};
