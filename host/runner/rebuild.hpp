// Building stored jobs' squares again. A record holds only a square's digest, so a square counts
// only if it has that digest. These throw Error.
#pragma once

#include "squares/measurer.hpp"

namespace loshu::host {

// The job as today's plugin would run it, with no property to test.
Job job_to_rebuild(const Plugins& plugins, Job job);

// Puts in each record the cells that the measurer wants of it. The records must have verdicts, and
// the same settings. If a square cannot be built again, each of its measures gets that error.
void restore_cells(Plugins& plugins, const Measurer& measurer, std::span<Record> jobs);

}  // namespace loshu::host
