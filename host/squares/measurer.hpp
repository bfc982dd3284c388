// Takes measures of squares. A measure is the one reader that gets a whole square: the cells that a
// job's worker verified and sent back, or those of a file. They go in a TakeMeasure request to a
// worker that has loaded only the measure. So a fault there is surely the measure's, and costs its
// own value and nothing else: the verdict is already safe.
#pragma once

#include "scheduler/plugins.hpp"

namespace loshu::host {

struct SquareToMeasure {
  // Copies the cells.
  static SquareToMeasure of(const Square& square, MeasureResults& results);
  // Takes the cells out of the record, which will also get the measures' builds and files.
  static SquareToMeasure of(Record& job);

  Shape shape;
  std::vector<i64> cells;  // empty if no measure takes a square of this shape
  bool is_signed;
  MeasureResults* results;
  Record* record = nullptr;
};

class Measurer {
 public:
  // It takes the measures that the settings name, within their limits. Throws Error for one that is
  // unknown. Relative paths start at `folder`.
  Measurer(Plugins& plugins, const Settings& settings, const std::string& folder = ".");

  // Whether any of its measures takes a square of this shape.
  bool wants_cells(Shape shape) const;
  // Whether the results lack any of its measures.
  bool has_work_on(const MeasureResults& results) const;
  // Why a square of fractions has no measures.
  static Outcome refusal_of_fractions() {
    return {Status::unsupported, "a measure takes only whole numbers"};
  }
  // Gives each measure that the results lack this error.
  void fail(MeasureResults& results, const Outcome& error) const;

  // Adds to each square's results the measures that they lack. `on_done` gets its index when it has
  // them all, and `before_wait` is called every few milliseconds.
  void measure(std::vector<SquareToMeasure> squares,
               const std::function<void(std::size_t index)>& on_done = {},
               const std::function<void()>& before_wait = {}) const;
  void measure_one(SquareToMeasure square) const;

  // One measure of many squares, one after another, for when each takes only microseconds. Throws
  // Fault unless every square has a value.
  std::vector<Number> measure_all(const std::string& name, Shape shape, std::span<const i64> cells,
                                  const std::function<void()>& before_wait) const;

 private:
  std::optional<Outcome> refusal(const MeasureInfo& measure, Shape shape) const;
  TakeMeasure request(const MeasureInfo& measure, Shape shape, std::span<const i64> cells) const;

  Plugins& plugins_;
  std::vector<const MeasureInfo*> measures_;
  Settings limits_;
  std::string folder_;
};

// Squares wait to be measured together. This says when so many wait that memory could matter.
class MeasureBacklog {
 public:
  void add(Shape shape) { cells_ += std::max<u64>(shape.cell_count(), 1024); }
  bool is_full() const { return cells_ >= 1 << 22; }

 private:
  u64 cells_ = 0;
};

}  // namespace loshu::host
