// Runs a search within the user's limits. These throw NoSolution, Stopped or Error, as the core's
// searches do.
#pragma once

#include <loshu/search.hpp>

#include "commands/options.hpp"
#include "squares/square_filter.hpp"
#include "support/clock.hpp"

namespace loshu::host {

inline constexpr double default_search_seconds = 60;

// `unfinished` completes "the time limit ran out ...".
SearchOptions search_options(const Settings& settings, const FrontEnd& front_end,
                             std::optional<double> timeout, const char* unfinished);
// The same for a search for one square: it has the default time limit, and reports its progress.
SearchOptions single_search_options(const Options& given, const FrontEnd& front_end,
                                    const char* unfinished);

// Makes as many different puzzles as "count" says, or one. With no --seed, it picks one at random
// and tells the user.
std::vector<Puzzle> find_puzzles(std::string_view order_text, const Options& given,
                                 const FrontEnd& front_end);

// When a search says that it is still working: after 2 s, and then at each tenfold of its time.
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
// stops at --limit. With --sample, it draws its squares at random.
class SolutionStream {
 public:
  SolutionStream(Question question, Enumeration::Aim aim, const Options& given,
                 const FrontEnd& front_end, Shard shard = {});

  // The next batch of encoded squares, which may be empty. Nothing at the end.
  std::optional<Strings> next(const Enumeration::Encode& encode = {});
  // Runs to the end, and returns how many solutions there are.
  Wide count_all();

  // Lets a warning of a very long count suggest --estimate.
  void suggest_estimate() { can_be_estimated_ = true; }

  // How many it has found so far, whether or not they met --where.
  Wide found() const { return enumeration_ ? enumeration_->found() : 0; }
  // These two are valid after the end: whether --limit stopped it, and why there was no solution.
  bool was_cut_short() const { return is_cut_short_; }
  const NoSolution& why_none() const { return why_none_; }
  // After the end of a list with --where: "36 of the 880 squares in Frénicle form have water>=5".
  std::string describe_share(const Strings& conditions) const;

 private:
  void report_progress();

  FrontEnd front_end_;
  std::optional<u64> remaining_;  // squares still allowed by --limit
  u64 returned_ = 0;              // by `next`
  unsigned threads_;
  std::unique_ptr<SquareFilter> filter_;  // null with no --where
  std::optional<Enumeration> enumeration_;
  NoSolution why_none_{"every way to fill it was tried or ruled out"};
  bool only_counts_, is_sample_;
  bool can_be_estimated_ = false;
  bool is_cut_short_ = false, has_warned_ = false;
  ReportSchedule schedule_;
  double seconds_ = 0, seconds_when_reported_ = 0;  // spent in `next`
};

}  // namespace loshu::host
