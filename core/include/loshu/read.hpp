// Reads squares as people save them: text in many dressings, or .npy. docs/verify.md has the rules.
#pragma once

#include <loshu/error.hpp>
#include <loshu/incomplete.hpp>
#include <loshu/square.hpp>

#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace loshu {

// `grid` has a row on each line, `flat` a square on each line.
enum class Layout { automatic, grid, flat };

struct ReadOptions {
  std::string name = "input";  // for messages
  Layout layout = Layout::automatic;
  u64 memory = u64{4} << 30;
  // Empty rows and columns at the edges are then likelier to be blanks than margins.
  bool expects_blanks = false;
};

// Fills some of the buffer and says how much; 0 at the end.
using ByteSource = std::function<std::size_t(std::span<char>)>;

// The matrix lives only for the call.
using SquareSink = std::function<void(const Matrix&)>;

// Streams every square to `sink`, and returns notes on what it skipped or assumed. Throws Error,
// with the name, line and cause, if anything cannot be read or there is no square.
std::vector<std::string> read_squares(const ByteSource& source, const ReadOptions& options,
                                      const SquareSink& sink);

// A part of the input that is meant for a square. Its cells live only for the call that gives it.
struct ReadBlock {
  // The Error says why it is unreadable, with the name and line.
  std::variant<Matrix, IncompleteSquare, Error> content;
  std::optional<u64> line{};           // its first, in a text
  std::optional<std::string> title{};  // its label, or the nearest line of text above it
  std::optional<i64> stated_sum{};     // if a margin gives this one for every row or column
};

using BlockSink = std::function<void(const ReadBlock&)>;

struct ReadNote {
  std::string text;
  Remedy remedy = Remedy::none;  // for when what was assumed is wrong
};

// As read_squares, but it goes on after a block that is not a whole square. It throws Error only
// if there is no block, or the input as a whole cannot be read.
std::vector<ReadNote> read_blocks(const ByteSource& source, const ReadOptions& options,
                                  const BlockSink& sink);

}  // namespace loshu
