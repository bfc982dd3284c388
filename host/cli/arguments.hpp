// Splits a command's arguments into flags and positional words.
#pragma once

#include "commands/options.hpp"

namespace loshu::host {

// One flag that a command takes.
struct Flag {
  std::string name;        // its long name, and any short one: "method,m"
  std::string value_name;  // empty for a switch; ends in "..." if it may be repeated
  std::string help;
  Strings choices{};     // for completion, if value_name does not say
  bool is_shown = true;  // if false, it is accepted but left out of the help

  std::string long_name() const { return name.substr(0, name.find(',')); }
};
using Flags = std::vector<Flag>;

Flags shown_flags(Flags flags);
// For a command in which a shared flag has another meaning or default.
Flags with_help(Flags flags, std::string_view name, const char* help);

Flags flags_for(std::span<const SettingInfo> settings);
// The flags of every command that runs plugins: --plugin-dir, --in-process and the settings.
Flags plugin_flags(const Strings& not_shown = {});
// The settings that apply to a search. `timeout` is the help text for that flag.
Flags search_flags(const char* timeout);
Flag require_flag(const char* help);
Flag measure_flag(const char* help);
Flag where_flag(const char* help);
Flag plugin_dir_flag();
Flag json_flag();
Flag details_flag();
Flag range_flag();
Flag dimensions_flag(std::string help);

// Thrown for a flag that the command does not take.
struct UnknownFlag {
  std::string typed;
};

class Arguments : public Options {
 public:
  // Throws UnknownFlag or Error.
  Arguments(const Strings& arguments, const Flags& flags);

  // The arguments that are not flags.
  const Strings& words() const { return words_; }

 private:
  Strings words_;
};

}  // namespace loshu::host
