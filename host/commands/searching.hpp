// Runs a search within the user's limits. These throw NoSolution, Stopped or Error, as the core's
// searches do.
#pragma once

#include <loshu/search.hpp>

#include "commands/options.hpp"
#include "squares/square_filter.hpp"
#include "support/clock.hpp"

namespace loshu::host {

Solution find_solution(const Question& question, const Options& given, const FrontEnd& front_end);

// Extends the reason with the order, the values that were assumed, and whether wider --values would
// give a solution.
NoSolution with_assumed_values(const NoSolution& none, const Question& question,
                               const Options& given, const FrontEnd& front_end);

// "solved and verified, sum 34; it is the only solution"
std::string describe_solution(const Solution& solution);

// Makes as many different puzzles as "count" says, or one. With no --seed, it picks one at random
// and tells the user.
std::vector<Puzzle> find_puzzles(std::string_view order_text, const Options& given,
                                 const FrontEnd& front_end);

// When a search says that it is still working: soon, and then ever more seldom.
class ReportSchedule {
 public:
  bool is_due(double seconds) {
    if (seconds < next_) return false;
    next_ = 10 * seconds;
    return true;
  }

 private:
  double next_ = 2;
};

// An Enumeration that reports its progress, warns if it may be long, keeps to --where, and
// stops at --limit.
class SolutionStream {
 public:
  SolutionStream(Question question, Enumeration::Aim aim, const Options& given,
                 const FrontEnd& front_end, Shard shard = {});

  // The next batch of encoded squares, which may be empty. Nothing at the end.
  std::optional<Strings> next(const Enumeration::Encode& encode = {});
  // Runs to the end, and returns how many solutions there are.
  Wide count_all();

  // How many it has found so far, whether or not they met --where.
  Wide found() const { return enumeration_ ? enumeration_->found() : 0; }
  // These two are valid after the end: whether --limit stopped it, and why there was no solution.
  bool was_cut_short() const { return is_cut_short_; }
  const NoSolution& why_none() const { return why_none_; }

 private:
  void report_progress();

  FrontEnd front_end_;
  std::optional<u64> left_;  // squares still allowed by --limit
  u64 given_ = 0;            // by `next`
  unsigned threads_;
  std::unique_ptr<SquareFilter> filter_;  // null with no --where
  std::optional<Enumeration> enumeration_;
  NoSolution why_none_{"every way to fill it was tried or ruled out"};
  bool only_counts_;
  bool is_cut_short_ = false, has_warned_ = false;
  ReportSchedule schedule_;
  double seconds_ = 0, seconds_when_reported_ = 0;  // of work
};

}  // namespace loshu::host
