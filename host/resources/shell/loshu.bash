# Completion of loshu for bash. loshu itself says what fits, so it knows your plugins too.

_loshu() {
  local words reply
  # Not COMP_WORDS, which bash also breaks at the : and = of a method's parameters.
  # shellcheck disable=SC2162  # a backslash does escape a space here
  read -a words <<<"${COMP_LINE:0:COMP_POINT}_"
  words[-1]=${words[-1]%_}
  words=("${words[@]//[\"\']/}")
  if [[ ${words[-2]} == *[\<\>] || ${words[-1]} == *[\<\>]* ]]; then
    reply=(files)
  else
    mapfile -t reply < <("${words[0]/#\~/$HOME}" --complete "${words[@]:1}" 2>/dev/null)
  fi

  COMPREPLY=()
  case ${reply[0]-} in
    files) compopt -o default ;;
    folders) compopt -o dirnames ;;
    words)
      # Bash replaces only $2, the end of the word.
      local kept=${words[-1]%"$2"}
      reply=("${reply[@]%%$'\t'*}")
      reply=("${reply[@]:1}")
      COMPREPLY=("${reply[@]#"$kept"}")
      if [[ ${COMPREPLY[0]-} == *= ]]; then compopt -o nospace; fi
      ;;
  esac
}

complete -F _loshu loshu
