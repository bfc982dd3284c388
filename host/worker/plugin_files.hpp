// Which files are plugins: NAME.so, and NAME.loshu.EXT if there is a bridge for EXT.
#pragma once

#include "worker/workers.hpp"

namespace loshu::host {

// Each once, in the order of precedence. Throws Error for a folder or file that was named in vain.
std::vector<Describe> plugin_files(const FrontEnd& front_end, const WorkerOptions& options);

}  // namespace loshu::host
