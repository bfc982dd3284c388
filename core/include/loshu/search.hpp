// Completing, listing and counting magic squares. docs/search.md has the algorithms and the limits.
#pragma once

#include <loshu/values.hpp>
#include <loshu/verify.hpp>

#include <memory>

namespace loshu {

// Which magic squares of distinct values are wanted.
struct Question {
  // With every cell blank, on the values 1..n². Throws Error past largest_search_order, and
  // MemoryRefusal if a search at this order would not fit.
  static Question blank(u64 order, u64 memory = VerifyOptions().memory);

  u64 blanks() const { return static_cast<u64>(std::ranges::count(is_blank, true)); }
  bool has_clues() const { return blanks() < cells.size(); }
  // Whether nothing that is required, the sum and each clue, rules out 1..n² at a glance.
  bool suits_normal_values() const;

  u64 order = 0;
  std::vector<i64> cells;  // row by row, with 0 for a blank
  std::vector<bool> is_blank;
  Values values;
  Properties required{};
  std::optional<Wide> sum{};
};

inline constexpr u64 largest_search_order = 16'384;
inline constexpr u64 largest_listed_order = 11;  // for a square with no clues

struct SearchOptions {
  u64 seed = 0;
  unsigned threads = 0;  // 0 for every core; no result depends on it
  u64 memory = VerifyOptions().memory;
  // For solve: it stops after about so many steps, of some 20 ns each.
  std::optional<u64> most_steps{};
  // If set, it is called every few milliseconds on the caller's thread, and may throw to stop.
  std::function<void()> check_interrupt{};
};

// It is proved that there is none. The message says why.
struct NoSolution : Error {
  using Error::Error;
};

// The search ended with no answer either way. check_interrupt may throw it too.
struct Stopped : Error {
  using Error::Error;
};

struct Solution {
  enum class Others { none, some, unknown };

  Matrix square() const { return {verdict.order, std::span<const i64>(cells)}; }

  std::vector<i64> cells;
  Verdict verdict;
  Others others = Others::unknown;
};

// One solution, verified. Throws NoSolution, Stopped, or Error for what it cannot search.
Solution solve(const Question& question, const SearchOptions& options = {});

// Throws Error unless these cells answer the question. Every square that a search gives passes
// here.
Verdict verify_solution(const Question& question, std::span<const i64> cells,
                        const VerifyOptions& options);

// One of `count` parts of a search, from 0. Together they hold each solution once.
struct Share {
  u64 index = 0, count = 1;
};

// Every solution, a batch at a time, in constant memory and a fixed order.
class Enumeration {
 public:
  enum class Aim { count, squares, frenicle_forms };
  using Encode = std::function<std::string(const Matrix&, const Verdict&)>;

  // Throws NoSolution if that is plain without a search, and Error for what it cannot search.
  Enumeration(Question question, Aim aim, SearchOptions options = {}, Share share = {});
  Enumeration(Enumeration&&) noexcept;
  ~Enumeration();

  // Works for some milliseconds. Each square that it finds is verified, and then encoded, on any
  // thread. A count gives none.
  std::vector<std::string> advance(const Encode& encode = {});
  bool is_finished() const;

  // So far: of a count, every rotation and reflection too.
  Wide found() const;
  // An estimate, or 0 if there is none.
  double fraction_done() const;

 private:
  friend std::optional<u64> frenicle_index(const Square& square);
  struct State;
  std::unique_ptr<State> state_;
};

// The place of its Frénicle form, from 1, among those of the 880 normal magic squares of order 4 in
// rising order. Nothing for any other square.
std::optional<u64> frenicle_index(const Square& square);

// A normal magic square of order 3 or more, row by row. It is the same for one seed on every
// platform and in every release, and is no uniform sample.
std::vector<std::uint32_t> random_square(u64 order, u64 seed,
                                         const std::function<void()>& check_interrupt = {});

struct Puzzle {
  Question question;  // it has exactly one solution
  std::vector<i64> answer;
  bool needs_only_sums = true;  // some line always has a single blank
};

inline constexpr u64 largest_puzzle_order = 30;

// With no number of clues, it has as few as leave `needs_only_sums` true. Throws Stopped if none
// with so few clues was found.
Puzzle make_puzzle(u64 order, std::optional<u64> clues, const SearchOptions& options = {});

}  // namespace loshu
