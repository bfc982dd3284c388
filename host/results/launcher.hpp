// Which shard this process is, according to whatever started it.
#pragma once

#include <loshu/search.hpp>

namespace loshu::host {

// From a Slurm job array, srun or mpirun. Throws Error if there is none of them.
Shard shard_from_launcher();

}  // namespace loshu::host
