// Finding the plugins, and making a catalogue of them.
#pragma once

#include "support/front_end.hpp"
#include "worker/requests.hpp"

namespace loshu::host {

// Where to look for plugins, and how to run them.
struct PluginOptions {
  Strings plugin_dirs{};                 // searched before LOSHU_PLUGIN_PATH and the bundled ones
  std::optional<std::string> library{};  // one file, by its canonical path, that precedes them all
  std::optional<double> load_timeout{};  // in seconds, for each plugin
  double longest_silence = 60;           // seconds without progress that end a job with no timeout
  bool in_process = false;
  // These come next after plugin_dirs. Their plugins may be hidden with no warning.
  Strings fallback_dirs{};
  bool with_bundled_measures = false;  // they are slow to load
};

// Has the shared worker load one plugin file. A failure counts only if it also happens with no
// other plugin loaded.
using DescribePlugin = std::function<ReplyTo<Describe>(const Describe&)>;

// Describes every NAME.so, and every NAME.loshu.EXT that has a bridge, in the plugin folders. It
// warns of any that will not load, or is hidden by another of its name. Throws Error if a folder or
// file in the options does not exist.
Catalogue discover_plugins(const FrontEnd& front_end, const PluginOptions& options,
                           const DescribePlugin& describe);

}  // namespace loshu::host
