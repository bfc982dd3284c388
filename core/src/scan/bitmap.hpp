// One bit for each value of a normal array.
#pragma once

#include <loshu/internal/zeroed.hpp>

#include "parallel.hpp"

#include <bit>

namespace loshu {

// The values are cut into at most 64 equal ranges, the stripes, which threads lock separately.
// This is a set of stripes: bit k stands for the k-th.
using Stripes = u64;

// Maps each value to its word and bit in the bitmap.
//
// Neighbouring cells often differ by about n, and near a power of two all their words would fall in
// one cache set. So the words are spread out a little, until every n values span an odd number of
// cache lines. Values that share a bit are at least 64 apart, and so never share a word.
class BitmapLayout {
 public:
  explicit BitmapLayout(Shape shape)
      : largest_(shape.cell_count()),
        stripe_shift_(std::max<u64>(6, std::bit_width(largest_ >> 6))) {
    constexpr u64 line_bits = 512, smallest_spread = 4096;
    const u64 order = shape.side();
    if (order < smallest_spread || !shape.is_square()) return;
    const u64 span = (divide_up(order, line_bits) | 1) * line_bits;
    words_per_value_ = static_cast<u64>(Wide{words_per_value_} * span / order);
    // A stripe must fill a whole number of words, or two threads could write to one.
    const u64 word_per_stripe = u64{1} << (64 - stripe_shift_);
    words_per_value_ -= words_per_value_ % word_per_stripe;
  }

  u64 word_of(u64 value) const { return static_cast<u64>(Wide{value} * words_per_value_ >> 64); }
  u64 bit_of(u64 value) const { return first_bit_ << (value & 63); }
  u64 word_count() const { return word_of(largest_) + 1; }
  bool covers(u64 value) const { return value - 1 < largest_; }
  u64 stripe_shift() const { return stripe_shift_; }
  // A value out of range gets any stripe, perhaps one past the last.
  Stripes stripe_of(u64 value) const { return bit_of(value >> stripe_shift_); }

 private:
  u64 largest_, stripe_shift_;
  u64 words_per_value_ = u64{1} << 58;  // in units of 2^-64
  // Always 1. GCC keeps a member in a register, where it would load a literal 1 for every cell.
  u64 first_bit_ = 1;
};

// The bits themselves, all 0 at first.
struct Bitmap {
  explicit Bitmap(Shape shape) : layout(shape), words(layout.word_count()) {}
  u64& word_of(u64 value) const { return words.data()[layout.word_of(value)]; }

  // For skipping full words. If `value` is the first of its word, and all that word's values are
  // set, this is how many they are. Otherwise it is 0.
  u64 full_run_from(u64 value) const {
    const u64 word = layout.word_of(value);
    const auto set = static_cast<u64>(std::popcount(words.data()[word]));
    return layout.word_of(value - 1) != word && layout.word_of(value + set) != word ? set : 0;
  }

  BitmapLayout layout;
  ZeroedWords words;
};

}  // namespace loshu
