/* The built-in commands. Each file has a family of them. */
#pragma once

#include "session/command.h"

/* Each family ends with a row that has no name, and the list with NULL. */
extern const Command *const COMMAND_FAMILIES[];
extern const Command SETUP_COMMANDS[], VIEW_COMMANDS[], PLAY_COMMANDS[], EDIT_COMMANDS[],
    TREE_COMMANDS[], NOTE_COMMANDS[], FILE_COMMANDS[], EACH_COMMANDS[], FIND_COMMANDS[],
    BOOK_COMMANDS[], COUNT_COMMANDS[], MERGE_COMMANDS[], SUITE_COMMANDS[], COMPARE_COMMANDS[],
    GENERATE_COMMANDS[], ADVICE_COMMANDS[], EXPLAIN_COMMANDS[], EXACT_COMMANDS[], SERIES_COMMANDS[],
    ENGINE_COMMANDS[], VERSUS_COMMANDS[], REVIEW_COMMANDS[], TRAIN_COMMANDS[], BATCH_COMMANDS[],
    HELP_COMMANDS[];
