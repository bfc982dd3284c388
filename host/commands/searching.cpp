#include "commands/searching.hpp"

#include <loshu/orders.hpp>

#include <fmt/format.h>

#include <cmath>
#include <random>

namespace loshu::host {
namespace {

u64 parse_square_count(const std::string& text) { return parse_integer<u64>(text, 1, ~u64{0}); }

std::string still_searching(double seconds) {
  return "still searching after " + format_seconds(std::floor(seconds));
}

// Each puzzle comes from the next seed. No two have the same clues in the same places. Nor do they
// share an answer until no new one can be found, as at order 3, which has eight.
std::vector<Puzzle> different_puzzles(u64 order, std::optional<u64> clues, u64 count,
                                      SearchOptions options) {
  constexpr u64 max_repeats = 1000, max_tries_for_answer = 200;
  std::vector<Puzzle> puzzles;
  std::set<std::vector<i64>> seen, answers;
  for (u64 repeats = 0; puzzles.size() < count; ++options.seed) {
    options.check_interrupt();
    Puzzle puzzle = make_puzzle(order, clues, options);
    if (repeats == max_tries_for_answer) answers.clear();
    const bool is_new =
        !answers.contains(puzzle.answer) && seen.insert(puzzle.question.cells).second;
    repeats = is_new ? 0 : repeats + 1;
    if (is_new) {
      answers.insert(puzzle.answer);
      puzzles.push_back(std::move(puzzle));
    }
    if (repeats == max_repeats)
      throw Error(fmt::format("only {} came of many tries at order {}; ask for fewer",
                              pluralize(puzzles.size(), "different puzzle"), order));
  }
  return puzzles;
}

std::string describe_puzzle(const Puzzle& puzzle) {
  return fmt::format(
      "{} and one solution; {}", pluralize(puzzle.answer.size() - puzzle.question.blanks(), "clue"),
      puzzle.needs_only_sums ? "some line always has a single blank"
                             : "it takes more than filling lines with a single blank");
}

}  // namespace

SearchOptions search_options(const Settings& settings, const FrontEnd& front_end,
                             std::optional<double> timeout, const char* unfinished) {
  const auto check = [=, start = Clock::now(), check_front_end = front_end.check_interrupt] {
    check_front_end();
    if (timeout && seconds_since(start) > *timeout)
      throw Stopped(
          fmt::format("the time limit of {} ran out {}", format_seconds(*timeout), unfinished),
          Remedy::more_time);
  };
  return {.seed = settings.seed.value_or(0),
          .threads = settings.threads,
          .memory = settings.memory,
          .check_interrupt = check};
}

// A search for one square cannot tell how near it is, so it reports only its time limit.
SearchOptions single_search_options(const Options& given, const FrontEnd& front_end,
                                    const char* unfinished) {
  const Settings settings = given.settings();
  const double timeout = settings.timeout.value_or(default_search_seconds);
  SearchOptions options = search_options(settings, front_end, timeout, unfinished);
  options.check_interrupt = [check = options.check_interrupt, start = Clock::now(), timeout,
                             &front_end, schedule = std::make_shared<ReportSchedule>()] {
    check();
    if (const double seconds = seconds_since(start); schedule->is_due(seconds))
      front_end.say_progress(
          fmt::format("{}; it cannot tell how long it needs, and gives up after {}",
                      still_searching(seconds), format_seconds(timeout)));
  };
  return options;
}

std::vector<Puzzle> find_puzzles(std::string_view order_text, const Options& given,
                                 const FrontEnd& front_end) {
  const Settings settings = given.settings();
  SearchOptions options = single_search_options(given, front_end, "before one was found");
  if (!settings.seed) options.seed = std::random_device()() % 1'000'000;
  const auto clues = given.parsed("clues", std::optional<u64>(), [](const std::string& text) {
    return parse_integer<u64>(text, 0, largest_puzzle_order * largest_puzzle_order);
  });
  const u64 count = given.parsed(
      "count", u64{1}, [](const std::string& text) { return parse_integer<u64>(text, 1, 10'000); });
  std::vector<Puzzle> puzzles = different_puzzles(parse_order(order_text), clues, count, options);
  const std::string remark = fmt::format(
      "{}{}",
      count > 1 ? pluralize(count, "different puzzle") + ", each with one solution"
                : describe_puzzle(puzzles[0]),
      settings.seed
          ? ""
          : fmt::format("; --seed {} gives {} again", options.seed, count > 1 ? "them" : "it"));
  settings.seed ? front_end.note(remark) : front_end.say(remark);
  return puzzles;
}

SolutionStream::SolutionStream(Question question, Enumeration::Aim aim, const Options& given,
                               const FrontEnd& front_end, Shard shard)
    : front_end_(front_end),
      remaining_(given.parsed("limit", std::optional<u64>(), parse_square_count)),
      only_counts_(aim == Enumeration::Aim::count),
      is_sample_(given.has("sample")) {
  if (is_sample_ && remaining_) throw Error("give --sample or --limit, not both");
  const u64 sample_size = given.parsed("sample", u64{0}, parse_square_count);
  const Settings settings = given.settings();
  threads_ = threads_or_all(settings.threads);
  const SearchOptions options = search_options(
      settings, front_end, settings.timeout,
      is_sample_ ? "before the whole sample was drawn" : "before every square was found");
  if (given.has("where"))
    filter_ =
        std::make_unique<SquareFilter>(front_end, given.plugin_options(), settings,
                                       given.conditions(), question.order, options.check_interrupt);
  try {
    enumeration_.emplace(is_sample_ ? Enumeration::sample(std::move(question), sample_size, options)
                                    : Enumeration(std::move(question), aim, options, shard));
  } catch (const NoSolution& none) {
    why_none_ = none;
  }
}

std::optional<Strings> SolutionStream::next(const Enumeration::Encode& encode) {
  if (!enumeration_ || enumeration_->is_finished()) return std::nullopt;
  if (remaining_ == 0U) {
    is_cut_short_ = true;
    return std::nullopt;
  }
  const auto start = Clock::now();
  Strings batch =
      enumeration_->advance(encode, filter_ ? std::ref(*filter_) : Enumeration::Filter());
  seconds_ += seconds_since(start);
  if (remaining_) {
    is_cut_short_ = batch.size() > *remaining_;
    if (is_cut_short_) batch.resize(*remaining_);
    *remaining_ -= batch.size();
  }
  returned_ += batch.size();
  report_progress();
  return batch;
}

Wide SolutionStream::count_all() {
  while (next()) {
  }
  return found();
}

std::string SolutionStream::describe_share(const Strings& conditions) const {
  const auto total = static_cast<u64>(found());
  const std::string text =
      fmt::format("{} of {} {} {} {}", returned_ == 0 ? "none" : format_count(returned_),
                  is_cut_short_ ? "those tried" : "the " + pluralize(total, "square"),
                  is_sample_ ? "drawn" : "in Frénicle form", returned_ <= 1 ? "has" : "have",
                  join_in_prose(conditions));
  if (!is_sample_ || returned_ == 0 || returned_ == total)
    return text + (is_cut_short_ ? "; stopped at --limit" : "");
  const double share = static_cast<double>(returned_) / static_cast<double>(total);
  return fmt::format("{}, so about {:.3g}% of all do (standard error {:.2g}%)", text, 100 * share,
                     100 * std::sqrt(share * (1 - share) / static_cast<double>(total)));
}

void SolutionStream::report_progress() {
  constexpr double seconds_between = 0.1, short_seconds = 4, long_seconds = 120;
  if (seconds_ < seconds_when_reported_ + seconds_between || !enumeration_) return;
  seconds_when_reported_ = seconds_;
  const auto returned = static_cast<double>(returned_);
  const double fraction =
      std::max(enumeration_->fraction_done(),
               remaining_ ? returned / (returned + static_cast<double>(*remaining_)) : 0);
  const auto squares = static_cast<u64>(found());
  front_end_.show_progress(fraction, pluralize(squares, "square"));
  // Nothing is said of a search that will soon end.
  const double seconds_left = fraction > 0 ? seconds_ / fraction - seconds_ : HUGE_VAL;
  if (seconds_ + seconds_left < short_seconds || !schedule_.is_due(seconds_)) return;

  std::string text =
      fmt::format("{}, with {} so far{}; ", still_searching(seconds_),
                  squares > 0 ? pluralize(squares, "square") : "no square",
                  squares > 0 && only_counts_ ? ", counting rotations and reflections apart"
                  : filter_                   ? ", of which --where kept " + format_count(returned_)
                                              : "");
  if (fraction == 0) {
    text += "it cannot tell how long it needs";
  } else {
    text +=
        fmt::format("{} roughly {} on {}",
                    remaining_ && returned_ == 0
                        ? "--limit may be reached at any time, but the whole search would take"
                        : "this will take",
                    format_seconds(std::ceil(seconds_ / fraction)), pluralize(threads_, "thread"));
  }
  constexpr double an_hour = 3600;
  if (can_be_estimated_ && seconds_left > an_hour)
    text += "; --estimate gives a figure in a minute";
  if (seconds_left <= long_seconds || std::exchange(has_warned_, true))
    return front_end_.say_progress(text);
  front_end_.say("warning: " + text);
}

}  // namespace loshu::host
