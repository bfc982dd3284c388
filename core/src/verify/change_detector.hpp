// Catches a square whose cells change from one reading to the next, by remembering some of them.
#pragma once

#include <loshu/square.hpp>

#include <atomic>
#include <mutex>
#include <optional>

namespace loshu {

// Wraps a square, and remembers the cells where the given rows and columns cross. Each later
// reading of such a cell is compared with the first.
class ChangeDetector final : public Square {
 public:
  // The rows and the columns are in rising order.
  ChangeDetector(const Square& square, std::vector<u64> rows, std::vector<u64> cols);
  void fill(Tile tile) const override;

  // The first change seen, if any: "row 1, column 2 was 3 when read once and 4 when read again"
  std::optional<std::string> change() const;

 private:
  const Square& square_;
  std::vector<u64> rows_, cols_;
  mutable std::vector<std::atomic<u64>> cells_;
  mutable std::mutex change_mutex_;
  mutable std::optional<std::string> change_;
};

}  // namespace loshu
