// Fits a verification into the memory limit, before any memory is taken. It counts:
//  - 12 MiB for the program, and 0.5 MiB for each thread. Threads are dropped if they do not fit;
//  - the line sums: up to 64n bytes for a square, and 16 bytes for each line of another shape;
//  - the cells, if the square itself holds them (VerifyOptions::memory_held);
//  - for an exact check, the bitmap: n²/8 bytes, and up to 128n more (BitmapLayout says why). By
//    default, a fingerprint replaces a bitmap that would take over half of the limit.
// What a plugin allocates for itself cannot be planned, so the host watches that instead.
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
