/* How far the words of a game's text reach: moves, marks, turn numbers and results. */
#include <string.h>

#include "stolb/base/array.h"
#include "stolb/variants/notation.h"

enum { MOST_PIECES = 6 };

/* The signs by which books judge a position or a move: arrows, operators and shapes. */
static bool is_sign(uint32_t c) {
  return c == U'±' || c == U'Δ' || c == U'‼' || (c >= U'⁇' && c <= U'⁉') ||
         (c >= U'←' && c <= U'○' && c != U'−') || (c >= U'⟀' && c <= U'⫿');
}

size_t mark_length(const char *text) {
  static const char *const WORDS[] = {"N", "TN", "RR", "D"};
  const char *next = text;
  if (is_sign(utf8_next(&next))) return (size_t)(next - text);
  if (text[0] == '$' && is_digit(text[1])) return 1 + strspn(text + 1, DIGITS);
  size_t letters = strspn(text, "NTRD");
  if (letters == 0) return strspn(text, SUFFIX_MARKS "=-/");
  bool whole = !text[letters] || text_spaces(text + letters) || strchr("(){$;", text[letters]);
  for (int i = 0; whole && i < LENGTH(WORDS); i++)
    if (strlen(WORDS[i]) == letters && strncmp(text, WORDS[i], letters) == 0) return letters;
  return 0;
}

static size_t count_length(const char *text) {
  size_t digits = *text == '(' ? strspn(text + 1, DIGITS) : 0;
  return digits > 0 && text[digits + 1] == ')' ? digits + 2 : 0;
}

/* Digits in brackets that touch a square are a count, not a variation. */
static size_t word_length(const char *word) {
  for (const char *end = word;;) {
    while (is_letter(*end) || is_digit(*end) || *end == '-') end++;
    if (end > word && is_digit(end[-1])) end += count_length(end);
    const char *next = end;
    uint32_t c = utf8_next(&next);
    if (!c || is_space(c) || letter_index("(){};$[" SUFFIX_MARKS, (int)c) >= 0 ||
        (c >= 0x80 && mark_length(end)))
      return (size_t)(end - word);
    end = next;
  }
}

static Excerpt folded(const char *text, size_t length) {
  Excerpt copy = {0};
  memcpy(copy.text, text, length < sizeof copy.text ? length : sizeof copy.text - 1);
  text_fold(copy.text);
  text_fold_pieces(copy.text);
  return copy;
}

static bool read_plain_square(const char **text, uint8_t *square) {
  unsigned file = (unsigned)(**text - 'a'),
           rank = file < MAX_SIDE ? (unsigned)((*text)[1] - '1') : MAX_SIDE;
  *square = (uint8_t)(MAX_SIDE * rank + file);
  *text += rank < MAX_SIDE ? 2 : 0;
  return rank < MAX_SIDE;
}

size_t plain_move_length(const char *text, Step *step) {
  *step = (Step){0};
  UNROLL
  for (Face face = 0; face < FACES; face++)
    step->faces |= (uint8_t)((*text == FACE_LETTERS[face]) << face);
  const char *next = text + (step->faces != 0);
  if (!read_plain_square(&next, &step->from)) return 0;
  if (*next == '(') {
    for (next++; is_digit(*next) && step->count < 10; next++)
      step->count = (uint8_t)(10 * step->count + *next - '0');
    if (*next++ != ')' || !step->count) return 0;
  }
  bool whole = *next++ == '-' && read_plain_square(&next, &step->to) && (!*next || *next == ' ');
  return whole ? (size_t)(next - text) : 0;
}

bool move_is_whole(const char *text, size_t length) {
  return length > 3 && text[length - 3] == '-' && is_digit(text[length - 1]);
}

/* A space may stand beside a separator or a count, or after a face. In lower case, b and r are
   results. */
static bool may_join(const char *text, size_t length, const char *piece, size_t piece_length) {
  Excerpt left = folded(text, length), right = folded(piece, piece_length);
  size_t size = strlen(left.text);
  bool lone_face = size == 1 && *text != *left.text && is_digit(right.text[1]) &&
                   !(*piece >= 'A' && *piece <= 'Z');
  return size > 0 && (lone_face || letter_index("-x:", left.text[size - 1]) >= 0 ||
                      letter_index("-x:(", right.text[0]) >= 0);
}

size_t move_length(const char *text) {
  size_t length = word_length(text), longest = length;
  for (int pieces = 1; pieces < MOST_PIECES && !move_is_whole(text, length); pieces++) {
    const char *piece = text + length + text_spaces(text + length);
    size_t count = count_length(piece), piece_length = count + word_length(piece + count);
    if (piece_length == 0 || !may_join(text, length, piece, piece_length)) break;
    length = (size_t)(piece - text) + piece_length;
    if (looks_like_move(folded(text, length).text)) longest = length;
  }
  return longest;
}

size_t turn_number_length(const char *text) {
  size_t digits = strspn(text, DIGITS), length = digits + strspn(text + digits, ".");
  if (strncmp(text + length, "…", strlen("…")) == 0) length += strlen("…");
  return length > digits || (digits > 0 && word_length(text) == digits) ? length : 0;
}

/* The points of one side, in halves; draughts gives two for a win, but only the order matters. */
static const char *read_points(const char *text, int *halves) {
  static const struct {
    const char *text;
    int halves;
  } POINTS[] = {{"1/2", 1}, {"½", 1}, {"0.5", 1}, {"0,5", 1}, {"0", 0}, {"1", 2}, {"2", 4}};
  for (int i = 0; i < LENGTH(POINTS); i++) {
    *halves = POINTS[i].halves;
    if (text_starts(text, POINTS[i].text)) return text + strlen(POINTS[i].text);
  }
  return NULL;
}

size_t score_length(const char *text, int *lead) {
  int first, second;
  const char *next = read_points(text, &first);
  if (!next) return 0;
  size_t alone = first == 1 && word_length(next) == 0 ? (size_t)(next - text) : 0;
  *lead = 0;
  next += text_spaces(next);
  uint32_t between = utf8_next(&next);
  if (between != ':' && !is_dash(between)) return alone;
  next = read_points(next + text_spaces(next), &second);
  if (!next || word_length(next) > 0 || (first + second != 2 && first + second != 4)) return 0;
  *lead = first - second;
  return (size_t)(next - text);
}

size_t result_length(const char *text) {
  int lead;
  size_t length = *text == '*' ? 1 : strspn(text, COLOUR_LETTERS);
  if (length == 0) return is_letter(*text) ? 0 : score_length(text, &lead);
  return length <= COLOURS && word_length(text) == length ? length : 0;
}
