#compdef loshu
# Completion of loshu for zsh. loshu itself says what fits, so it knows your plugins too.

_loshu() {
  local -a lines offers how=(-M 'm:{A-Z}={a-z}')
  lines=("${(@f)$(${~words[1]} --complete "${(@Q)words[2,CURRENT-1]}" "${(Q)PREFIX}" 2>/dev/null)}")
  case $lines[1] in
    files) compset -P '--[^=]#='; _files ;;
    folders) compset -P '--[^=]#='; _files -/ ;;
    words)
      offers=("${(@)${(@)lines[2,-1]//:/\\:}/$'\t'/:}")
      if [[ $lines[2] == *=$'\t'* ]]; then how+=(-S ''); fi
      _describe loshu offers "${(@)how}"
      ;;
  esac
}

if [[ $funcstack[1] == _loshu ]]; then _loshu; else compdef _loshu loshu; fi
