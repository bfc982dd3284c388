// A command's flags and words, told apart.
#pragma once

#include "commands/options.hpp"

namespace loshu::host {

struct Flag {
  std::string name;        // "method,m"
  std::string value_name;  // empty for a switch; ends in "..." if it may be repeated
  std::string help;
  Words choices{};       // for completion, if value_name does not say
  bool is_shown = true;  // one that hardly matters to its command is only accepted

  std::string long_name() const { return name.substr(0, name.find(',')); }
};
using Flags = std::vector<Flag>;

Flags shown_flags(Flags flags);
Words long_names(const Flags& flags);

// For every command that runs plugins: where they are, and the settings.
Flags plugin_flags(const Words& not_shown = {});
// The settings that a search heeds. `timeout` is the help for that flag.
Flags search_flags(const char* timeout);
Flag require_flag(const char* help);
Flag json_flag();
Flag range_flag();

struct UnknownFlag {
  std::string typed;
};

class Arguments : public Options {
 public:
  // Throws UnknownFlag or Error.
  Arguments(const Words& arguments, const Flags& flags);

  const Words& words() const { return words_; }

 private:
  Words words_;
};

}  // namespace loshu::host
