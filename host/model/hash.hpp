// Hashes that stand for jobs and their parts, where a million of their texts would not fit.
#pragma once

#include <loshu/tile.hpp>

#include <string_view>

namespace loshu::host {

// SplitMix64's finaliser, of a sum in which the two do not commute.
constexpr u64 mixed(u64 a, u64 b) {
  const auto scrambled = [](u64 x) {
    x = (x ^ (x >> 30)) * 0xbf58'476d'1ce4'e5b9;
    x = (x ^ (x >> 27)) * 0x94d0'49bb'1331'11eb;
    return x ^ (x >> 31);
  };
  return scrambled(scrambled(a + 0x9e37'79b9'7f4a'7c15) + b);
}

// In json.cpp. It is the same before and after the text is stored, which mends any bytes that are
// not UTF-8.
u64 hash_of_text(std::string_view text);

}  // namespace loshu::host
