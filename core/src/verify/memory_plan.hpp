#pragma once

#include <loshu/verify.hpp>

namespace loshu {

// What verification may take, decided before it takes any.
struct MemoryPlan {
  unsigned threads = 1;
  bool is_exact = false;
  u64 spare_bytes = 0;  // left over beside the bitmap
};

// Throws MemoryRefusal.
MemoryPlan plan_memory(u64 order, const VerifyOptions& options);

}  // namespace loshu
