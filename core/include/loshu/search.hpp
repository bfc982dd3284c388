// Completing, listing and counting magic squares. docs/search.md has the algorithms and the limits.
#pragma once

#include <loshu/values.hpp>
#include <loshu/verify.hpp>

#include <memory>

namespace loshu {

// The kind of square that a search for these properties looks for. It is magic, unless they name
// semi-magic or antimagic and nothing that needs magic.
Property kind_for(Properties required);
Properties with_kind(Properties required);  // those, and their kind

// What to search for: squares with these clues, values and properties.
struct Question {
  // An empty square on the values 1..n². Throws Error past largest_search_order, and
  // MemoryRefusal if a search at this order would not fit.
  static Question blank(u64 order, u64 memory = default_memory());

  u64 blanks() const { return static_cast<u64>(std::ranges::count(is_blank, true)); }
  bool has_clues() const { return blanks() < cells.size(); }
  // How many clues have the value of an earlier one.
  u64 repeated_clues() const;
  // Whether the values were probably meant to be 1..n², judging by the clues, the sum and the
  // required properties. It does no search.
  bool suits_normal_values() const;

  u64 order = 0;
  std::vector<i64> cells;  // row by row, with 0 for a blank
  std::vector<bool> is_blank;
  Values values;  // each may be used as often as it is there
  Properties required{};
  std::optional<Wide> sum{};    // of each line; unset if any will do
  bool allows_repeats = false;  // a value may be used any number of times
  bool only_squares = false;    // of the values, only perfect squares may be used
  Scale scale{};  // of the cells, the values and the sum. Messages and verdicts follow it
};

inline constexpr u64 largest_search_order = 16'384;
inline constexpr u64 largest_listed_order = 11;  // for enumerating with no clues

struct SearchOptions {
  u64 seed = 0;
  unsigned threads = 0;  // 0 for every core; no result depends on it
  u64 memory = default_memory();
  // solve gives up after about this many steps. A step is a unit of work, of some 20 ns.
  std::optional<u64> max_steps{};
  // If set, it is called every few milliseconds on the caller's thread, and may throw to stop.
  std::function<void()> check_interrupt{};
};

// The question is proved to have no solution. The message says why.
struct NoSolution : Error {
  using Error::Error;
};

// The search gave up, with neither a solution nor a proof that there is none. check_interrupt may
// throw this too.
struct Stopped : Error {
  using Error::Error;
};

// A square that answers a question.
struct Solution {
  // Whether the question has further solutions.
  enum class Others { none, some, unknown };

  Matrix square() const { return {verdict.order, std::span<const i64>(cells)}; }

  std::vector<i64> cells;  // row by row
  Verdict verdict;
  Others others = Others::unknown;  // if repeats are allowed, among those that have no more
  // If repeats are allowed: the cells less the different values, and whether no solution has fewer.
  u64 repeats = 0;
  bool has_fewest_repeats = true;
};

// One solution, verified, with as few repeats as could be found. Throws NoSolution, Stopped, or
// Error for an unsupported question.
Solution solve(const Question& question, const SearchOptions& options = {});

// Throws Error unless these cells answer the question. Every square that a search returns has been
// through this check.
Verdict verify_solution(const Question& question, std::span<const i64> cells,
                        const VerifyOptions& options);

// Throws Error if nothing limits the values, so that there may be infinitely many solutions.
void check_bounded(const Question& question);

// One of `count` parts of a search or a run, which different machines can do. Together they hold
// each solution or job once.
struct Shard {
  u64 index = 1, count = 1;  // the index counts from 1
};

// Lists or counts every solution, a batch at a time, in constant memory and a fixed order.
class Enumeration {
 public:
  // To count the solutions, list them all, or list only those that are in Frénicle form.
  enum class Aim { count, squares, frenicle_forms };
  // Turns a solution into the text that advance returns.
  using Encode = std::function<std::string(const Matrix&, const Verdict&)>;
  // Is given many solutions, one after another, and says of each whether it is wanted.
  using Filter = std::function<std::vector<bool>(std::span<const i64> cells)>;

  // Throws NoSolution if deduction alone shows there is none, and Error for an unsupported
  // question.
  Enumeration(Question question, Aim aim, SearchOptions options = {}, Shard shard = {});
  // Lists the Frénicle forms of `size` solutions, each drawn afresh and close to uniformly. The
  // question must have no clues, and use every value once.
  static Enumeration sample(Question question, u64 size, SearchOptions options = {});
  Enumeration(Enumeration&&) noexcept;
  ~Enumeration();

  // Searches for a few milliseconds, and returns the squares found, each verified and encoded.
  // `encode` may be called on any thread. With Aim::count, the result is empty. With a filter,
  // which is called on this thread, only the squares that it wants are verified and returned.
  std::vector<std::string> advance(const Encode& encode = {}, const Filter& filter = {});
  bool is_finished() const;

  // How many squares have been found so far, wanted or not. A count includes every rotation and
  // reflection.
  Wide found() const;
  // An estimate from 0 to 1. It is 0 if the search cannot estimate its progress.
  double fraction_done() const;

 private:
  friend std::optional<u64> frenicle_index(const Square& square);
  struct State;
  explicit Enumeration(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

// For a normal magic square of order 4: the position of its Frénicle form in the sorted list of all
// 880, from 1. Nothing for any other square.
std::optional<u64> frenicle_index(const Square& square);

// A normal magic square of order 3 or more, row by row. It is the same for one seed on every
// platform and in every release, but is not sampled uniformly.
std::vector<std::uint32_t> random_square(u64 order, u64 seed,
                                         const std::function<void()>& check_interrupt = {});

// A normal magic square with some cells blanked out.
struct Puzzle {
  Question question;  // it has exactly one solution
  std::vector<i64> answer;
  bool needs_only_sums = true;  // at each step of solving, some line has a single blank
};

inline constexpr u64 largest_puzzle_order = 30;

// A random puzzle with this many clues. If `clues` is unset, clues are removed for as long as
// `needs_only_sums` stays true. Throws Stopped if no puzzle with so few clues was found.
Puzzle make_puzzle(u64 order, std::optional<u64> clues, const SearchOptions& options = {});

}  // namespace loshu
