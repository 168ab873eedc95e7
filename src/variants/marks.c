/* The marks that may follow a move, in all their spellings. */
#include <string.h>

#include "stolb/variants/notation.h"

#define CHECKS "+#"
#define JUDGEMENTS "!?"

/* The signs by which books judge a position or a move: arrows, operators and shapes. */
static bool is_sign(uint32_t c) {
  return c == U'±' || c == U'Δ' || c == U'‼' || (c >= U'⁇' && c <= U'⁉') ||
         (c >= U'←' && c <= U'○' && c != U'−') || (c >= U'⟀' && c <= U'⫿');
}

/* Such as !? or +/-. Beside a plus, any dash will do for the minus. */
static size_t punctuation_length(const char *text) {
  for (const char *end = text, *next = text;; end = next) {
    uint32_t c = utf8_next(&next);
    bool minus = is_dash(c) && (*next == '+' || (end > text && end[-1] == '+'));
    if (!minus && letter_index(CHECKS JUDGEMENTS "=-/", (int)c) < 0) return (size_t)(end - text);
  }
}

size_t mark_length(const char *text) {
  static const char *const WORDS[] = {"N", "TN", "RR", "D"};
  const char *next = text;
  if (is_sign(utf8_next(&next))) return (size_t)(next - text);
  if (text[0] == '$' && is_digit(text[1])) return 1 + strspn(text + 1, DIGITS);
  size_t letters = strspn(text, "NTRD");
  if (letters == 0) return punctuation_length(text);
  bool whole = !text[letters] || text_spaces(text + letters) || strchr("(){$;", text[letters]);
  for (int i = 0; whole && i < LENGTH(WORDS); i++)
    if (strlen(WORDS[i]) == letters && strncmp(text, WORDS[i], letters) == 0) return letters;
  return 0;
}

size_t first_mark_length(const char *text) {
  size_t check = strspn(text, CHECKS);
  return check && strspn(text + check, JUDGEMENTS) ? check : mark_length(text);
}

const char *mark_sign(const char *mark) {
  /* Each sign, then its other spellings. The numbers are PGN's numeric annotation glyphs. */
  static const char *const SPELLINGS[][5] = {{"!", "$1"},
                                             {"?", "$2"},
                                             {"!!", "$3", "‼"},
                                             {"??", "$4", "⁇"},
                                             {"!?", "$5", "⁉"},
                                             {"?!", "$6", "⁈"},
                                             {"□", "$7"},
                                             {"=", "$10"},
                                             {"∞", "$13"},
                                             {"⩲", "$14", "+=", "+/="},
                                             {"⩱", "$15", "=+", "=/+"},
                                             {"±", "$16", "+/-"},
                                             {"∓", "$17", "-/+"},
                                             {"+-", "$18", "+−", "+–", "+—"},
                                             {"-+", "$19", "−+", "–+", "—+"},
                                             {"⨀", "$22", "$23"},
                                             {"⟳", "$32", "$33"},
                                             {"↑", "$36", "$37"},
                                             {"→", "$40", "$41"},
                                             {"⇆", "$132", "$133"},
                                             {"Δ", "$140", "∆"},
                                             {"⌓", "$142"},
                                             {"RR", "$145"},
                                             {"N", "$146", "TN"}};
  for (int sign = 0; sign < LENGTH(SPELLINGS); sign++)
    for (int i = 1; i < LENGTH(*SPELLINGS) && SPELLINGS[sign][i]; i++)
      if (strcmp(mark, SPELLINGS[sign][i]) == 0) return SPELLINGS[sign][0];
  return mark;
}

const char *mark_judgement(const char *mark) { return strpbrk(mark_sign(mark), JUDGEMENTS); }

bool mark_touches(const char *before, const char *mark) {
  if (!before) return !mark[strspn(mark, CHECKS JUDGEMENTS)];
  return !before[strspn(before, CHECKS)] && !mark[strspn(mark, JUDGEMENTS)];
}
