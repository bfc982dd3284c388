#include "model/signature.hpp"

namespace loshu::host {

Signature signature_of(const Square& square, const Verdict& verdict) {
  Signature signature{verdict.frenicle, {}, verdict.canonical_digest, verdict.kinship};
  std::ranges::transform(Corners::places(verdict.frenicle, square.order()),
                         signature.opening.begin(),
                         [&](Place at) { return square.cell(at.row, at.col); });
  if (verdict.kinship) signature.digits = DigitPattern::of(square);
  return signature;
}

}  // namespace loshu::host
