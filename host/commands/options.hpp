// A command's named values, from flags or from keywords. They stay text here, for the one parser of
// each kind.
#pragma once

#include <loshu/read.hpp>

#include "model/values.hpp"
#include "worker/workers.hpp"

namespace loshu::host {

struct Options {
  bool has(const std::string& flag) const { return values.contains(flag); }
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
  // From --layout, --range, --order and --memory. `name` is the file's, for messages.
  ReadOptions read_options(const std::string& name) const;
  // Flags override `base`.
  Settings settings(Settings base = {}) const;
  // For where --seed looks as if it would pick the square.
  void warn_of_seed(const FrontEnd& front_end) const;
  // The config's folders come after the flags'.
  WorkerOptions worker_options(const Words& config_folders = {}) const;

  std::map<std::string, Words> values{};    // by the flag's long name; a switch has none
  Words formats = names_in(all_formats());  // those that an error should suggest
};

}  // namespace loshu::host
