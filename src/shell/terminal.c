#include "shell/terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "shell/signals.h"

bool terminal_is_dumb(void) {
  const char *name = getenv("TERM");
  return name && strcmp(name, "dumb") == 0;
}

FILE *terminal_output(void) { return isatty(STDOUT_FILENO) ? stdout : stderr; }

static bool await_key(bool (*signalled)(void)) {
  sigset_t all, usual;
  sigfillset(&all);
  sigprocmask(SIG_BLOCK, &all, &usual);
  bool ready = !signalled() && ppoll(&(struct pollfd){STDIN_FILENO, POLLIN}, 1, NULL, &usual) > 0;
  sigprocmask(SIG_SETMASK, &usual, NULL);
  return ready;
}

/* It must not wait, as a signal key may have emptied the terminal's queue. */
static int take_key(void) {
  unsigned char key;
  int flags = fcntl(STDIN_FILENO, F_GETFL);
  fcntl(STDIN_FILENO, F_SETFL, flags | O_NONBLOCK);
  ssize_t size = read(STDIN_FILENO, &key, 1);
  bool retry = size < 0 && (errno == EINTR || errno == EAGAIN);
  fcntl(STDIN_FILENO, F_SETFL, flags);
  return size > 0 ? key : retry ? TERMINAL_SIGNAL : TERMINAL_END;
}

/* If Ctrl-C sent its signal during a read, nothing would tell whether the key came before it or
   after. So for that moment Ctrl-C is a plain key, which keeps its place in the queue. */
static int take_key_in_order(void) {
  struct termios usual;
  if (tcgetattr(STDIN_FILENO, &usual) != 0) return TERMINAL_END;
  struct termios plain = usual;
  plain.c_cc[VINTR] = _POSIX_VDISABLE;
  tcsetattr(STDIN_FILENO, TCSANOW, &plain);
  /* Reading the settings waits for a signal that the terminal is just sending. */
  tcgetattr(STDIN_FILENO, &plain);
  int key = interrupted ? TERMINAL_SIGNAL : take_key();
  tcsetattr(STDIN_FILENO, TCSANOW, &usual);
  return key;
}

static bool is_special(int key, int function) {
  struct termios settings;
  return key > 0 && tcgetattr(STDIN_FILENO, &settings) == 0 && key == settings.c_cc[function];
}

int terminal_read_key(bool (*signalled)(void)) {
  int key = await_key(signalled) ? take_key_in_order() : TERMINAL_SIGNAL;
  if (!is_special(key, VINTR)) return key;
  /* Ctrl-C also arrives as a key after Ctrl-V. */
  raise(SIGINT);
  return TERMINAL_SIGNAL;
}

struct termios terminal_take_single_keys(void) {
  struct termios usual = {0};
  tcgetattr(STDIN_FILENO, &usual);
  struct termios single = usual;
  single.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
  single.c_cc[VMIN] = 1;
  tcsetattr(STDIN_FILENO, TCSANOW, &single);
  return usual;
}

void terminal_restore(const struct termios *usual) { tcsetattr(STDIN_FILENO, TCSANOW, usual); }

bool terminal_key_was_pressed(void) {
  if (poll(&(struct pollfd){STDIN_FILENO, POLLIN}, 1, 0) <= 0) return false;
  tcflush(STDIN_FILENO, TCIFLUSH);
  return true;
}

static bool is_interrupted(void) { return interrupted; }

/* Keys that were typed ahead at the prompt are raw, Enter and Ctrl-D among them. */
bool terminal_read_line(char *line, size_t size) {
  size_t length = 0;
  for (int key; (key = terminal_read_key(is_interrupted)) != '\n' && key != '\r';) {
    if (interrupted || key == TERMINAL_END || is_special(key, VEOF)) return false;
    if (key != TERMINAL_SIGNAL && length < size) line[length++] = (char)key;
  }
  if (length < size) line[length] = '\0';
  return length < size;
}
