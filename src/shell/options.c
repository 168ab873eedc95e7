#include "shell/options.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include "stolb/base/control.h"
#include "stolb/base/text.h"
#include "stolb/base/words.h"
#include "stolb/io/encoding.h"

const char USAGE[] =
    N_("usage: stolb [options] [SCRIPT.lua [ARGS...]]\n"
       "Analyse Kremlin checkers and Tavreli. With nothing to run, open the prompt, or\n"
       "read commands from standard input if that is not a terminal.\n"
       "\n"
       "  -r, --rules RULES        set the rules first, such as duel,dice=2 or tavreli\n"
       "  -p, --position POSITION  and then the position\n"
       "  -c, --command COMMAND    run a command; 'stolb -c help' lists them\n"
       "  -f, --file FILE          run a file of commands; - is standard input\n"
       "  -e, --eval LUA           run Lua; these three repeat, and run in order\n"
       "  -i, --interactive        go on to the prompt afterwards\n"
       "      --engine             then be an engine, as in stolb-engine(7)\n"
       "  -k, --keep-going         go on after an error, and report it in the status\n"
       "  -j, --threads N          default: all the cores that stolb may use\n"
       "      --json               print each result as one line of JSON\n"
       "      --seed N             fix the dice and every other random choice\n"
       "      --color WHEN         auto, always or never\n"
       "      --encoding NAME      of files that are not UTF-8, such as cp1251\n"
       "      --lang en|ru         the language; Russian is the default only at a prompt\n"
       "                           under a Russian locale\n"
       "      --init FILE          run this first, in place of your init.lua\n"
       "  -h, --help               print this\n"
       "      --version            print the version, and the kernel in use\n"
       "\n"
       "Exit status: 0 all ran, 1 a check failed, 2 an error, 130 Ctrl-C. See stolb(1).\n");

enum { JSON = 256, SEED, COLOR, INIT, VERSION, ENGINE, ENCODING, LANG };

static const struct option LONG_OPTIONS[] = {
    {"rules", required_argument, NULL, 'r'},   {"position", required_argument, NULL, 'p'},
    {"command", required_argument, NULL, 'c'}, {"file", required_argument, NULL, 'f'},
    {"eval", required_argument, NULL, 'e'},    {"interactive", no_argument, NULL, 'i'},
    {"keep-going", no_argument, NULL, 'k'},    {"threads", required_argument, NULL, 'j'},
    {"json", no_argument, NULL, JSON},         {"seed", required_argument, NULL, SEED},
    {"color", required_argument, NULL, COLOR}, {"init", required_argument, NULL, INIT},
    {"help", no_argument, NULL, 'h'},          {"version", no_argument, NULL, VERSION},
    {"engine", no_argument, NULL, ENGINE},     {"encoding", required_argument, NULL, ENCODING},
    {"lang", required_argument, NULL, LANG},   {0}};

static bool read_colouring(const char *text, Colouring *colouring, Error *error) {
  static const char *const NAMES[] = {"auto", "always", "never"};
  for (*colouring = COLOUR_AUTO; *colouring <= COLOUR_NEVER; ++*colouring)
    if (text_same(text, NAMES[*colouring])) return true;
  *colouring = COLOUR_AUTO;
  return fail(error, ERROR_USAGE, "--color must be auto, always or never, not '%s'",
              excerpt(text).text);
}

static bool refuse_unknown(const char *argument, Error *error) {
  if (strncmp(argument, "--", 2) != 0 || (optopt && optopt < JSON && !strchr("ikh", optopt)))
    return fail(error, ERROR_USAGE, "unknown option '-%c'; 'stolb --help' lists them", optopt);
  Excerpt name = excerpt(argument + 2);
  name.text[strcspn(name.text, "=")] = '\0';
  if (optopt) return fail(error, ERROR_USAGE, "--%s takes no value", name.text);
  Nearest nearest = {.word = name.text};
  for (const struct option *option = LONG_OPTIONS; option->name; option++)
    nearest_offer(&nearest, option->name);
  error_set(error, ERROR_USAGE, "unknown option '--%s'; ", name.text);
  if (nearest.name)
    error_append(error, "did you mean '--%s'?", nearest.name);
  else
    error_append(error, "'stolb --help' lists them");
  return false;
}

static bool take_option(int option, const char *argument, Options *options, Error *error) {
  switch (option) {
  case 'i': options->interactive = true; return true;
  case 'k': options->keep_going = true; return true;
  case 'h': options->help = true; return true;
  case VERSION: options->version = true; return true;
  case ENGINE: options->engine = options->has_work = true; return true;
  case JSON: options->json = true; return true;
  case INIT: options->init = optarg; return true;
  case ENCODING: options->encoding = optarg; return encoding_is_one_byte(optarg, &(bool){0}, error);
  case LANG:
    options->language = optarg;
    return text_same(optarg, "en") || text_same(optarg, "ru") ||
           fail(error, ERROR_USAGE, "--lang must be en or ru, not '%s'", excerpt(optarg).text);
  case COLOR: return read_colouring(optarg, &options->colouring, error);
  case 'j':
    return number_parse(optarg, (Range){N_("the number of threads"), 1, MAX_THREADS},
                        &options->threads, error);
  case SEED:
    options->has_seed = true;
    return number_parse(optarg, (Range){N_("the seed"), 0, UINT64_MAX}, &options->seed, error);
  case ':': return fail(error, ERROR_USAGE, "%s needs a value", excerpt(argument).text);
  case '?': return refuse_unknown(argument, error);
  default:
    options->has_work |= option != 'r' && option != 'p';
    options->jobs[options->job_count++] = (Job){option, optarg};
    return true;
  }
}

bool options_parse(int count, char **arguments, Options *options, Error *error) {
  *options = (Options){.jobs = calloc((size_t)count + 1, sizeof(Job))};
  if (!options->jobs) return fail_memory(error);
  bool read = true;
  optind = 0;
  /* The + stops at the script's name, so that it keeps its own options. */
  for (int option;
       (option = getopt_long(count, arguments, "+:r:p:c:f:e:ikj:h", LONG_OPTIONS, NULL)) != -1;) {
    read = take_option(option, arguments[optind - 1], options, read ? error : IGNORED) && read;
  }
  if (read && options->engine && (options->json || options->interactive))
    read = fail(error, ERROR_USAGE,
                "--engine speaks only its protocol, so it goes with neither --json nor -i");
  options->script = arguments + optind;
  options->script_words = count - optind;
  options->has_work |= options->script_words > 0;
  return read;
}
