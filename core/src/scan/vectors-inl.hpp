// Arithmetic on vectors. kernels.cpp includes this once for each instruction set.

namespace loshu::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<u64, 8> d;
constexpr u64 lanes = hn::MaxLanes(d);
using Vector = hn::Vec<decltype(d)>;
// GCC will not inline a std::array of vectors into code for another ARM target.
template <std::size_t count>
using Vectors = Vector[count];

HWY_INLINE std::array<u64, lanes> lanes_of(Vector v) {
  std::array<u64, lanes> values;
  hn::StoreU(v, d, values.data());
  return values;
}

// These sums must wrap, and with AVX-512 SumOfLanes adds as signed numbers.
HWY_INLINE u64 sum_of(Vector v) {
  u64 sum = 0;
  for (const u64 value : lanes_of(v)) sum += value;
  return sum;
}

HWY_INLINE Vector multiply_low_halves(Vector a, Vector b) {
#if HWY_TARGET == HWY_SCALAR
  return hn::Set(d, (hn::GetLane(a) & 0xffff'ffff) * (hn::GetLane(b) & 0xffff'ffff));
#else
  const hn::Repartition<std::uint32_t, decltype(d)> halves;
  return hn::MulEven(hn::BitCast(halves, a), hn::BitCast(halves, b));
#endif
}

#if HWY_TARGET != HWY_SCALAR
// Takes the 128-bit products of the even lanes and of the odd ones.
// x^64 = (x + 1)(x^3 + 1), so each high half folds into its low one with shifts.
HWY_INLINE Vector reduce(Vector even, Vector odd) {
  Vector high = hn::InterleaveUpper(d, even, odd);
  high = hn::Xor(high, hn::Xor(hn::ShiftRight<61>(high), hn::ShiftRight<60>(high)));
  high = hn::Xor(high, hn::Add(high, high));
  return hn::Xor(hn::InterleaveLower(d, even, odd), hn::Xor(high, hn::ShiftLeft<3>(high)));
}
#endif

// Multiplies in the fingerprint's field. On ARM, Highway 1.0 assumes an instruction that not every
// processor has.
HWY_INLINE Vector multiply_lanes(Vector a, Vector b) {
#if HWY_TARGET <= HWY_SSE4
  return reduce(hn::CLMulLower(a, b), hn::CLMulUpper(a, b));
#else
  auto products = lanes_of(a);
  for (u64 k = 0; k < lanes; ++k) products[k] = field_multiply(products[k], lanes_of(b)[k]);
  return hn::LoadU(d, products.data());
#endif
}

HWY_INLINE Vector mix_lanes(Vector x) {
  for (int round = 0; round < 2; ++round)
    x = hn::Add(x, multiply_low_halves(x, hn::ShiftRight<32>(x)));
  return x;
}

HWY_INLINE Vector stripe_of(Vector values, const BitmapLayout& layout) {
  const Vector number = hn::Shr(values, hn::Set(d, layout.stripe_shift()));
  return hn::Shl(hn::Set(d, 1), hn::And(number, hn::Set(d, 63)));
}

}  // namespace loshu::HWY_NAMESPACE
