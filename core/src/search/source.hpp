// The ways to go through every solution of a board.
#pragma once

#include "search/board.hpp"

namespace loshu::search {

struct SourceOptions {
  bool only_counts;
  unsigned threads;
  u64 memory;
  Share share;
};

class Source {
 public:
  using SquareSink = std::function<void(std::span<const i64> cells)>;

  virtual ~Source() = default;
  // Works for some milliseconds, and gives the sink a bounded number of squares, unless it only
  // counts. Returns false at the end.
  virtual bool advance(const SquareSink& sink) = 0;
  virtual double fraction_done() { return 0; }

  Wide count = 0;  // so far
};

// The board must outlive each of these.

// In strands.cpp. The model must suit a Route.
struct Model;
std::unique_ptr<Source> open_strands(const Board& board, Model model, SourceOptions options);

// In series.cpp: the count of all normal magic squares of order 5.
std::unique_ptr<Source> open_series(SourceOptions options);

// Numbered tasks, dealt out so that any run of them is a fair sample.
class Deal {
 public:
  Deal(u64 tasks, Share share);

  u64 turns() const { return turns_; }
  // Some turns have no task.
  std::optional<u64> task_at(u64 turn) const;

 private:
  u64 tasks_, prime_, multiplier_, turns_;
  Share share_;
};

}  // namespace loshu::search
