// Reads squares as people save them: text in many dressings, or .npy. docs/verify.md has the rules.
#pragma once

#include <loshu/error.hpp>
#include <loshu/square.hpp>

#include <functional>
#include <string>
#include <vector>

namespace loshu {

// `grid` has a row on each line, `flat` a square on each line.
enum class Layout { automatic, grid, flat };

struct ReadOptions {
  std::string name = "input";  // for messages
  Layout layout = Layout::automatic;
  u64 memory = u64{4} << 30;
};

// Fills some of the buffer and says how much; 0 at the end.
using ByteSource = std::function<std::size_t(std::span<char>)>;

// The matrix lives only for the call.
using SquareSink = std::function<void(const Matrix&)>;

// Streams every square to `sink`, and returns notes on what it skipped or assumed. Throws Error,
// with the name, line and cause, if anything cannot be read or there is no square.
std::vector<std::string> read_squares(const ByteSource& source, const ReadOptions& options,
                                      const SquareSink& sink);

struct ReadNote {
  std::string text;
  Remedy remedy = Remedy::none;  // for when what was assumed is wrong
};

// The same, with each note's remedy.
std::vector<ReadNote> read_squares_with_remedies(const ByteSource& source,
                                                 const ReadOptions& options,
                                                 const SquareSink& sink);

}  // namespace loshu
