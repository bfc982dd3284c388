// The host's side of the ABI for a measure.
#pragma once

#include "loader/environment.hpp"
#include "model/number.hpp"

namespace loshu::host {

// A measure, loaded into this process.
class Measure {
 public:
  Measure(Environment& environment, const MeasureInfo& info)
      : environment_(environment), info_(info), abi_(environment.load(info)) {}

  // The cells come row by row, and the measure must take their shape. Throws Fault if
  // the measure gives no value.
  Number of(Shape shape, const i64* cells) const;

 private:
  struct Call;

  Environment& environment_;
  const MeasureInfo& info_;
  const loshu_measure& abi_;
};

}  // namespace loshu::host
