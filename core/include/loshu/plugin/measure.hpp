// Write a measure as one C++ class. See loshu_measure in plugin.h for the rules.
//
//   struct Mine {
//     static constexpr loshu::AboutMeasure about{.name = "mine", .summary = "..."};
//     static loshu::i64 measure(const loshu::MeasureRequest& square);
//   };
//   LOSHU_EXPORT_MEASURE(Mine);
//
// measure returns an integer, a double, or a std::string with the digits of an integer of any size.
#pragma once

#include <loshu/plugin/guarded.hpp>
#include <loshu/shape.hpp>

#include <span>
#include <string>
#include <type_traits>

namespace loshu {

struct AboutMeasure {
  const char* name = nullptr;
  const char* summary = nullptr;
  const char* reference = nullptr;
  u64 largest_order = LOSHU_LARGEST_MEASURED_ORDER;
  bool large_integers = false;
  ShapeKinds shapes = LOSHU_SQUARES;
};

// The square that is to be measured.
class MeasureRequest {
 public:
  explicit MeasureRequest(const loshu_measure_request* abi) : abi_(abi) {}

  u64 order() const { return abi_->order; }
  Shape shape() const { return Shape::of(abi_->extents, abi_->dimensions); }
  i64 at(u64 row, u64 col) const { return abi_->cells[row * shape().side() + col]; }
  std::span<const i64> cells() const { return {abi_->cells, shape().cell_count()}; }  // row by row

  std::string folder() const { return abi_->folder; }
  // Says that the value depends on this file. plugin.h has the rules.
  bool use_file(const std::string& path) const { return abi_->use_file(abi_, path.c_str()) != 0; }

  // Ends the call: this square has no value, and that is no fault.
  [[noreturn]] void decline(const std::string& reason) const {
    throw detail::HostFailure{abi_->fail(abi_, LOSHU_UNSUPPORTED, reason.c_str())};
  }

 private:
  const loshu_measure_request* abi_;
};

namespace detail {

template <class Value>
loshu_status give(const loshu_measure_request* request, const Value& value) {
  if constexpr (std::is_same_v<Value, std::string>) {
    return request->give_digits(request, value.c_str());
  } else if constexpr (std::is_floating_point_v<Value>) {
    return request->give_real(request, static_cast<double>(value));
  } else if constexpr (std::is_signed_v<Value> && sizeof(Value) <= sizeof(i64)) {
    return request->give_integer(request, value);
  } else {
    return give(request, std::to_string(value));  // it may not fit in an i64
  }
}

template <class Measure>
constexpr loshu_measure describe_measure() {
  constexpr AboutMeasure about = Measure::about;
  return {LOSHU_MEASURE_HEADER,
          .large_integers = about.large_integers,
          .name = about.name,
          .summary = about.summary,
          .reference = about.reference,
          .largest_order = about.largest_order,
          .measure =
              [](const loshu_measure_request* request) {
                return guarded(request, [&] {
                  check(give(request, Measure::measure(MeasureRequest(request))));
                });
              },
          .shapes = about.shapes};
}

}  // namespace detail
}  // namespace loshu

#define LOSHU_EXPORT_MEASURE(Measure) \
  LOSHU_EXPORT const loshu_measure loshu_measure_plugin = loshu::detail::describe_measure<Measure>()
