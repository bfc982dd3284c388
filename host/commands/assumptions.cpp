#include "commands/assumptions.hpp"

#include "commands/searching.hpp"
#include "commands/value_lists.hpp"

#include <fmt/format.h>

#include <limits>
#include <utility>

namespace loshu::host {
namespace {

bool requires_property(const Question& question, Property property) {
  return with_prerequisites(question.required).has(property);
}

// A search works in multiples of one fraction, so among such values it must pick a denominator.
bool may_hold_any_fraction(const Question& question, const Options& given) {
  return question.values.is_endless() &&
         (!question.scale.is_whole() || same_name(given.value("values").value_or(""), "any"));
}

bool assumes_values(const Question& question, const Options& given) {
  if (may_hold_any_fraction(question, given)) return true;
  if (given.has("values") || requires_property(question, Property::normal)) return false;
  return question.values != Values::integers() && !requires_property(question, Property::prime);
}

// With --values nothing is assumed: it says how often each value may be used.
bool assumes_no_repeats(const Question& question, const Options& given) {
  return !question.allows_repeats && !given.has("values") &&
         !requires_property(question, Property::distinct);
}

// The positive integers, and as many others as the clues and the sum plainly need.
Values integers_for(const Question& question) {
  if (std::ranges::min(question.cells) < 0 || question.sum.value_or(1) <= 0)
    return Values::integers();
  const bool has_zero = std::cmp_greater(std::ranges::count(question.cells, 0), question.blanks());
  return Values::range(has_zero ? 0 : 1, std::numeric_limits<i64>::max());
}

bool nears_64_bits(const Question& question) {
  const auto is_near = [&](Wide number) {
    return std::max(number, -number) * question.cells.size() >= Wide{1} << 62;
  };
  return is_near(question.sum.value_or(0)) || std::ranges::any_of(question.cells, is_near);
}

SearchOptions short_search(const Options& given, const FrontEnd& front_end) {
  SearchOptions options = single_search_options(given, front_end, "");
  options.max_steps = 1 << 20;
  return options;
}

// Decimals try their own places and two more. Then come some multiples of the clues' denominator.
std::vector<i64> denominators_for(const Scale& scale) {
  std::vector<i64> denominators;
  const auto add = [&](Wide base, std::initializer_list<i64> factors) {
    for (const i64 factor : factors)
      if (base * factor <= std::numeric_limits<i64>::max())
        denominators.push_back(static_cast<i64>(base * factor));
  };
  Wide power = 10;
  while (power % scale.denominator != 0 && power < Wide{1} << 63) power *= 10;
  if (!scale.is_whole() && scale.notation.form == Notation::Form::decimal) add(power, {1, 10, 100});
  const i64 kept = scale.notation.kept_denominator;
  add(kept > 0 && kept % scale.denominator == 0 ? kept : scale.denominator,
      {1, 2, 3, 4, 6, 12, 60, 2520});
  return denominators;
}

// Picks the first denominator that a short search does not rule out. Failing that, it picks the
// first with which the sums alone can be met, so that this choice is not why there is no solution.
void pick_denominator(Question& question, const SearchOptions& options) {
  for (const bool only_sums : {false, true}) {
    for (const i64 denominator : denominators_for(question.scale)) {
      try {
        Question finer = question;
        refine_scale(finer, {denominator});
        if (only_sums) {
          finer.values = Values::integers();
          finer.allows_repeats = true;
        }
        solve(finer, options);
      } catch (const NoSolution&) {
        continue;
      } catch (const ScaleOverflow&) {
        continue;
      } catch (const Error&) {
        // The full search may settle it.
      }
      return refine_scale(question, {denominator});
    }
  }
}

// For a question that has no solution in whole numbers.
bool has_solution_in_fractions(Question question, const SearchOptions& options) try {
  question.values = Values::integers();
  pick_denominator(question, options);
  solve(question, options);
  return true;
} catch (const Error&) {
  return false;
}

// The same question with fewer assumptions, and the flags that ask it.
struct Relaxed {
  Question question;
  std::string flags;
};

// From the narrowest to the widest, which has no assumption.
std::vector<Relaxed> relaxations_of(const Question& question, const Options& given) {
  std::vector<Relaxed> relaxed;
  const auto add = [&](Values values, bool allows_repeats, const std::string& flags) {
    Question& wider = relaxed.emplace_back(Relaxed{question, flags}).question;
    wider.values = std::move(values);
    wider.allows_repeats |= allows_repeats;
  };
  const bool may_widen = assumes_values(question, given);
  const bool may_allow_repeats = assumes_no_repeats(question, given);
  if (may_widen && !question.values.is_endless())
    add(Values::positive(), false, "--values positive");
  if (may_allow_repeats && question.values.is_endless())
    add(question.values, true, "--allow-repeats");
  const std::string any_sign = question.scale.is_whole() ? "--values integers" : "--values any";
  if (may_widen) add(Values::integers(), false, any_sign);
  if (may_widen && may_allow_repeats) add(Values::integers(), true, any_sign + " --allow-repeats");
  return relaxed;
}

NoSolution proof_of_no_solution(const NoSolution& reason, const Question& question,
                                const Options& given) {
  const bool uses_each_once = given.has("values") && !question.allows_repeats &&
                              question.values.extra_copies() == 0 &&
                              !requires_property(question, Property::distinct);
  return {
      fmt::format("no solution exists{}{}: at order {}, {}",
                  question.values.is_endless() && nears_64_bits(question) ? " within 64 bits" : "",
                  uses_each_once ? " that uses each of these values at most once" : "",
                  question.order, reason.what()),
      given.has("values") ? reason.remedy : Remedy::none};
}

}  // namespace

void fit_assumptions(Question& question, const Options& given, const FrontEnd& front_end) {
  const bool may_repeat = !requires_property(question, Property::distinct);
  if (question.allows_repeats && !may_repeat)
    throw Error("--allow-repeats contradicts --require, which needs values that all differ");
  // If --values lists a value twice, it has already said which may repeat.
  if (may_repeat && !question.allows_repeats && question.values.extra_copies() == 0 &&
      question.repeated_clues() > 0) {
    question.allows_repeats = true;
    front_end.say("warning: a clue is given more than once, so values may repeat");
  }
  const bool has_repeats = question.allows_repeats && (question.has_clues() || question.sum);
  const bool widens = !given.has("values") && (has_repeats || !question.suits_normal_values());
  const std::string why = has_repeats ? "" : question.values.describe() + " cannot fit, so ";
  if (widens) question.values = integers_for(question);
  if (may_hold_any_fraction(question, given)) {
    if (question.order <= largest_puzzle_order)
      pick_denominator(question, short_search(given, front_end));
    return front_end.say("the values are taken from " + question.values.describe(question.scale));
  }
  if (!widens) return;
  const Wide least = question.values.least();
  front_end.say(fmt::format("{}the values may be {}", why,
                            least < 0    ? "any integers"
                            : least == 0 ? "0 or any positive integers"
                                         : "any positive integers"));
}

std::optional<std::string> describe_assumptions(const Question& question, const Options& given) {
  const bool is_different = assumes_no_repeats(question, given);
  if (!assumes_values(question, given))
    return is_different ? std::optional<std::string>("different values") : std::nullopt;
  return fmt::format("{}values from {}", is_different ? "different " : "",
                     question.values.describe(question.scale));
}

// Each wider question gets only a short search: among endless values, one that has no solution may
// never be settled.
NoSolution no_solution(const NoSolution& reason, const Question& question, const Options& given,
                       const FrontEnd& front_end) {
  const auto assumed = describe_assumptions(question, given);
  if (!assumed) return proof_of_no_solution(reason, question, given);
  const std::string text = fmt::format("no square fits on the assumption of {}: at order {}, {}",
                                       *assumed, question.order, reason.what());
  const SearchOptions options = short_search(given, front_end);
  for (const auto& [wider, flags] : question.order <= largest_puzzle_order
                                        ? relaxations_of(question, given)
                                        : std::vector<Relaxed>()) {
    try {
      solve(wider, options);
      return NoSolution(fmt::format("{}; {} gives one", text, flags));
    } catch (const NoSolution& none) {
      if (describe_assumptions(wider, given)) continue;
      const NoSolution proof = proof_of_no_solution(none, wider, given);
      return given.has("values") || !has_solution_in_fractions(question, options)
                 ? proof
                 : NoSolution(fmt::format("{}; --values any gives one in fractions", proof.what()));
    } catch (const Error&) {
      // The next may be quicker to settle.
    }
  }
  return NoSolution(text + "; --values and --allow-repeats widen the search");
}

}  // namespace loshu::host
