// A command's flags and words, told apart.
#pragma once

#include "commands/options.hpp"

namespace loshu::host {

struct Flag {
  std::string name;        // "method,m"
  std::string value_name;  // empty for a switch; ends in "..." if it may be repeated
  std::string help;
};
using Flags = std::vector<Flag>;

// For every command that runs plugins: where they are, and the settings.
Flags plugin_flags();
// The settings that a search heeds. `timeout` is the help for that flag.
Flags search_flags(const char* timeout);
Flag json_flag();

class Arguments : public Options {
 public:
  // Throws Error.
  Arguments(const Words& arguments, const Flags& flags);

  const Words& words() const { return words_; }

 private:
  Words words_;
};

}  // namespace loshu::host
