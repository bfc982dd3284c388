// A program that uses what the manual of release 1.0 showed. It must keep compiling, and print
// nothing but "ok". It changes only for a break that CHANGELOG.md announces.
#include <loshu/plugin.hpp>
#include <loshu/read.hpp>
#include <loshu/verify.hpp>
#include <loshu/write.hpp>

#include <iostream>

#define EXPECT(...) ((__VA_ARGS__) ? void() : void(std::cout << "false: " #__VA_ARGS__ "\n"))

namespace {

using namespace loshu;
using Names = std::vector<std::string>;

constexpr std::array<i64, 9> lo_shu{4, 9, 2, 3, 5, 7, 8, 1, 6};

template <class Exception, class Work>
bool throws(Work work) {
  try {
    work();
  } catch (const Exception&) {
    return true;
  }
  return false;
}

struct Siamese : Square {
  explicit Siamese(u64 n) : Square(n) {}
  void fill(Tile tile) const override {
    const u64 n = order();
    vectorized([&] {
      tile.set_each(
          [n](u64 i, u64 j) { return n * ((i + j + n / 2 + 1) % n) + (i + 2 * j + 1) % n + 1; });
    });
  }
};

void squares_and_tiles() {
  const Matrix square(3, lo_shu);
  EXPECT(square.order() == 3 && square.cell_count() == 9 && square.is_signed());
  EXPECT(square.cell(0, 1) == 9 && square.value_of(~u64{0}) == -1 && to_string(Wide{-7}) == "-7");
  EXPECT(throws<Error>([] { return Matrix(2, lo_shu); }));

  TileBuffer buffer;
  const Tile tile = buffer.read(square, square.whole());
  const auto [row, col, rows, cols] = tile.clip({1, 2, 5, 5}).rect();
  EXPECT(row == 1 && col == 2 && rows == 2 && cols == 1 && !tile.empty());
  EXPECT(tile.at(2, 0) == 8 && tile.line(1)[2] == 7 && tile.moved_to(5, 5).at(5, 5) == 4);
  int pieces = 0;
  tile.for_each_block(2, [&](Tile, u64, u64) { ++pieces; });
  EXPECT(all_pieces(square.whole(), 1, 3, [&](Rect) { return ++pieces > 0; }) && pieces == 7);

  struct Spills : Siamese {
    using Siamese::Siamese;
    void fill(Tile part) const override { part.line(part.rows - 1)[part.cols] = 1; }
  };
  EXPECT(throws<Overrun>([] { return verify(Spills(3)); }));
}

void properties() {
  using enum Property;
  Properties some{magic};
  some.set(compact, true);
  EXPECT(some.names() == Names{"magic", "compact"} && some.members().back() == compact);
  EXPECT((some & Properties::basic()) == Properties{magic} && (some - some).empty());
  EXPECT((some | Properties{normal}).has_all(normal_magic) && !property_named("tasty"));
  EXPECT(with_implied({most_perfect}) == Properties{most_perfect, compact, complete, pandiagonal});
  EXPECT(why_none_exists(6, {associative}) && !why_none_exists(5, {ultramagic}));
}

void verdicts() {
  const Verdict good = verify(Siamese(5), {.properties = {Property::associative},
                                           .claims = {},
                                           .normality = Normality::fingerprint,
                                           .seed = 7,
                                           .threads = 1,
                                           .memory = u64{1} << 30,
                                           .memory_held = 0,
                                           .tile_rows = 2,
                                           .tile_cols = 2});
  EXPECT(good.passes() && good.headline() == "normal magic square of order 5, sum 65: associative");
  EXPECT(good.order == 5 && good.constant == 65 && good.least == 1 && good.greatest == 25);
  EXPECT(good.fingerprint_seed == 7 && good.false_pass_bound > 0);
  EXPECT(good.undecided.has(Property::pandiagonal) && good.holds.has(Property::normal));
  EXPECT(good.digest == 0x9369'9c40'3a8a'b8c6 && good.canonical_digest == 0xbeee'187d'dafc'c396);
  EXPECT(canonical_digest(Siamese(5), 1) == good.canonical_digest);

  const std::vector<u64> typo{4, 9, 2, 3, 5, 7, 8, 7, 6};
  const Verdict bad = verify(Matrix(3, typo), {.normality = Normality::exact});
  EXPECT(!bad.passes() && bad.likely_typo && bad.problems.at(0).index == 3);
  EXPECT(bad.sums.rows[2] == 21 && bad.sums.cols[1] == 21 && bad.sums.diagonal == 15);

  EXPECT(throws<MemoryRefusal>([] { check_memory(9, {.memory = 1}); }));
  EXPECT(throws<std::runtime_error>([] { throw MemoryRefusal("one's own"); }));
  EXPECT(!simd_target().empty() && available_threads() > 0 && Normality{} == Normality::automatic);
}

void files() {
  const Matrix square(3, lo_shu);
  const Verdict verdict = verify(square);
  const auto written = [&](const WriteOptions& options) {
    std::string bytes;
    const ByteSink sink = [&](std::string_view part) { bytes += part; };
    EXPECT(write_square(square, options.window ? nullptr : &verdict, options, sink));
    return bytes;
  };
  for (const auto& [format, start] : {std::pair{Format::table, "4 9 2\n"},
                                      {Format::csv, "4,9,2\n"},
                                      {Format::tsv, "4\t9\t2\n"},
                                      {Format::json, "[\n  [4, 9, 2],"},
                                      {Format::npy, "\x93NUMPY"},
                                      {Format::markdown, "|   |"},
                                      {Format::latex, "\\begin{array}{rrr}\n4 & 9 & 2"},
                                      {Format::svg, "<svg"},
                                      {Format::png, "\x89PNG"}})
    EXPECT(written({format}).starts_with(start));
  EXPECT(written({.format = Format::csv,
                  .window = Rect{1, 1, 1, 2},
                  .sums = false,
                  .components = false,
                  .path = false,
                  .threads = 1}) == "5,7\n");
  EXPECT(throws<Error>([] { check_writable(3, {.path = true}); }));

  std::string_view text = "A title\n4 9 2\n3 5 7\n8 1 6\n";
  const ByteSource source = [&](std::span<char> buffer) {
    const std::size_t count = text.copy(buffer.data(), buffer.size());
    text.remove_prefix(count);
    return count;
  };
  u64 digest = 0;
  const SquareSink sink = [&](const Matrix& read) { digest = verify(read).digest; };
  read_squares(source, {.name = "mine", .layout = Layout::grid, .memory = 1 << 20}, sink);
  EXPECT(digest == verdict.digest && Layout{} == Layout::automatic && Layout{} != Layout::flat);
  EXPECT(throws<Error>([&] { read_squares(source, {}, sink); }));
}

void arithmetic() {
  EXPECT(mod(-1, 5) == 4 && add_mod(3, 4, 5) == 2 && sub_mod(1, 2, 5) == 4);
  EXPECT(mul_mod(3, 4, 5) == 2 && inverse_mod(2, 5) == 3);
}

// Compiled, and never run: tests/plugins has the plugins that are.
struct Method {
  static constexpr About about{.name = "mine",
                               .summary = "Uses all of the wrapper",
                               .orders = "any",
                               .reference = "none",
                               .priority = 1,
                               .timing_note = "none"};
  static constexpr std::array parameters{
      Parameter::integer("i", "").between(1, 2).by_default("1"), Parameter::text("t", ""),
      Parameter::texts("l", "").required(), Parameter::method("m", ""),
      Parameter::choice("c", "a|b", "")};

  static Support supports(const Request& request) {
    if (request.texts("l").empty() || request.folder().empty()) return unsupported("no");
    if (request.integer("i", 2) == 1) return only_if(request.text("c", "a") == "a", "no");
    return request.base_supports(request.text("m"), 3) ? supported() : unsupported("no");
  }
  static void claims(const Request& request) {
    request.claim("associative", request.base_claims("siamese", 3, "associative"));
  }
  explicit Method(const Request& request) : base(request.open_base("siamese", request.order())) {
    request.progress(1, 2);
  }
  u64 cell(u64 i, u64 j) const {
    Cells cells = base.read({i, j, 1, 1});
    base.fill(cells.tile(), base.order());
    return cells.at(i, j) + base.cell(i, j);
  }
  Base base;
};

}  // namespace

LOSHU_EXPORT_METHOD(Method);

int main() try {
  EXPECT(loshu_plugin.abi_major == 1 && loshu_plugin.parameters[4]->type == LOSHU_CHOICE);
  for (const auto part : {squares_and_tiles, properties, verdicts, files, arithmetic}) part();
  std::cout << "ok\n";
} catch (const std::exception& error) {
  std::cout << error.what() << '\n';
}
