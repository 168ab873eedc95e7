/* How far the words of a game's text reach: moves, turn numbers and results. */
#include <string.h>

#include "stolb/variants/notation.h"

/* Spaces may break a move into as many parts as in Q N : N b 2 ( 1 ) - c 4. */
enum { MOST_FRAGMENTS = 12 };

/* A count in brackets, such as (2). */
static size_t count_length(const char *text) {
  if (*text != '(') return 0;
  const char *digits = text + 1 + text_spaces(text + 1), *end = digits + strspn(digits, DIGITS);
  return end > digits && end[text_spaces(end)] == ')' ? (size_t)(end - text) + text_spaces(end) + 1
                                                      : 0;
}

/* Whether a mark or a result starts here, inside a word. Any other = or - is a move's own, as in
   e8=Q. A rank has one digit, so a score may follow it at once. */
static bool ends_word(const char *word, const char *here) {
  int lead;
  if (*here == '=') return !here[1] || text_spaces(here + 1) || strchr("+/(){;*" DIGITS, here[1]);
  if (*here == '-') return here[1] == '+' || here[1] == '/';
  if (here - word >= 2 && is_digit(here[-1]) && !is_digit(here[-2]) && score_length(here, &lead))
    return true;
  return strchr("(){};$[*!?+#", *here) || text_spaces(here) || (*here & 0x80 && mark_length(here));
}

/* Digits in brackets that touch a square are a count, not a variation. */
static size_t word_length(const char *word) {
  const char *end = word;
  while (!ends_word(word, end))
    if (is_digit((int)utf8_next(&end))) end += count_length(end);
  return (size_t)(end - word);
}

static MoveText folded(const char *text, size_t length) {
  MoveText copy = {0};
  memcpy(copy.text, text, length < sizeof copy.text ? length : sizeof copy.text - 1);
  text_fold(copy.text);
  text_fold_pieces(copy.text);
  return copy;
}

static bool read_plain_square(const char **text, uint8_t *square) {
  unsigned file = (unsigned)(**text - 'a'),
           rank = file < TILE_SIDE ? (unsigned)((*text)[1] - '1') : TILE_SIDE;
  *square = (uint8_t)(TILE_SIDE * rank + file);
  *text += rank < TILE_SIDE ? 2 : 0;
  return rank < TILE_SIDE;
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

/* A space may stand beside a separator or a count. Any other joins only a text that is nothing by
   itself, as e4 e5 are two moves. N is also a mark, and so a face only before a square. */
static bool may_join(const char *text, size_t length, const char *part, size_t part_length) {
  MoveText left = folded(text, length), right = folded(part, part_length);
  size_t size = strlen(left.text);
  if (size == 0) return false;
  if (letter_index("-x:", left.text[size - 1]) >= 0 || letter_index("-x:(", *right.text) >= 0)
    return true;
  if (mark_length(text) == length)
    return is_letter(*right.text) && is_digit(right.text[1]) && !(*part >= 'A' && *part <= 'Z');
  return strspn(left.text, DIGITS) < size && !looks_like_move(left.text);
}

/* As in e8 =Q. Apart, = is also a mark, N another, and b or r a result; so those do not count. */
static size_t promotion_length(const char *text) {
  if (*text != '=') return 0;
  size_t length = 1 + text_spaces(text + 1);
  bool is_piece = letter_index(length > 1 ? "QRBH" : "QRBHNqrbhn", text[length]) >= 0;
  return is_piece && word_length(text + length) == 1 ? length + 1 : 0;
}

size_t move_length(const char *text) {
  size_t length = word_length(text), longest = length;
  for (int fragments = 1; length > 0 && fragments < MOST_FRAGMENTS; fragments++) {
    const char *part = text + length + text_spaces(text + length);
    size_t promotion = promotion_length(part), count = count_length(part),
           part_length = promotion ? promotion : count + word_length(part + count);
    if (!promotion && !(part_length && may_join(text, length, part, part_length))) break;
    length = (size_t)(part - text) + part_length;
    if (looks_like_move(folded(text, length).text)) longest = length;
  }
  return longest;
}

bool starts_with_move(const char *text) {
  text += turn_number_length(text);
  text += text_spaces(text);
  return looks_like_move(folded(text, move_length(text)).text);
}

/* No turn has the number 0, so a bare 0 is a part of castling. */
size_t turn_number_length(const char *text) {
  size_t digits = strspn(text, DIGITS), length = digits + strspn(text + digits, ".");
  if (strncmp(text + length, "…", strlen("…")) == 0) length += strlen("…");
  return length > digits || (digits > 0 && *text != '0' && word_length(text) == digits) ? length
                                                                                        : 0;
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
  if (*text == '*') return 1;
  size_t length = strspn(text, COLOUR_LETTERS);
  if (length == 0) return is_letter(*text) ? 0 : score_length(text, &lead);
  return length <= COLOURS && word_length(text) == length ? length : 0;
}
