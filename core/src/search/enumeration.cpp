// Lists or counts every solution: it picks an enumerator for each board, and runs them in turn.
#include "parallel.hpp"
#include "search/backtracker.hpp"
#include "search/enumerator.hpp"

#include <fmt/format.h>

namespace loshu::search {
namespace {

// For a board with no blanks. Its one solution belongs to the first shard.
class FullBoardEnumerator final : public Enumerator {
 public:
  FullBoardEnumerator(const Board& board, EnumeratorOptions options)
      : board_(board), options_(options) {}

  bool advance(const SquareSink& sink) override {
    if (options_.shard.index > 1) return false;
    count = 1;
    if (!options_.only_counts) sink(board_.cells);
    return false;
  }

 private:
  const Board& board_;
  EnumeratorOptions options_;
};

// For boards that backtracking cannot take: the sum is unknown, values may repeat, or they span 128
// steps or more. Gecode's search cannot be divided, so one thread of the first shard does it all.
class GecodeEnumerator final : public Enumerator {
 public:
  GecodeEnumerator(const Board& board, Model model, EnumeratorOptions options)
      : board_(board), model_(std::move(model)), options_(options) {
    search_->restart(1);
  }

  bool advance(const SquareSink& sink) override {
    if (options_.shard.index > 1) return false;
    std::vector<int> ranks(model_.blanks.size());
    i64 steps = 1 << 19;
    while (true) {
      const auto result = search_->next(steps, ranks);
      if (result != CompleteSearch::Result::found) return result == CompleteSearch::Result::paused;
      ++count;
      steps -= static_cast<i64>(board_.cells.size());
      if (!options_.only_counts) sink(model_.square_of(board_, ranks));
    }
  }

 private:
  const Board& board_;
  Model model_;
  EnumeratorOptions options_;
  std::unique_ptr<CompleteSearch> search_ = make_gecode_search(model_, options_.memory);
};

void check_bounded(const Board& board) {
  if (board.blanks() > 0 && board.values.count() > Wide{1} << 62)
    throw Error("there may be no end of solutions, as nothing limits the values",
                Remedy::fewer_values);
}

// The best enumerator for the board, or null if the board turns out to have no solution.
std::unique_ptr<Enumerator> make_enumerator(Board& board, EnumeratorOptions options) try {
  check_bounded(board);
  if (board.blanks() > 0) restrict_values(board, board.values.least(), board.values.greatest());
  if (board.blanks() == 0) return std::make_unique<FullBoardEnumerator>(board, options);
  if (board.blanks() > max_blanks_in_equations)
    throw Error(fmt::format("every solution can be sought for up to {} blanks, and here are {}",
                            max_blanks_in_equations, board.blanks()));
  if (options.only_counts && board.order == 5 && !board.has_clues() &&
      board.constraints.has_only_lines() && board.has_distinct_cells() && has_normal_ranks(board))
    return make_series_counter(board.constraints.has(main_diagonals), options);
  Model model(board);
  if (BacktrackPlan::supports(model))
    return make_parallel_backtracker(board, std::move(model), options);
  return std::make_unique<GecodeEnumerator>(board, std::move(model), options);
} catch (const NoSolution&) {
  return nullptr;
}

}  // namespace
}  // namespace loshu::search

namespace loshu {

void check_bounded(const Question& question) {
  for (const search::Board& board : search::boards_of(question)) search::check_bounded(board);
}

struct Enumeration::State {
  // Up to order 4 the list is short enough to sort, which gives it Frénicle's own order.
  bool is_sorted() const { return aim == Aim::frenicle_forms && question.order <= 4; }

  // The cells of the next squares, one square after another. It stops at `enough` cells, or after a
  // few rounds.
  std::vector<i64> next_squares(std::size_t enough = 0) {
    constexpr unsigned max_rounds = 64;
    std::vector<i64> found;
    found.reserve(enough + enough / 8);
    const auto keep = [&](std::span<const i64> cells) {
      if (aim == Aim::squares ||
          search::is_frenicle_form(question.order, [&](u64 k) { return cells[k]; }))
        found.insert(found.end(), cells.begin(), cells.end());
    };
    for (unsigned round = 1; current < enumerators.size(); ++round) {
      check_interrupt();
      if (!enumerators[current]->advance(keep)) ++current;
      // A list that is to be sorted is needed whole.
      if (!is_sorted() && (found.size() >= enough || round == max_rounds)) break;
    }
    listed += found.size() / question.cells.size();
    return found;
  }

  // Splits those cells into a view for each wanted square. An empty `is_wanted` keeps them all.
  std::vector<std::span<const i64>> split(std::span<const i64> cells,
                                          const std::vector<bool>& is_wanted = {}) const {
    const std::size_t size = question.cells.size();
    std::vector<std::span<const i64>> squares;
    for (std::size_t k = 0; k < cells.size() / size; ++k)
      if (is_wanted.empty() || is_wanted.at(k)) squares.push_back(cells.subspan(k * size, size));
    if (is_sorted()) std::ranges::sort(squares, std::ranges::lexicographical_compare);
    return squares;
  }

  Question question;
  Aim aim;
  SearchOptions options;
  std::vector<search::Board> boards{};
  std::vector<std::unique_ptr<search::Enumerator>> enumerators{};
  std::size_t current = 0;
  Wide listed = 0;
};

Enumeration::Enumeration(Question question, Aim aim, SearchOptions options, Shard shard)
    : state_(new State{std::move(question), aim, std::move(options)}) {
  State& state = *state_;
  const Interruptible interruptible(state.options.check_interrupt);
  state.options.threads = threads_or_all(state.options.threads);
  state.boards = search::boards_of(state.question);
  for (search::Board& board : state.boards)
    if (auto enumerator = search::make_enumerator(
            board, {aim == Aim::count, state.options.threads, state.options.memory, shard,
                    aim == Aim::frenicle_forms}))
      state.enumerators.push_back(std::move(enumerator));
}

Enumeration Enumeration::sample(Question question, u64 size, SearchOptions options) {
  auto state =
      std::make_unique<State>(State{std::move(question), Aim::squares, std::move(options)});
  const Interruptible interruptible(state->options.check_interrupt);
  state->options.threads = threads_or_all(state->options.threads);
  state->enumerators.push_back(
      search::make_sample_enumerator(state->question, size, state->options));
  return Enumeration(std::move(state));
}

Enumeration::Enumeration(std::unique_ptr<State> state) : state_(std::move(state)) {}
Enumeration::Enumeration(Enumeration&&) noexcept = default;
Enumeration::~Enumeration() = default;

std::vector<std::string> Enumeration::advance(const Encode& encode, const Filter& filter) {
  State& state = *state_;
  const Interruptible interruptible(state.options.check_interrupt);
  constexpr std::size_t cells_per_filtering = 1 << 18;  // a filter's call may have a fixed cost
  const std::vector<i64> cells = state.next_squares(filter ? cells_per_filtering : 0);
  const auto squares = state.split(cells, filter ? filter(cells) : std::vector<bool>());
  std::vector<std::string> encoded(squares.size());
  constexpr u64 squares_per_task = 32;
  all_tasks(divide_up(squares.size(), squares_per_task), state.options.threads,
            [&](u64 task, unsigned) {
              for (u64 k = task * squares_per_task;
                   k < std::min(squares.size(), (task + 1) * squares_per_task); ++k) {
                const Verdict verdict =
                    verify_solution(state.question, squares[k], {.properties = {}, .threads = 1});
                encoded[k] = encode(Matrix(verdict.order, squares[k]), verdict);
              }
              return true;
            });
  return encoded;
}

bool Enumeration::is_finished() const { return state_->current == state_->enumerators.size(); }

Wide Enumeration::found() const {
  Wide count = 0;
  for (const auto& enumerator : state_->enumerators) count += enumerator->count;
  return state_->aim == Aim::count ? count : state_->listed;
}

double Enumeration::fraction_done() const {
  if (is_finished()) return 1;
  const double of_current = state_->enumerators[state_->current]->fraction_done();
  return of_current == 0 ? 0
                         : (static_cast<double>(state_->current) + of_current) /
                               static_cast<double>(state_->enumerators.size());
}

std::optional<u64> frenicle_index(const Square& square) {
  constexpr u64 order = 4;
  if (square.order() != order) return std::nullopt;
  static const Enumeration all(Question::blank(order), Enumeration::Aim::frenicle_forms,
                               {.threads = 1});
  static const std::vector<i64> cells = all.state_->next_squares();
  static const auto forms = all.state_->split(cells);
  const std::vector<i64> form = cells_of(AspectView(square, Corners(square).least()));
  const auto found = std::ranges::lower_bound(forms, std::span<const i64>(form),
                                              std::ranges::lexicographical_compare);
  if (found == forms.end() || !std::ranges::equal(*found, form)) return std::nullopt;
  return found - forms.begin() + 1;
}

}  // namespace loshu
