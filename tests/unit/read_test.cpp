#include <loshu/write.hpp>

#include "oracles.hpp"
#include "reading.hpp"

#include <cmath>
#include <cstring>

using namespace loshu;
using namespace loshu::testing;

namespace {

using Squares = std::vector<Rows>;

std::string refusal(std::string_view bytes, const ReadOptions& options = {"f"}) {
  return error_from([&] { return read_squares(source_of(bytes), options, [](const Matrix&) {}); });
}

Rows lo_shu() { return {{4, 9, 2}, {3, 5, 7}, {8, 1, 6}}; }

std::string written(const Rows& rows, const WriteOptions& options) {
  const RowsSquare square(rows);
  const Verdict verdict = verify(square);
  std::string bytes;
  CHECK(write_square(square, &verdict, options, [&](std::string_view part) { bytes += part; }));
  return bytes;
}

}  // namespace

TEST_CASE("files as programs and people write them give the squares they hold") {
  const Rows durer = sample("famous/durer.txt"), five = oracle::siamese(5);
  const auto check = [](const Squares& expected, std::initializer_list<std::string> names) {
    for (const std::string& name : names) {
      CAPTURE(name);
      const Read read(data_file("layouts/" + name));
      CHECK((read.squares == expected && read.refusals.empty()));
    }
  };
  check({five}, {"excel.csv", "excel-semicolons-title.csv", "octave-print.txt", "zero-padded.txt",
                 "tabs-bare-cr.txt"});
  check({durer}, {"pandas.csv", "r-write.csv", "numpy-savetxt.txt", "numpy-print.txt",
                  "r-print.txt", "matlab-literal.txt", "nested.json", "braces.txt", "table.md",
                  "matrix.tex", "box.txt", "order-first.txt", "sums-in-margins.csv"});
  check({lo_shu(), durer, five}, {"several.txt"});
  check({lo_shu(), {{2, 9, 4}, {7, 5, 3}, {6, 1, 8}}, oracle::siamese(3)}, {"flat.txt"});
  check({mapped(lo_shu(), [](i64 v) { return v - 5; })}, {"negative.txt"});
}

TEST_CASE("decoration round the rows changes nothing") {
  for (
      const char* text :
      {"4 9 2\n\n3 5 7\n\n8 1 6",
       "4,9,2,\r\r\n3,5,7,\r\r\n8,1,6,\r\r\n",
       ",,\n,4,9,2\n,3,5,7\n,8,1,6\n",
       R"("4","9","2")"
       "\n"
       R"("3","5","7")"
       "\n"
       R"("8","1","6")",
       "0,1,2\n4,9,2\n3,5,7\n8,1,6",
       "a 4 9 2\nb 3 5 7\nc 8 1 6",
       "3 x 3\n4 9 2\n3 5 7\n8 1 6\nTotal 15 15 15",
       "4 9 2 = 15\n3 5 7 = 15\n8 1 6 = 15",
       "array([[4, 9,\n 2],\n [3, 5,\n 7],\n [8, 1,\n 6]], dtype=int64)",
       R"({"order": 3, "cells": [[4,9,2],[3,5,7],[8,1,6]]})",
       "- [4, 9, 2]\n- [3, 5, 7]\n- [8, 1, 6]",
       "[4 9 2\n 3 5 7\n 8 1 6]",
       "│ 4 │ 9 │ 2 │\n├───┼───┤\n│ 3 │ 5 │ 7 │\n│ 8 │ 1 │ 6 │",
       "+4 9.0 0.2e1\n3 05 7.\n8 1 6",
       "- 4 9 2\n- 3 5 7\n- 8 1 6",
       "\x1b[1m4\x1b(B\x1b[m 9 2\n3 5 7\n8 1 6",
       "12:00:01 INFO 4 9 2\n12:00:02 INFO 3 5 7\n12:00:03 INFO 8 1 6",
       "# 4,9,2\n# 3,5,7\n# 8,1,6",
       "x,y,z\n4,9,2\n3,5,7\n8,1,6",
       "4 9 2 3 5 7 8 1 6",
       "4 9 2 / 3 5 7 / 8 1 6",
       "No. 1 (3 x 3, 15)\n4 9 2\n3 5 7\n8 1 6",
       R"(\textbf{4}&9&2\\[2pt] 3&\textcolor{red}{5}&7\\[-.5ex] 8&\cellcolor{gray!20}1&\mathbf{6})",
       "\\begin{tabular}{|c|c|c|}\\hline 4&9&2\\\\\\hline 3&5&7\\\\ 8&1&6\\end{tabular}"}) {
    CAPTURE(text);
    CHECK(Read(text).blocks == std::vector<std::string>{"4 9 2/3 5 7/8 1 6"});
  }
  for (i64 value = 9; value < i64{1} << 59; value = value * 10 + value % 7)
    CHECK(Read(repeated(repeated(std::to_string(value) + ",", 2) + "\n", 2)).squares ==
          Squares{{{value, value}, {value, value}}});
  CHECK(Read("7\n").squares == Squares{{{7}}});
  CHECK(Read(repeated("4 9 2\n3 5 7\n8 1 6\n", 3)).squares == Squares(3, lo_shu()));
}

TEST_CASE("nine lines of nine are a grid, unless the layout says otherwise") {
  const std::string line = "4 9 2 3 5 7 8 1 6\n";
  const Read grid(repeated(line, 9));
  CHECK(grid.squares.size() == 1);
  check_contains(grid.notes, "--layout flat");
  CHECK(Read(repeated(line, 9), {"f", Layout::flat}).squares == Squares(9, lo_shu()));
  for (const int count : {8, 10, 18, 27})
    CHECK(Read(repeated(line, count)).squares == Squares(count, lo_shu()));
  CHECK(Read(repeated(line, 18), {"f", Layout::grid}).squares.size() == 2);
}

TEST_CASE("what cannot be read is refused with its line and cause") {
  using namespace std::string_literals;
  std::string cut_short = written(oracle::siamese(9), {});
  cut_short.resize(cut_short.size() / 9 * 8);
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {data_file("layouts/ragged.txt"), "f:2: \"3 5\": this row has 2 cells, not 3"},
           {data_file("layouts/letter-in-cell.csv"), "f:2: \"5,1O,11,8\": '1O', in B2"},
           {data_file("layouts/fractions.txt"), "cells must be integers"},
           {"l6,3,2,13\n5,10,11,8\n9,6,7,12\n4,15,14,1", "'l6', in A1"},
           {"4 9 2\n3 S 7\n8 1 6", "'S', in B2"},
           {"x y 2\n3 5 7\n8 1 6", "'y', in B1"},
           {"4 9 2\n3 5 7\n8 1 b", "'b', in C3"},
           {"4 9 2\n- 3 5 7\n8 1 6", "f:2: \"- 3 5 7\""},
           {"4 9 2\n3 5 7\n8", "f:3: \"8\""},
           {"[[1 2 ... 8 9]\n[1 2 ... 8 9]\n[1 2 ... 8 9]\n[1 2 ... 8 9]]", "numpy.savetxt"},
           {"4,5;9;2\n3;5;7\n8;1;6", "'4,5', in A1, is a fraction"},
           {"\"1,004\",9,2\n3,5,7\n8,1,6", "'1,004', in A1, has a comma"},
           {"1.23457E+11 9 2\n3 5 7\n8 1 6", "may have been rounded"},
           {"9223372036854775808 9 2\n3 5 7\n8 1 6", "signed 64-bit"},
           {cut_short, "8 rows of 9"},
           {"4 9 2\n3 (5) 7\n8 1 6", "'(5)', in B2"},
           {"4 9 2\n3 _ 7\n8 1 6", "f:1: the square that starts here has blanks"},
           {"4 9 2\n3 5 7\n8 1 6\n\n4 9 2\n3 5 7", "f:5: \"4 9 2\""},
           {"-3^2 9 2\n3 5 7\n8 1 6", "negative to some programs"},
           {"2^63 9 2\n3 5 7\n8 1 6", "signed 64-bit"},
           {"4\n9\n2\n3", "if each line is a value"},
           {"", "no square found"},
           {"PK\3\4", "workbook"},
           {"\xff\xfe"
            "4\0"s,
            "UTF-16"},
           {"4\0 \0009\0"s, "UTF-16"},
           {"800 1,000 600\n3 5 7\n8 1 6", "'1,000', in B1"},
           {"8.000 1.000 6.000\n3 5 7\n4 9 2", "decimals or thousands"},
           {R"(4 & 9 & \sqrt{4} \\ 3 & 5 & 7 \\ 8 & 1 & 6)", "in C1"},
           {"\xd0\xcf\x11\xe0", ".xls"},
           {std::string(5000, '9') + " 9 2\n3 5 7\n8 1 6", "signed 64-bit"}})
    check_contains(refusal(text), message);
  check_contains(
      refusal(repeated(repeated("1,", 500) + "1\n", 2), {"f", Layout::automatic, 1 << 20}),
      "raise --memory");
}

TEST_CASE(".npy files of every type and order give the same square") {
  const Rows durer = sample("famous/durer.txt");
  int files = 0;
  for (const auto& file : std::filesystem::directory_iterator(data_path("npy"))) {
    const std::string name = file.path().filename();
    if (!name.starts_with("durer")) continue;
    CAPTURE(name);
    CHECK(Read(data_file("npy/" + name), {}, 3).squares == Squares{durer});
    ++files;
  }
  CHECK(files == 12);
  CHECK(Read(data_file("npy/negated.npy")).squares == Squares{mapped(durer, std::negate{})});
  const Squares stack{durer, transposed(durer)};
  CHECK(Read(data_file("npy/stack.npy")).squares == stack);
  CHECK(Read(data_file("npy/stack-fortran.npy")).squares == stack);
  CHECK(written(durer, {Format::npy}) == data_file("npy/durer-int64.npy"));
}

TEST_CASE("a .npy file that is no square of integers is refused") {
  check_contains(refusal(data_file("npy/bad-fraction.npy")), "row 1, column 2 is a fraction");
  check_contains(refusal(data_file("npy/bad-shape.npy")), "shape is (3, 4)");
  check_contains(refusal(data_file("npy/bad-complex.npy")), "'<c16'");
  check_contains(refusal(data_file("npy/bad-huge.npy")), "signed 64-bit");
  const std::string whole = data_file("npy/durer-int8.npy");
  for (std::size_t size = 6; size < whole.size(); ++size)
    check_contains(refusal(whole.substr(0, size)), "f: ");
}

TEST_CASE("a bad element spoils only its own square of a .npy stack") {
  std::string bytes = data_file("npy/durer-float64.npy");
  const std::string cells = bytes.substr(bytes.size() - 128);
  bytes.replace(bytes.find("(4, 4), }"), 12, "(2, 4, 4), }").back() = '\x7f';
  bytes += cells;
  const Read read(bytes);
  CHECK(read.blocks ==
        std::vector{std::string("unreadable"), grid_text(cells_of(sample("famous/durer.txt")))});
  check_contains(read.refusals, "in square 1, row 4, column 4");
}

TEST_CASE("a float is refused from where it stops being exact, and NaN is a blank") {
  const auto with_last = [](const char* file, auto value) {
    std::string bytes = data_file(file);
    std::memcpy(&bytes[bytes.size() - sizeof value], &value, sizeof value);
    return Read(bytes);
  };
  const char *doubles = "npy/durer-float64.npy", *halves = "npy/durer-float16.npy";
  CHECK(with_last(doubles, 0x1p53 - 1).squares.at(0)[3][3] == 9'007'199'254'740'991);
  check_contains(with_last(doubles, -0x1p53).refusals, "too large to be exact");
  // In 16 bits: 2,047, 2,048, infinity and NaN.
  CHECK(with_last(halves, std::uint16_t{0x67ff}).squares.at(0)[3][3] == 2047);
  for (const std::uint16_t bits : {0x6800, 0x7c00})
    check_contains(with_last(halves, bits).refusals, "too large to be exact");
  for (const Read& read :
       {with_last(doubles, std::nan("")), with_last(halves, std::uint16_t{0x7e00})})
    CHECK(read.blocks.at(0) == "16 3 2 13/5 10 11 8/9 6 7 12/4 15 14 _");
}

TEST_CASE("a .npy type needs no byte order, and its version must be known") {
  const std::string saved = data_file("npy/durer-int64.npy");
  const auto with_type = [&](std::string_view type) {
    return std::string(saved).replace(saved.find("'<i8'"), type.size(), type);
  };
  for (const char* type : {"'=i8'", "'i8' ", "'|i8'"})
    CHECK(Read(with_type(type)).squares == Squares{sample("famous/durer.txt")});
  check_contains(refusal(with_type("'!i8'")), "'!i8'");
  check_contains(refusal(std::string(saved).replace(6, 1, "\4")), "version is 4.0");
  check_contains(refusal(std::string(saved).replace(7, 1, "\1")), "version is 1.1");
}

TEST_CASE("every format that is written reads back, however the bytes arrive") {
  for (const Format format : {Format::table, Format::csv, Format::tsv, Format::json, Format::npy,
                              Format::markdown, Format::latex}) {
    for (const Rows& rows :
         {oracle::siamese(3), oracle::swap(4), oracle::siamese(9), oracle::siamese(191)}) {
      CAPTURE(format, rows.size());
      CHECK((Read(written(rows, {format}), {}, 4099).squares == Squares{rows}));
      if (format != Format::npy)
        CHECK((Read(written(rows, {.format = format, .sums = true})).blocks ==
               std::vector{grid_text(cells_of(rows))}));
    }
    CHECK(Read(written({{1}}, {format})).squares == Squares{{{1}}});
    const auto parts =
        Read(written(oracle::ij_latin(3), {.format = format, .components = true})).squares;
    CHECK(parts == Squares{oracle::ij_latin(3),
                           {{2, 3, 1}, {1, 2, 3}, {3, 1, 2}},
                           {{1, 3, 2}, {3, 2, 1}, {2, 1, 3}}});
  }
}

TEST_CASE("the digits of a square read back as two squares, though their values repeat") {
  for (const Rows& rows : {oracle::siamese(9), oracle::swap(12), oracle::swap(16)})
    CHECK(Read(written(rows, {.components = true})).blocks.size() == 3);
}

TEST_CASE("writing cells other than those verified is noticed") {
  const Verdict verdict = verify_rows(lo_shu());
  CHECK(
      !write_square(RowsSquare(turned_clockwise(lo_shu())), &verdict, {}, [](std::string_view) {}));
}
