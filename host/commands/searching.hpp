// Running a search under the user's limits. These throw as the core's searches do.
#pragma once

#include <loshu/search.hpp>

#include "commands/options.hpp"
#include "support/clock.hpp"

namespace loshu::host {

Solution find_solution(const Question& question, const Options& given, const FrontEnd& front_end);

// The reason, with the order. If other values might do, and the user did not rule them out,
// it says so.
NoSolution with_assumed_values(const NoSolution& none, const Question& question,
                               const Options& given, const FrontEnd& front_end);

// "solved and verified, sum 34; it is the only solution"
std::string describe_solution(const Solution& solution);

// With no seed given, it draws one and says which.
Puzzle find_puzzle(std::string_view order_text, const Options& given, const FrontEnd& front_end);

// An Enumeration that shows its progress, warns if it will be long, and stops at --limit.
class Enumerating {
 public:
  Enumerating(Question question, Enumeration::Aim aim, const Options& given,
              const FrontEnd& front_end, Share share = {});

  // Nothing at the end. It may be empty before then.
  std::optional<Words> next(const Enumeration::Encode& encode = {});
  Wide count_all();

  // After the end.
  bool was_cut_short() const { return is_cut_short_; }
  const NoSolution& why_none() const { return why_none_; }

 private:
  void report_progress();

  FrontEnd front_end_;
  std::optional<u64> left_;  // of the limit
  unsigned threads_;
  std::optional<Enumeration> enumeration_;
  NoSolution why_none_{"every way to fill it was tried or ruled out"};
  bool is_cut_short_ = false, has_estimated_ = false;
  double seconds_ = 0, seconds_when_reported_ = 0;  // of work
};

}  // namespace loshu::host
