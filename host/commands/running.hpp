// `compare` and `run`, which differ only in where the plan comes from. These throw Error.
#pragma once

#include "commands/options.hpp"
#include "runner/run.hpp"
#include "summary/summary.hpp"

namespace loshu::host {

// Reads --resume, --retry and --overwrite.
RunOptions read_run_options(const Options& given, std::optional<fs::path> folder);
// Reads --shard.
std::optional<Shard> read_shard(const Options& given, const FrontEnd& front_end);

// A run that is ready to start: its plugins are found, and its plan is checked.
struct PlannedRun {
  static PlannedRun of_comparison(const FrontEnd& front_end, std::string_view shapes,
                                  const Options& options);
  static PlannedRun of_config(const FrontEnd& front_end, const fs::path& path,
                              const Options& options);
  // For a config that is in no file. Its paths start at the working directory, and its results are
  // stored only if the options name a folder.
  static PlannedRun of_config_text(const FrontEnd& front_end, const std::string& text,
                                   const Options& options);

  // Runs it, and writes the reports if it has a folder. The folder is still locked during
  // `conclude`.
  void execute(const OnRecord& on_record, const std::function<void(const Summary&)>& conclude);

  std::unique_ptr<Plugins> plugins;
  Manifest manifest;
  RunOptions run_options;
};

}  // namespace loshu::host
