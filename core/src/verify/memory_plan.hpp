// Fits a verification into the memory limit, before any memory is taken.
#pragma once

#include <loshu/verify.hpp>

namespace loshu {

struct MemoryPlan {
  unsigned threads = 1;
  bool is_exact = false;           // normality is checked with the bitmap, and not by a fingerprint
  u64 spare_bytes = 0;             // left over beside the bitmap
  bool can_verify_repair = false;  // a repaired copy can be verified while the sums are held
  bool has_bitmap_per_thread = false;
};

// Throws MemoryRefusal if the check that the options ask for cannot fit.
MemoryPlan plan_memory(Shape shape, const VerifyOptions& options);

}  // namespace loshu
