// `compare` and `run`, which differ only in where the plan comes from. These throw Error.
#pragma once

#include "commands/options.hpp"
#include "experiments/run.hpp"
#include "report/summary.hpp"

namespace loshu::host {

// From --resume, --retry and --overwrite, and from --shard. These throw Error.
RunOptions read_run_options(const Options& given, std::optional<fs::path> folder);
std::optional<Shard> read_shard(const Options& given, const FrontEnd& front_end);

struct PlannedRun {
  static PlannedRun of_comparison(const FrontEnd& front_end, std::string_view orders,
                                  const Options& options);
  static PlannedRun of_config(const FrontEnd& front_end, const fs::path& path,
                              const Options& options);

  // Runs it, and writes its reports if it has a folder. That is still locked during `conclude`.
  void carry_out(const OnRecord& on_record, const std::function<void(const Summary&)>& conclude);

  std::unique_ptr<Workers> workers;
  Manifest manifest;
  RunOptions storing;
};

}  // namespace loshu::host
