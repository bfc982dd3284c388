// `query`: its options, and what it writes.
#pragma once

#include "commands/options.hpp"

namespace loshu::host {

// Where the results go, unless the options name a file.
struct QueryOutput {
  std::function<void(const std::string& line)> json_line;
  ByteSink text;
  bool has_colour = false;
};

// Returns false if a measure failed. Throws Fault if a square that is to be written cannot be built
// again, and Error for anything else.
bool run_query(const fs::path& folder, const Options& given, const FrontEnd& front_end,
               const QueryOutput& output);

}  // namespace loshu::host
