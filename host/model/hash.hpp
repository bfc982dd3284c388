// 64-bit hashes of jobs and their parts. Resume, diff, merge and --group-by keep only these, as the
// texts of a million jobs would not fit in memory. The chance that two of a million jobs share a
// hash is about 3 in 10⁸.
#pragma once

#include <loshu/shape.hpp>

#include "support/escape.hpp"

namespace loshu::host {

// Combines two hashes. Their order matters. Shards are divided by it, so it must not change.
constexpr u64 hash_combine(u64 a, u64 b) {
  const auto splitmix64 = [](u64 x) {
    x = (x ^ (x >> 30)) * 0xbf58'476d'1ce4'e5b9;
    x = (x ^ (x >> 27)) * 0x94d0'49bb'1331'11eb;
    return x ^ (x >> 31);
  };
  return splitmix64(splitmix64(a + 0x9e37'79b9'7f4a'7c15) + b);
}

// Shards are divided by this too.
constexpr u64 hash_of(Shape shape) {
  if (shape.is_square()) return shape.side();
  return hash_combine(shape.side(), shape.layer_rows() * max_dimensions + shape.dimensions());
}

// It hashes the text as JSON stores it, with any invalid UTF-8 replaced. So a job has the same hash
// when it is read back.
inline u64 hash_of_text(std::string_view text) {
  const std::hash<std::string_view> hash;
  return needs_json_escapes(text) ? hash(json_string(text)) : hash(text);
}

}  // namespace loshu::host
