// A YAML config file. It is read in two steps, as it names the plugin folders, and its methods can
// be checked only once those are searched.
#pragma once

#include "config/plan.hpp"
#include "config/yaml.hpp"
#include "support/files.hpp"

namespace loshu::host {

class Config {
 public:
  // Parses the text. `path` is for messages and relative paths. Throws Error.
  Config(const std::string& text, const fs::path& path);

  Strings plugin_dirs() const;
  bool has_measures() const;

  // Checks the whole config. Throws Error with file:line:column. The catalogue must outlive the
  // plan. Unless `dimensions` is empty, it overrides the config's.
  Plan plan(const Catalogue& catalogue, const Dimensions& dimensions = {}) const;

 private:
  YamlNode::Pointer root_;
  fs::path path_;
};

}  // namespace loshu::host
