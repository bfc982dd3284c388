// Fractions and decimals. A square that has them is multiplied by their common denominator, so that
// the verifier and the searches see only integers. Its Scale turns those back into the user's text.
#pragma once

#include <loshu/error.hpp>
#include <loshu/square.hpp>

#include <optional>
#include <string_view>

namespace loshu {

// How numbers were written. Where several forms are mixed, the last in this list serves for all.
struct Notation {
  enum class Form : unsigned char {
    whole,
    decimal,   // 1.5
    fraction,  // 3/2
    mixed,     // 1 1/2
  };

  bool is_slashed() const { return form >= Form::fraction; }
  // For numbers that were written in both ways. The later Form wins, and so does a decimal comma.
  Notation with(const Notation& other) const;
  // One that programs read: 1.5 or 3/2.
  Notation plain() const { return {std::min(form, Form::fraction)}; }
  bool operator==(const Notation&) const = default;

  Form form = Form::whole;
  char decimal_mark = '.';
  unsigned char least_places = 0;  // 2 for 0.50, whose zero shows that decimals are padded
  i64 kept_denominator = 0;        // 10 for 4/10, which shows that tenths are not cancelled
};

// The integer k stands for the number k / denominator.
struct Scale {
  bool is_whole() const { return denominator == 1; }
  // The number that this integer stands for. With `parts`, that number divided by so many.
  std::string text(Wide scaled, i64 parts = 1) const;
  Scale plain() const { return {denominator, notation.plain()}; }
  // What comes between its numbers in a list, and in a line of CSV.
  const char* csv_separator() const { return notation.decimal_mark == ',' ? ";" : ","; }
  const char* separator() const { return notation.decimal_mark == ',' ? "; " : ", "; }

  // The scale with the least common denominator of the two. Throws ScaleOverflow.
  Scale with(const Scale& other) const;
  bool operator==(const Scale&) const = default;

  i64 denominator = 1;
  Notation notation{};
};

struct ScaleOverflow : Error {
  using Error::Error;
};

// One number, with how it was written.
struct Fraction {
  // Its numerator over the denominator of `common`, which must be a multiple of its own. Throws
  // ScaleOverflow if scaling takes it past 64 bits.
  Wide on(const Scale& common) const;
  std::string text() const { return scale.text(numerator); }

  Wide numerator = 0;
  Scale scale{};
};

// Puts cells on their common scale, and returns that. cells[k] starts as a numerator on scales[k],
// or as a whole number if there are not so many scales. Throws ScaleOverflow.
Scale to_common_scale(std::span<i64> cells, std::span<const Scale> scales);

// The pieces of a text such as "-1 2/3", for a format that sets one digit above another.
struct StackedFraction {
  // Nothing unless it is a fraction, as Scale::text writes one.
  static std::optional<StackedFraction> of(std::string_view text);

  std::string_view before, numerator, denominator;  // "-1", "2" and "3"
};

}  // namespace loshu
