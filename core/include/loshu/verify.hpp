// The one verifier. It judges plugins and files alike, of any shape, and never holds the square.
#pragma once

#include <loshu/aspect.hpp>
#include <loshu/error.hpp>
#include <loshu/kinship.hpp>
#include <loshu/property.hpp>
#include <loshu/scale.hpp>
#include <loshu/square.hpp>
#include <loshu/threads.hpp>

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace loshu {

// How "each of 1..n² once" is checked. docs/performance.md says what a fingerprint proves.
enum class Normality { automatic, exact, fingerprint };

// 4 GiB, or three quarters of what the machine, the control group or a ulimit allows, if that is
// less.
u64 default_memory();

struct VerifyOptions {
  Properties properties = Properties::all();  // beyond the basic five; none skips kinship too
  Properties claims{};                        // tested too; a false one is a problem
  Normality normality = Normality::automatic;
  std::optional<u64> seed{};  // of the fingerprint; random if unset
  unsigned threads = 0;       // 0 for every core
  u64 memory = default_memory();
  u64 memory_held = 0;  // the part of it that the square itself takes
  u64 tile_rows = 64, tile_cols = 128;
  // If set, it is given the first pass, and must run it once. This lets a caller time that pass.
  std::function<void(const std::function<void()>& pass)> around_first_pass{};
  // If set, it is called every few milliseconds on the caller's thread, and may throw to stop.
  std::function<void()> check_interrupt{};
  // A typo is named only if mending it gives these properties, the claims and all that is required.
  Properties typo_goal = normal_magic;
  // Unless it is whole, the cells stand for fractions, and messages give those. Such a square is
  // never consecutive or prime.
  Scale scale{};
};

// A witness: one fact that shows a square to be wrong, such as a row and its sum.
struct Problem {
  enum class Kind {
    row,
    column,
    pillar,  // a line through the layers
    diagonal,
    antidiagonal,
    repeated,
    missing,
    out_of_range,
    not_normal,  // a fingerprint shows that some value repeats, but not which
    unstable,
    claim,
    required,    // by the caller, and not claimed
    stated_sum,  // written beside the square in a file, and wrong
  };
  static Problem of(Kind kind, std::string message, std::optional<u64> index = {},
                    std::optional<Wide> value = {}, const Scale& scale = {});
  bool is(Kind wanted) const;
  // Whether it matters in a square that needs only `needed`, a result of with_prerequisites.
  bool concerns(Properties needed) const;

  std::string kind;  // its name in records, such as "out-of-range"
  std::string message;
  std::optional<u64> index{};  // of a row or column, from 1
  std::optional<std::string> value{};
  std::vector<u64> start{}, end{};  // of a line in a cube or hypercube: coordinates, from 1
  bool operator==(const Problem&) const = default;
};

struct LineSums {
  std::vector<Wide> rows, cols;         // of each layer in turn
  Wide diagonal = 0, antidiagonal = 0;  // of a square
  // In over two dimensions. Each axis but the last two has its pillars, in the order of their
  // cells.
  std::vector<std::vector<Wide>> pillars{};
  std::vector<Wide> long_diagonals{};
};

struct Verdict {
  u64 order = 0;  // 0 for a rectangle
  Shape shape;
  Properties holds, undecided;
  std::vector<Problem> problems;  // a few of each kind
  std::optional<std::string> likely_typo;
  LineSums sums;                 // empty in over two dimensions, where they are large
  std::optional<Wide> constant;  // of each row, when it is semi-magic
  Wide least = 0, greatest = 0;
  Scale scale;  // of the numbers above. The digests are of the integers alone

  std::optional<u64> fingerprint_seed;  // unset when the check was exact
  double false_pass_bound = 0;

  u64 digest = 0, canonical_digest = 0;
  Orientation orientation;         // that the canonical digest was taken in
  Aspect frenicle;                 // the same, for a square
  std::optional<Kinship> kinship;  // of a normal square, up to largest_kinship_order
  unsigned threads = 1;            // that shared the work

  // Equal for squares so related. Nothing if it would need a kinship that is unset.
  std::optional<u64> digest_up_to(Relation relation) const;

  // What its rows should sum to: that of 1..n², or for other values the commonest sum, if any.
  std::optional<Wide> intended_sum() const;

  // Those that are known either to hold or not to.
  Properties tested() const { return Properties::of(shape) - undecided; }

  // Magic and normal, with no problem such as a false claim or an unstable cell.
  bool passes() const { return problems.empty() && holds.has_all(normal_magic); }

  // "normal magic square of order 4, sum 34: associative". It complains only of what is required.
  std::string headline(Properties required = normal_magic) const;
};

// Throws MemoryRefusal, Overrun, or whatever the square's fill throws. A square whose cells are
// seen to change is unstable, and its verdict has only what the first pass showed.
// It has a problem for each `required` property that the square lacks.
Verdict verify(const Square& square, const VerifyOptions& options = {}, Properties required = {});

// What verify would give for a square of distinct values, in about half the time.
u64 canonical_digest(const Square& square, unsigned threads = 0);

// Whether it holds 1, 2, 3 and so on, each once. It takes one pass, and gives no witness.
bool is_normal(const Square& square, const VerifyOptions& options = {});

// In decimal, or as a fraction. Every line of a multiplicative square has it.
std::string first_row_product(const Square& square, const Scale& scale = {});

// Throws the MemoryRefusal that verify would, before anything is built.
void check_memory(Shape shape, const VerifyOptions& options);

// The instruction set that the verifier runs on, such as "AVX2".
std::string simd_target();

// Of each row of a normal magic array.
inline Wide normal_sum(Shape shape) { return shape.side() * (Wide{shape.cell_count()} + 1) / 2; }

// Of each column of a magic array whose rows have this sum. Nothing if it would not be whole.
std::optional<Wide> column_sum(Shape shape, Wide row_sum);

// "sum 34", or for a rectangle "row sum 40, column sum 24".
std::string describe_sums(Shape shape, Wide row_sum, const Scale& scale = {});

}  // namespace loshu
