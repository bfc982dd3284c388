// A command's named values, from flags or from Python's keywords. They are kept as text, so that
// both go through the same parsers.
#pragma once

#include <loshu/read.hpp>

#include "model/values.hpp"
#include "scheduler/plugins.hpp"

namespace loshu::host {

// A flag is named by its long name, without the dashes.
struct Options {
  bool has(const std::string& flag) const { return values.contains(flag); }
  // Each value of a flag that may be repeated.
  Strings all(const std::string& flag) const;
  // Its values with commas between, or nothing if it is absent.
  std::optional<std::string> value(const std::string& flag) const;

  // parse(value), or `otherwise` if the flag is absent. An Error names the flag.
  template <class Value, class Parse>
  Value parsed(const std::string& flag, Value otherwise, Parse parse) const {
    const auto text = value(flag);
    return text ? with_context("--" + flag, [&]() -> Value { return parse(*text); }) : otherwise;
  }

  // The file that the flag names, or nothing for standard output.
  std::optional<std::string> output_file(const std::string& flag = "output") const;
  // The output format, from --format or else from the file's extension.
  Format format_for(const std::optional<std::string>& file) const;
  // From --layout, --range, --order and --memory. `name` is the file's, for messages.
  ReadOptions read_options(const std::string& name) const;
  // The same for a command that takes any shape, and --dimensions.
  ReadOptions read_options_with_shapes() const;
  // From --dimensions, where it takes one number.
  std::optional<unsigned> dimensions() const;
  // From --dimensions, where it takes several.
  Dimensions dimension_list() const;
  // From --order and --dimensions.
  std::optional<Shape> shape() const;
  // From --from and --by.
  Progression progression() const;
  // From each --where.
  std::vector<Condition> conditions() const;
  // Throws Error if --measure names one that is not in the catalogue.
  void check_measures(const Catalogue& catalogue) const;
  // `base`, with the settings that were given as flags.
  Settings settings(Settings base = {}) const;
  // Warns that --seed is only the fingerprint's key, unless the fingerprint was asked for.
  void warn_if_seed_given(const FrontEnd& front_end) const;
  // The config's plugin folders are searched after those of --plugin-dir.
  PluginOptions plugin_options(const Strings& config_folders = {}) const;

  std::map<std::string, Strings> values{};    // by the flag's long name; a switch has none
  Strings formats = names_in(all_formats());  // the formats that an error message should suggest
};

}  // namespace loshu::host
