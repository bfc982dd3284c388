// A command's flags and words, parsed. Values stay text here, for the one parser of each kind.
#pragma once

#include "model/values.hpp"
#include "worker/workers.hpp"

namespace loshu::host {

struct Flag {
  std::string name;        // "method,m"
  std::string value_name;  // empty for a switch; ends in "..." if it may be repeated
  std::string help;
};
using Flags = std::vector<Flag>;

// For every command that runs plugins: where they are, and the settings.
Flags plugin_flags();
Flag json_flag();

class Arguments {
 public:
  // Throws Error.
  Arguments(const Words& arguments, const Flags& flags);

  const Words& words() const { return words_; }
  bool has(const std::string& flag) const { return values_.contains(flag); }
  Words all(const std::string& flag) const;
  std::optional<std::string> value(const std::string& flag) const;

  // parse(value), or `otherwise` if the flag is absent. An Error names the flag.
  template <class Value, class Parse>
  Value parsed(const std::string& flag, Value otherwise, Parse parse) const {
    const auto text = value(flag);
    return text ? located("--" + flag, [&]() -> Value { return parse(*text); }) : otherwise;
  }

  // From --format, or else from the file's extension.
  Format format_for(const std::optional<std::string>& file) const;
  // Flags override `base`.
  Settings settings(Settings base = {}) const;
  // The config's folders come after the flags'.
  WorkerOptions worker_options(const Words& config_folders = {}) const;

 private:
  Words words_;
  std::map<std::string, Words> values_;
};

}  // namespace loshu::host
