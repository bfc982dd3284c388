// The first pass's loop. kernels.cpp includes this once for each instruction set.

namespace loshu::HWY_NAMESPACE {

// Neighbouring cells often share a word of the bitmap, and each would wait for the store before it,
// as each product would for the last. So a step takes a vector from each of four rows, far apart.
constexpr u64 step_rows = 4;
using Step = std::array<const u64*, step_rows>;

// A tile's values must pass one of two gates, a step or a cell at a time. This gate admits the
// values from 1 to `largest`.
struct RangeGate {
  HWY_INLINE bool admits_step(const Step& step) const {
    // v - 1 >= largest, unsigned, as one signed comparison.
    const hn::RebindToSigned<decltype(d)> di;
    const Vector bias = hn::Set(d, (u64{1} << 63) - 1);
    const auto limit = hn::BitCast(di, hn::Add(hn::Set(d, largest), bias));
    auto outside = hn::FirstN(di, 0);
    for (const u64* cells : step)
      outside = hn::Or(outside, hn::Gt(hn::BitCast(di, hn::Add(hn::LoadU(d, cells), bias)), limit));
    return hn::AllFalse(di, outside);
  }
  HWY_INLINE bool admits(u64 value) const { return value - 1 < largest; }

  u64 largest;
};

// This gate also requires the values to lie in the given stripes. A value with the same high bits
// as one already admitted is in the same stripe. That is the usual case, and quicker to test than
// even the range. It is not enough in the first and last stripes, which extend past the range.
class StripeGate {
 public:
  HWY_INLINE StripeGate(u64 largest, const BitmapLayout& layout, Stripes stripes)
      : range_{largest}, layout_(layout), stripes_(stripes) {
    const bool has_end = (stripes & (layout.stripe_of(1) | layout.stripe_of(largest))) != 0;
    high_bits_ = ~u64{0} << (has_end ? 0 : layout.stripe_shift());
    const u64 first = static_cast<u64>(std::countr_zero(stripes)) << layout.stripe_shift();
    for (Vector& values : admitted_) values = hn::Set(d, std::max<u64>(first, 1));
  }

  HWY_INLINE bool admits_step(const Step& step) {
    Vector changed = hn::Zero(d), found = hn::Zero(d);
    for (u64 k = 0; k < step_rows; ++k)
      changed = hn::Or(changed, hn::Xor(hn::LoadU(d, step[k]), admitted_[k]));
    if (HWY_LIKELY(has_none_of(changed, high_bits_))) return true;
    for (u64 k = 0; k < step_rows; ++k) {
      admitted_[k] = hn::LoadU(d, step[k]);
      found = hn::Or(found, stripe_of(admitted_[k], layout_));
    }
    return range_.admits_step(step) && has_none_of(found, ~stripes_);
  }
  HWY_INLINE bool admits(u64 value) const {
    return range_.admits(value) && (stripes_ & layout_.stripe_of(value)) != 0;
  }

 private:
  static HWY_INLINE bool has_none_of(Vector values, u64 bits) {
    return hn::AllTrue(d, hn::Eq(hn::And(values, hn::Set(d, bits)), hn::Zero(d)));
  }

  RangeGate range_;
  BitmapLayout layout_;
  Stripes stripes_;
  u64 high_bits_;
  Vectors<step_rows> admitted_;
};

// Admitted values go to one of three recorders: this one, the bitmap's, or the fingerprint's.
struct NullRecorder {
  void add_step(const Step& /*step*/) const {}
  void add(u64 /*value*/) const {}
};

struct BitmapRecorder {
  HWY_INLINE void add_step(const Step& step) const {
    HWY_UNROLL(8)
    for (u64 c = 0; c < lanes; ++c)
      for (const u64* cells : step) add(cells[c]);
  }
  HWY_INLINE void add(u64 value) const { words[layout.word_of(value)] |= layout.bit_of(value); }

  u64* words;
  BitmapLayout layout;
};

template <auto multiply>
struct ProductRecorder {
  HWY_INLINE void add_step(const Step& step) const {
    for (u64 k = 0; k < step_rows; ++k) {
      const Vector factor = hn::Xor(hn::Set(d, key), hn::LoadU(d, step[k]));
      hn::StoreU(multiply(hn::LoadU(d, products + k * lanes), factor), d, products + k * lanes);
    }
  }
  HWY_INLINE void add(u64 value) const {
    products[0] = hn::GetLane(multiply(hn::Set(d, products[0]), hn::Set(d, key ^ value)));
  }

  u64* products;
  u64 key;
};

// Everything is done in one loop, so that the vector units sum while the scalar ones mark.
template <class Gate, class Recorder>
HWY_NOINLINE std::optional<u64> scan(const Tile tile, LineArrays rows, LineArrays cols, Gate gate,
                                     const Recorder recorder) {
  std::fill_n(cols.sums, tile.cols, 0);
  std::fill_n(rows.sums, tile.rows, 0);
  const u64 quarter = tile.rows / step_rows, gap = quarter * tile.stride;
  const u64 vector_cols = tile.cols / lanes * lanes;

  Vector mixes = hn::Zero(d);
  for (u64 r = 0; r < quarter; ++r) {
    Vectors<step_rows> row_keys, row_sums;
    HWY_UNROLL(4)
    for (u64 k = 0; k < step_rows; ++k) {
      row_keys[k] = hn::Set(d, rows.keys[r + k * quarter]);
      row_sums[k] = hn::Zero(d);
    }
    for (u64 c = 0; c < vector_cols; c += lanes) {
      const u64* first = tile.line(r) + c;
      const Step step{first, first + gap, first + 2 * gap, first + 3 * gap};
      const Vector col_key = hn::LoadU(d, cols.keys + c);
      Vector col_sum = hn::LoadU(d, cols.sums + c);
      if (!gate.admits_step(step)) return std::nullopt;
      for (u64 k = 0; k < step_rows; ++k) {
        const Vector v = hn::LoadU(d, step[k]);
        row_sums[k] = hn::Add(row_sums[k], v);
        col_sum = hn::Add(col_sum, v);
        mixes = hn::Add(mixes, mix_lanes(hn::Xor(v, hn::Add(row_keys[k], col_key))));
      }
      hn::StoreU(col_sum, d, cols.sums + c);
      recorder.add_step(step);
    }
    HWY_UNROLL(4)
    for (u64 k = 0; k < step_rows; ++k) rows.sums[r + k * quarter] = sum_of(row_sums[k]);
  }

  // The plain loop takes the cells that make no whole step.
  u64 mixed = sum_of(mixes);
  for (u64 r = 0; r < tile.rows; ++r) {
    for (u64 c = r < quarter * step_rows ? vector_cols : 0; c < tile.cols; ++c) {
      const u64 v = tile.line(r)[c];
      if (!gate.admits(v)) return std::nullopt;
      rows.sums[r] += v;
      cols.sums[c] += v;
      mixed += mix(v ^ (rows.keys[r] + cols.keys[c]));
      recorder.add(v);
    }
  }
  return mixed;
}

template <auto multiply>
std::optional<u64> scan_tile(Tile tile, u64 largest, LineArrays rows, LineArrays cols,
                             ValueSink sink) {
  const RangeGate in_range{largest};
  if (sink.products != nullptr)
    return scan(tile, rows, cols, in_range,
                ProductRecorder<multiply>{sink.products->data(), sink.key});
  if (sink.bitmap == nullptr) return scan(tile, rows, cols, in_range, NullRecorder{});
  const BitmapRecorder recorder{sink.bitmap->words.data(), sink.bitmap->layout};
  if (sink.stripes == 0) return scan(tile, rows, cols, in_range, recorder);
  return scan(tile, rows, cols, StripeGate(largest, recorder.layout, sink.stripes), recorder);
}

}  // namespace loshu::HWY_NAMESPACE
