// How many threads the library uses.
#pragma once

namespace loshu {

// The cores that this process may use, or fewer if its container has a CPU quota.
unsigned available_threads();
// In every option, 0 threads means one for each core.
unsigned threads_or_all(unsigned threads);

}  // namespace loshu
