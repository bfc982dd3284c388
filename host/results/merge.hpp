// `merge`, for the shards of a run.
#pragma once

#include "results/folder.hpp"

namespace loshu::host {

// Stores in `into` what one unsharded run would have recorded. Each of `folders` is a shard's, or
// holds shards' folders. Throws Error, naming any shard that is missing, repeated, unfinished or of
// another run. The folder that it returns is still locked, for writing the reports.
ResultsFolder merge_shards(const Strings& folders, const fs::path& into, bool overwrite,
                           const FrontEnd& front_end);

}  // namespace loshu::host
