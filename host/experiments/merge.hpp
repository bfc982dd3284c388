#pragma once

#include "experiments/folder.hpp"

namespace loshu::host {

// Stores in `into` what one run would have recorded. Each folder is a shard's, or holds shards'
// folders. Throws Error, naming any shard that is missing, repeated, unfinished or from another
// run.
Results merge_shards(const Words& folders, const fs::path& into, bool overwrite,
                     const FrontEnd& front_end);

}  // namespace loshu::host
