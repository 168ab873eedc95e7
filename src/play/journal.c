#include "stolb/play/journal.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "play/saved_game.h"

#define SECONDS_BETWEEN_SYNCS 1.0

static bool is_blank(char byte) { return strchr(" \t\r\n", byte); }

/* A game ends in an empty line, and has one other, after its tags. */
static int64_t end_of_whole_games(const char *text, int64_t size) {
  for (int64_t at = size - 1, end = size, breaks = 0; at >= 0; at--) {
    breaks += text[at] == '\n' || (text[at] == '\r' && (at + 1 == size || text[at + 1] != '\n'));
    if (is_blank(text[at])) continue;
    if (breaks >= 2 && text[at] != ']') return end;
    end = at, breaks = 0;
  }
  return 0;
}

/* Whether it may be the start of one of the job's games: it names the job, or has only tags. If it
   is not that of the game which takes its place, the saver still keeps a copy. */
static bool is_cut_off_game(const Journal *journal, const char *text, size_t size) {
  if (memmem(text, size, journal->job.text, strlen(journal->job.text))) return true;
  for (size_t at = 1; at < size; at++)
    if (strchr("\r\n", text[at - 1]) && !is_blank(text[at]) && text[at] != '[') return false;
  static const char START[] = "[Rules \"";
  return memcmp(text, START, size < strlen(START) ? size : strlen(START)) == 0;
}

static bool find_whole_games(Journal *journal, Error *error) {
  const Reader *reader = &journal->old_games.reader;
  int64_t size = reader->file_size;
  char *text = mmap(NULL, (size_t)size, PROT_READ, MAP_PRIVATE, fileno(reader->file), 0);
  if (text == MAP_FAILED) return fail_system(error, "read", reader->name);
  int64_t end = end_of_whole_games(text, size);
  journal->has_rest = end < size && is_cut_off_game(journal, text + end, (size_t)(size - end));
  /* Anything else is read like the games before it, and so gets its own error. */
  journal->whole_end = journal->has_rest ? end : size;
  munmap(text, (size_t)size);
  return true;
}

/* Notes how far the games have been recalled, for the next series that shares the file. */
static bool advance(Journal *journal, Error *error) {
  Written *written = journal->saver.written;
  if (!collection_next(&journal->old_games, &journal->next, error)) return false;
  written->recalled = journal->next ? journal->next->span.start : journal->whole_end;
  if (journal->next) written->recalled_lines = journal->next->line - 1;
  return true;
}

static bool open_old_games(Journal *journal, Error *error) {
  const Saver *saver = &journal->saver;
  Written *written = saver->written;
  Reader *reader = &journal->old_games.reader;
  if (target_is_stream(&saver->target))
    return fail(error, ERROR_USAGE, "%s: resume=on needs a plain file", saver->target.name);
  if (!saver->in_parts) written->recalled = written->recalled_lines = 0;
  if (written->repeated || saver->target.status.st_size <= written->recalled) return true;
  if (!reader_open(reader, saver->target.name, NULL, saver->audience, error) ||
      !find_whole_games(journal, error))
    return false;
  written->inode = reader->status.st_ino;
  if (journal->whole_end <= written->recalled) return true;
  reader->file_size = journal->whole_end;
  if (!collection_seek(&journal->old_games, written->recalled, written->recalled_lines + 1,
                       error) ||
      !advance(journal, error))
    return false;
  const char *id = journal->next ? journal->next->epd.id : NULL;
  if (journal->takes_seed && id && text_starts(id, "seed "))
    journal->series->seed = strtoull(id + strlen("seed "), NULL, 10);
  return true;
}

bool journal_open(Journal *journal, Error *error) {
  Saver *saver = &journal->saver;
  journal->job = saved_game_job(journal->series);
  collection_init(&journal->old_games, &journal->series->starts->rules, journal->presets);
  bool opened = target_claim(&saver->target, &journal->claim, error) &&
                (!saver->resumes || open_old_games(journal, error)) && saver_prepare(saver, error);
  if (!opened) journal_close(journal, false, error);
  return opened;
}

bool journal_recall(Journal *journal, Played *played, bool *found, Error *error) {
  const Entry *entry = journal->next;
  *found = entry;
  if (!entry) return true;
  if (saved_game_read(journal->series, journal->job.text, entry->game, played, error))
    return advance(journal, error);
  return fail_at(error, "%s:%ld: cannot resume", journal->saver.target.name, entry->line);
}

bool journal_add(Journal *journal, const Played *played, Error *error) {
  Saver part = journal->saver;
  size_t size;
  SCOPED char *text = saved_game_text(journal->series, journal->job.text, played, &size, error);
  if (part.resumes && !part.written->repeated) part.written->repeated = part.written->recalled;
  part.in_parts = journal->wrote = true;
  journal->failed = !text || !saver_write(&part, text, size, error);
  if (!journal->failed && clock_seconds() > journal->sync_due) {
    target_sync(&part.target);
    journal->sync_due = clock_seconds() + SECONDS_BETWEEN_SYNCS;
  }
  return !journal->failed;
}

bool journal_close(Journal *journal, bool complete, Error *error) {
  Saver *saver = &journal->saver;
  bool closed = true;
  if (!saver->in_parts) {
    if (journal->wrote)
      closed = !journal->failed && saver_write(saver, "", 0, error);
    else if (complete && !journal->series->sprt.on && (journal->next || journal->has_rest))
      closed = fail(error, ERROR_USAGE, "%s: cannot resume: it has more games than this job plays",
                    saver->target.name);
    saver->written->repeated = 0;
  }
  collection_close(&journal->old_games);
  file_close(&journal->claim);
  return closed;
}
