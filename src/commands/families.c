#include "commands/families.h"

/* In the order of `help`. */
const Command *const COMMAND_FAMILIES[] = {SETUP_COMMANDS,   VIEW_COMMANDS,
                                           PLAY_COMMANDS,    VERSUS_COMMANDS,
                                           EDIT_COMMANDS,    TREE_COMMANDS,
                                           NOTE_COMMANDS,    FILE_COMMANDS,
                                           EACH_COMMANDS,    FIND_COMMANDS,
                                           BOOK_COMMANDS,    COUNT_COMMANDS,
                                           MERGE_COMMANDS,   SUITE_COMMANDS,
                                           COMPARE_COMMANDS, GENERATE_COMMANDS,
                                           ADVICE_COMMANDS,  EXPLAIN_COMMANDS,
                                           EXACT_COMMANDS,   REVIEW_COMMANDS,
                                           TRAIN_COMMANDS,   SERIES_COMMANDS,
                                           ENGINE_COMMANDS,  HELP_COMMANDS,
                                           BATCH_COMMANDS,   NULL};
