# Bash completion for headbench. It asks the program for every word, so it cannot go stale.

# The names under the headings of `headbench list` that match a pattern.
_headbench_names() {
  "$1" list | awk -v wanted="^($2)\$" '
    /^[^ ]/ { heading = $1; next }
    heading !~ wanted { next }
    heading == "suites" { gsub(",", ""); print; next }
    { print $1 }'
}

_headbench_candidates() {
  local program=$1 current=$2 previous=$3 help operand
  if ((COMP_CWORD == 1)); then
    "$program" --help | awk '/^  [a-z]/ { print $1 }'
    return
  fi
  case $previous in
    --head) _headbench_names "$program" heads; echo all; return ;;
    --dataset) _headbench_names "$program" datasets; return ;;
  esac

  help=$("$program" "${COMP_WORDS[1]}" --help) || return
  # Any other option's value is left to the shell, which offers files.
  [[ $help == *$'\n'"  $previous "[A-Z]* ]] && return
  if [[ $current == -* ]]; then
    sed -nE 's/^  (-. \[ )?(--[a-z0-9-]+).*/\2/p' <<<"$help"
    return
  fi
  read -r _ _ _ operand _ <<<"$help"  # usage: headbench COMMAND OPERAND
  case ${operand//[][]/} in
    SUITE) _headbench_names "$program" suites ;;
    NAME) _headbench_names "$program" 'heads|datasets' ;;
    HEAD) _headbench_names "$program" heads ;;
    *'|'*) ((COMP_CWORD > 2)) || echo "${operand//|/ }" ;;
  esac
}

_headbench() {
  local word words
  # Not `compgen -W`, which would evaluate the words as shell text.
  read -rd '' -a words < <(_headbench_candidates "${1/#\~/$HOME}" "$2" "$3" 2>/dev/null)
  COMPREPLY=()
  for word in "${words[@]}"; do
    if [[ $word == "$2"* ]]; then COMPREPLY+=("$word"); fi
  done
}

complete -o default -F _headbench headbench
