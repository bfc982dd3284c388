// A config, in two steps: it names the plugin folders from which its methods then come.
#pragma once

#include "config/plan.hpp"
#include "config/yaml.hpp"
#include "support/files.hpp"

namespace loshu::host {

class Config {
 public:
  Config(const std::string& text, const fs::path& path);

  Words plugin_dirs() const;

  // Checks all of it. Throws Error with file:line:column. The plan refers to the catalogue.
  Plan plan(const Catalogue& catalogue) const;

 private:
  YamlNode::Pointer root_;
  fs::path path_;
};

}  // namespace loshu::host
