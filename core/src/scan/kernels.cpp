// The SIMD kernels, written once with Highway.

// These optimizer passes regroup the scan's sums until they no longer fit in registers.
#ifndef __clang__
#pragma GCC optimize("no-tree-reassoc", "no-tree-pre", "no-tree-ter")
#endif

#include "scan/kernels.hpp"

#include "scan/digest.hpp"
#include "scan/fingerprint.hpp"
#include "scan/processor.hpp"

#include <bit>
#include <utility>

// Highway compiles this file once for each target. Left out are those of x86 that lack a wider
// carry-less multiply than the one below them, and those whose vectors cannot be put in an array.
// Better targets have lower bits, so HWY_AVX3_DL - 1 masks all that are better than it.
#define HWY_WANT_AVX3_DL
#define HWY_DISABLED_TARGETS                                                                    \
  ((HWY_AVX3_DL - 1) | HWY_AVX3 | HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | \
   HWY_RVV)
#ifndef __x86_64__
#define HWY_COMPILE_ONLY_STATIC
#endif
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "scan/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
#include "scan/vectors-inl.hpp"
// This one must come second, as it uses the vector functions.
#include "scan/scan-inl.hpp"

namespace loshu::HWY_NAMESPACE {

u64 digest_runs(const Tile tile, std::span<const u64> starts, u64 count, const u64* row_keys,
                const u64* col_keys) {
  Vector mixes = hn::Zero(d);
  u64 mixed = 0;
  for (u64 r = 0; r < tile.rows; ++r) {
    const u64* cells = tile.line(r);
    const Vector row_key = hn::Set(d, row_keys[r]);
    u64 c = starts.empty() ? 0 : starts[r];
    const u64 end = c + count;
    for (; c + lanes <= end; c += lanes) {
      const Vector keys = hn::Add(row_key, hn::LoadU(d, col_keys + c));
      mixes = hn::Add(mixes, mix_lanes(hn::Xor(hn::LoadU(d, cells + c), keys)));
    }
    for (; c < end; ++c) mixed += mix(cells[c] ^ (row_keys[r] + col_keys[c]));
  }
  return mixed + sum_of(mixes);
}

Stripes stripes_of(const Tile tile, const BitmapLayout& layout) {
  Vector found = hn::Zero(d);
  Stripes stripes = 0;
  for (u64 r = 0; r < tile.rows; ++r) {
    const u64* cells = tile.line(r);
    u64 c = 0;
    HWY_UNROLL(8)
    for (; c + lanes <= tile.cols; c += lanes)
      found = hn::Or(found, stripe_of(hn::LoadU(d, cells + c), layout));
    for (; c < tile.cols; ++c) stripes |= layout.stripe_of(cells[c]);
  }
  for (const u64 lane : lanes_of(found)) stripes |= lane;
  return stripes;
}

// For up to 64 cells, a mask of those whose values are in the stripes. A branch for each cell would
// be mispredicted half the time.
HWY_INLINE u64 cells_within(const u64* cells, u64 count, const BitmapLayout& layout,
                            Stripes stripes) {
  u64 bits = 0, c = 0;
  HWY_UNROLL(8)
  for (; c + lanes <= count; c += lanes) {
    std::array<std::uint8_t, 8> mask;
    hn::StoreMaskBits(d,
                      hn::TestBit(hn::Set(d, stripes), stripe_of(hn::LoadU(d, cells + c), layout)),
                      mask.data());
    bits |= u64{mask[0]} << c;
  }
  for (; c < count; ++c) bits |= u64{(stripes & layout.stripe_of(cells[c])) != 0} << c;
  return bits;
}

// The values are scattered, so each waits in a queue while its word is fetched.
void mark_within(const Tile tile, const Bitmap& bitmap, Stripes stripes) {
  const BitmapRecorder recorder{bitmap.words.data(), bitmap.layout};
  const auto mark = [&](u64 value) {
    if (recorder.layout.covers(value)) recorder.add(value);
  };
  std::array<u64, 64> queue{};
  u64 count = 0;
  for (u64 r = 0; r < tile.rows; ++r) {
    for (u64 c = 0; c < tile.cols; c += 64) {
      const u64* cells = tile.line(r) + c;
      u64 wanted = cells_within(cells, std::min<u64>(64, tile.cols - c), recorder.layout, stripes);
      for (; wanted != 0; wanted &= wanted - 1) {
        const u64 value = cells[std::countr_zero(wanted)];
        __builtin_prefetch(recorder.words + recorder.layout.word_of(value), 1);
        mark(std::exchange(queue[count++ % queue.size()], value));
      }
    }
  }
  for (const u64 value : queue) mark(value);
}

u64 count_bits(std::span<const u64> words) {
  u64 bits = 0;
  HWY_UNROLL(4)
  for (const u64 word : words) bits += static_cast<u64>(std::popcount(word));
  return bits;
}

void hash_lines(const Tile whole, Relabellings& hashes) {
  const u64 n = whole.rows, padded = (n + lanes - 1) / lanes * lanes;
  const auto times = [](Vector v, u64 factor) {
    return multiply_low_halves(v, hn::Set(d, factor));
  };
  // Vectors cannot divide. Below 2^16, a product with this has the quotient by n from bit 31 up.
  static_assert(largest_kinship_order <= 256);
  const u64 reciprocal = (u64{1} << 31) / n + 1;
  const Vector one = hn::Set(d, 1), pair_sum = hn::Set(d, n * n + 1);

  constexpr u64 labellings = std::tuple_size_v<Relabellings>;
  for (LineHashes& relabelled : hashes) std::fill_n(relabelled.cols.begin(), padded, 0);
  LineHashes::PerLine line;
  std::fill_n(line.begin(), padded, 0);
  for (u64 r = 0; r < n; ++r) {
    std::copy_n(whole.line(r), n, line.begin());
    Vectors<labellings> row_sums;
    for (Vector& sum : row_sums) sum = hn::Zero(d);
    for (u64 c = 0; c < n; c += lanes) {
      const Vector value = hn::LoadU(d, &line[c]), digits = hn::Sub(value, one);
      const Vector high = hn::ShiftRight<31>(times(digits, reciprocal));
      const Vector exchanged = hn::Add(hn::Sub(times(digits, n), times(high, n * n - 1)), one);
      const Vectors<labellings> labels{value, hn::Sub(pair_sum, value), exchanged,
                                       hn::Sub(pair_sum, exchanged)};
      const auto is_padding = hn::Eq(value, hn::Zero(d));
      HWY_UNROLL(4)
      for (u64 k = 0; k < labellings; ++k) {
        const Vector hash =
            mix_lanes(hn::Xor(times(labels[k], LineHashes::spread), hn::Set(d, LineHashes::key)));
        row_sums[k] = hn::Add(row_sums[k], hn::IfThenZeroElse(is_padding, hash));
        u64* col_sums = &hashes[k].cols[c];
        hn::StoreU(hn::Add(hn::LoadU(d, col_sums), hash), d, col_sums);
      }
    }
    for (u64 k = 0; k < hashes.size(); ++k) hashes[k].rows[r] = sum_of(row_sums[k]);
  }
}

// The tables must be constants. Code to fill one would run on every processor, and use its target.
template <auto multiply>
constexpr Kernels kernels_with(const char* name) {
  return {name, scan_tile<multiply>, digest_runs, stripes_of, mark_within, count_bits, hash_lines};
}

#if HWY_ARCH_ARM_A64
HWY_INLINE Vector multiply_with_pmull(Vector a, Vector b) {
  Vector even, odd;
  asm(".arch_extension crypto\n pmull %0.1q, %2.1d, %3.1d\n pmull2 %1.1q, %2.2d, %3.2d"
      : "=&w"(even.raw), "=w"(odd.raw)
      : "w"(a.raw), "w"(b.raw));
  return reduce(even, odd);
}

constexpr Kernels kernels = kernels_with<multiply_lanes>("NEON");
constexpr Kernels pmull_kernels = kernels_with<multiply_with_pmull>("NEON_PMULL");
#else
constexpr Kernels kernels = kernels_with<multiply_lanes>(&HWY_STR(HWY_NAMESPACE)[sizeof "N_" - 1]);
#endif

#if HWY_TARGET == HWY_AVX2
// Many processors without AVX-512 can multiply 256 bits at once. Highway has no target for them.
HWY_INLINE Vector multiply_all_lanes(Vector a, Vector b) {
  Vector even, odd;
  asm("vpclmullqlqdq %2, %1, %0" : "=x"(even.raw) : "x"(a.raw), "x"(b.raw));
  asm("vpclmulhqhqdq %2, %1, %0" : "=x"(odd.raw) : "x"(a.raw), "x"(b.raw));
  return reduce(even, odd);
}

constexpr Kernels wide_kernels = kernels_with<multiply_all_lanes>("AVX2_VPCLMUL");
#endif

}  // namespace loshu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace loshu {

std::vector<const Kernels*> usable_kernels() {
  [[maybe_unused]] const Processor has = this_processor();
  std::vector<const Kernels*> usable;
#if HWY_TARGETS & HWY_AVX3_DL
  if (has.avx3_dl) usable.push_back(&N_AVX3_DL::kernels);
#endif
#if HWY_TARGETS & HWY_AVX2
  if (has.avx2 && has.wide_carryless_multiply) usable.push_back(&N_AVX2::wide_kernels);
  if (has.avx2) usable.push_back(&N_AVX2::kernels);
#endif
#if HWY_TARGETS & HWY_SSE4
  if (has.sse4) usable.push_back(&N_SSE4::kernels);
#endif
#if HWY_ARCH_ARM_A64
  if (has.pmull) usable.push_back(&HWY_STATIC_DISPATCH(pmull_kernels));
#endif
  const Kernels* baseline = &HWY_STATIC_DISPATCH(kernels);
  if (usable.empty() || usable.back() != baseline) usable.push_back(baseline);
  return usable;
}

}  // namespace loshu
#endif
