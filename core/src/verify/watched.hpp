#pragma once

#include <loshu/square.hpp>

#include <atomic>
#include <mutex>
#include <optional>

namespace loshu {

// Passes a square through, and remembers the cells in which the given rows and columns cross. So
// they can be had without reading them again, and it notices if one comes back different.
class Watched final : public Square {
 public:
  // The rows and the columns are in rising order.
  Watched(const Square& square, std::vector<u64> rows, std::vector<u64> cols);
  void fill(Tile tile) const override;

  // Row by row, as they were first read. All of them must have been.
  std::vector<u64> cells() const { return {cells_.begin(), cells_.end()}; }

  // "row 1, column 2 was 3 when read once and 4 when read again"
  std::optional<std::string> change() const;

 private:
  const Square& square_;
  std::vector<u64> rows_, cols_;
  mutable std::vector<std::atomic<u64>> cells_;
  mutable std::mutex change_mutex_;
  mutable std::optional<std::string> change_;
};

}  // namespace loshu
