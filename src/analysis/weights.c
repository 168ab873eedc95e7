/* Made by: stolb fit.lua --seed 1 --games 3000 --agent search,depth=2 --slips 0.1 */
#include "stolb/evaluate.h"

const Feature FEATURES[FEATURE_COUNT] = {
    {"free", {0.1706, 1.8941}},
    {"buried", {0.1810, 1.6632}},
    {"towers", {0.0937, 0.8891}},
    {"prisoners", {0.3516, 0.0689}},
    {"captive", {0.0847, 0.0612}},
    {"log_held", {1.3634, -0.7707}},
    {"log_towers", {-0.2363, -1.3484}},
    {"out", {0.0000, -1.1802}},
    {"to_move", {-1.1437, 0.0318}},
    {"strike", {0.9969, 0.5347}},
    {"struck", {-0.1209, -0.5862}},
    {"menace", {0.2734, 0.3305}},
    {"exposed", {-0.4918, -0.6257}},
    {"guarded", {1.3482, 0.3826}},
    {"reach", {-0.2643, 0.0656}},
    {"centre", {-0.0447, 0.0650}},
    {"centre_three", {0.4479, 0.9837}},
    {"winning_throw", {0.8015, 1.4741}},
    {"lead_at_limit", {0.9037, 1.0417}},
};
