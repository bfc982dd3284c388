#pragma once

#include <loshu/verify.hpp>

namespace loshu::host {

// Enough about a square to tell whether another is the same or related. The digests are set only if
// they were cheap to get: for a small square, or one that had to be built whole.
struct Signature {
  Aspect frenicle;             // the rotation or reflection that gives its Frénicle form
  Corners::Opening opening{};  // the first three cells of that form
  std::optional<u64> canonical_digest;
  std::optional<Kinship> kinship;
  std::optional<DigitPattern> digits{};  // set with the kinship
};

// Of a square that has been verified.
Signature signature_of(const Square& square, const Verdict& verdict);

}  // namespace loshu::host
