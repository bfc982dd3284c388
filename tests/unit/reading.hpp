// What the readers make of some bytes, in forms that are easy to compare.
#pragma once

#include <loshu/read.hpp>

#include "support.hpp"

#include <random>

namespace loshu::testing {

inline ByteSource source_of(std::string_view& bytes, std::size_t chunk = 1 << 20) {
  return [&bytes, chunk](std::span<char> buffer) {
    const std::size_t count = bytes.copy(buffer.data(), std::min(chunk, buffer.size()));
    bytes.remove_prefix(count);
    return count;
  };
}

inline std::string repeated(const std::string& text, int count) {
  std::string all;
  while (count-- > 0) all += text;
  return all;
}

// The base of a class that makes up a test's input from a seed.
class RandomChoices {
 protected:
  explicit RandomChoices(u64 seed) : random_(seed) {}

  u64 below(u64 limit) { return random_() % limit; }

  template <class T>
  T pick(const std::vector<T>& choices) {
    return choices[below(choices.size())];
  }

 private:
  std::mt19937_64 random_;
};

// For a longer run: LOSHU_TRIALS=100000 build/tests/unit_tests 'a planted grid*'
inline u64 trials_or(u64 usual) {
  const char* const asked = std::getenv("LOSHU_TRIALS");
  return asked != nullptr ? std::stoull(asked) : usual;
}

using Cells = std::vector<std::vector<std::optional<i64>>>;

// "4 9 2/3 _ 7/8 1 6"
inline std::string grid_text(const Cells& cells) {
  std::string text;
  for (const auto& row : cells)
    for (const char* before = text.empty() ? "" : "/"; const auto& cell : row)
      text += std::exchange(before, " ") + (cell ? std::to_string(*cell) : "_");
  return text;
}

inline Cells cells_of(const Rows& rows) {
  Cells cells;
  for (const auto& row : rows) cells.emplace_back(row.begin(), row.end());
  return cells;
}

struct Read {
  explicit Read(std::string_view bytes, const ReadOptions& options = {"f"},
                std::size_t chunk = 1 << 20) {
    const auto add = [&](const ReadBlock& block) {
      titles.push_back(block.title.value_or(""));
      for (const Problem& sum : block.wrong_sums) wrong_sums += sum.message + "\n";
      std::visit([&](const auto& content) { blocks.push_back(take(content)); }, block.content);
    };
    try {
      for (const auto& [note, remedy] : read_blocks(source_of(bytes, chunk), options, add))
        notes += note + host::advice_for(remedy) + "\n";
    } catch (const Error& error) {
      take(error);
    }
  }

  std::string take(const Matrix& square) {
    return grid_text(cells_of(squares.emplace_back(rows_of(square))));
  }
  static std::string take(const IncompleteSquare& square) {
    Cells cells(square.order);
    for (u64 k = 0; k < square.cells.size(); ++k)
      cells[k / square.order].push_back(square.is_blank[k] ? std::nullopt
                                                           : std::optional(square.cells[k]));
    return grid_text(cells);
  }
  std::string take(const Error& error) {
    refusals += host::with_advice(error) + "\n";
    return "unreadable";
  }

  std::vector<Rows> squares;                // the whole ones
  std::vector<std::string> blocks, titles;  // of all
  std::string notes, refusals, wrong_sums;
};

}  // namespace loshu::testing
