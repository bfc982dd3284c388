// Squares as plain rows, read and built without the code under test.
#pragma once

#include <loshu/verify.hpp>

#include "catch.hpp"
#include "support/errors.hpp"

#include <filesystem>
#include <fstream>
#include <iterator>
#include <sstream>

namespace loshu::testing {

using Rows = std::vector<std::vector<i64>>;

inline std::filesystem::path data_path(const std::string& name) {
  return std::filesystem::path(LOSHU_TEST_DATA) / name;
}

inline std::string data_file(const std::string& name) {
  std::ifstream file(data_path(name), std::ios::binary);
  REQUIRE(file.is_open());
  return {std::istreambuf_iterator<char>(file), {}};
}

inline Rows sample(const std::string& name) {
  std::istringstream text(data_file("squares/" + name));
  Rows rows;
  for (std::string line; std::getline(text, line);) {
    std::istringstream cells(line);
    rows.emplace_back(std::istream_iterator<i64>(cells), std::istream_iterator<i64>());
  }
  return rows;
}

inline Rows rows_in(const Square& square, Rect area) {
  TileBuffer buffer;
  const Tile tile = buffer.read(square, area);
  Rows rows;
  for (u64 r = 0; r < tile.rows; ++r) rows.emplace_back(tile.line(r), tile.line(r) + tile.cols);
  return rows;
}

inline Rows rows_of(const Square& square) { return rows_in(square, square.whole()); }

class RowsSquare final : public Square {
 public:
  explicit RowsSquare(Rows rows, bool is_signed = true)
      : Square(rows.size(), is_signed), rows_(std::move(rows)) {}
  void fill(Tile tile) const override {
    for (u64 r = 0; r < tile.rows; ++r)
      std::copy_n(&rows_[tile.row + r][tile.col], tile.cols, tile.line(r));
  }

 private:
  Rows rows_;
};

inline Verdict verify_rows(const Rows& rows, const VerifyOptions& options = {}) {
  return verify(RowsSquare(rows), options);
}

template <class Rule>
Rows mapped(Rows rows, Rule rule) {
  for (auto& row : rows)
    for (i64& cell : row) cell = rule(cell);
  return rows;
}

inline Rows turned_clockwise(const Rows& rows) {
  Rows turned(rows.size());
  for (auto row = rows.rbegin(); row != rows.rend(); ++row)
    for (std::size_t j = 0; j < rows.size(); ++j) turned[j].push_back((*row)[j]);
  return turned;
}

inline Rows transposed(const Rows& rows) { return turned_clockwise({rows.rbegin(), rows.rend()}); }

// The message of the Error that `work` throws, as the program would show it, or "no error".
template <class Work>
std::string error_from(Work work) {
  try {
    work();
  } catch (const Error& error) {
    return host::with_advice(error);
  }
  return "no error";
}

inline void check_contains(const std::string& text, const std::string& part) {
  CAPTURE(text, part);
  CHECK(text.find(part) != std::string::npos);
}

}  // namespace loshu::testing
