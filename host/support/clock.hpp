#pragma once

#include <chrono>

namespace loshu::host {

using Clock = std::chrono::steady_clock;

inline double seconds_since(Clock::time_point start, Clock::time_point now = Clock::now()) {
  return std::chrono::duration<double>(now - start).count();
}

}  // namespace loshu::host
