# shellcheck shell=bash
# Bash completion for stolb.

_stolb() {
  local word=${COMP_WORDS[COMP_CWORD]} words=
  case ${COMP_WORDS[COMP_CWORD - 1]} in
  -r | --rules) words='kremlin citadel duel siege tavreli' ;;
  --color) words='auto always never' ;;
  --lang) words='en ru' ;;
  -c | --command) words=$("$1" -c 'help commands' 2>/dev/null | cut -d ' ' -f 1) ;;
  -f | --file | --init) ;;
  -p | --position | -e | --eval | -j | --threads | --seed) compopt +o default 2>/dev/null ;;
  *)
    if [[ $word == -* ]]; then
      words=$("$1" --help | grep -o -- '--[a-z-]*')
    else
      local scripts=("$(dirname "$(readlink -f "$(command -v "$1")")")"/../share/stolb/scripts/*.lua)
      [[ ! -e ${scripts[0]} ]] || words=${scripts[*]##*/}
      mapfile -t COMPREPLY < <(compgen -o plusdirs -f -X '!*.lua' -- "$word")
      compopt -o filenames 2>/dev/null
    fi
    ;;
  esac
  mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -o default -F _stolb stolb
