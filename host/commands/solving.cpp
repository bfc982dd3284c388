#include "commands/solving.hpp"

#include "commands/assumptions.hpp"
#include "commands/optimizing.hpp"
#include "commands/questions.hpp"
#include "squares/coverage.hpp"
#include "squares/generate.hpp"

#include <fcntl.h>
#include <fmt/format.h>

namespace loshu::host {
namespace {

// For a question with no clues: has a method that claims the properties build the square.
std::optional<Solution> built_solution(const Question& question, const Options& given,
                                       const FrontEnd& front_end) {
  const File file = File::in_memory("the square");
  FrontEnd to_file = front_end;
  to_file.output = file.descriptor();
  Plugins plugins(to_file, given.plugin_options());
  const Settings settings = given.settings();
  const auto methods = methods_for(plugins, question.order, question.required, settings, 1);
  if (methods.empty()) return std::nullopt;
  const Write request{.job = {methods[0], question.order, settings},
                      .options = {.format = Format::npy,
                                  .values = {question.values.least(), question.values.step()}}};
  if (!generate(plugins, request, {}).passed()) return std::nullopt;

  const File saved(file.proc_path(), O_RDONLY);
  Solution solution{{}, {}, Solution::Others::some};
  read_squares([&](std::span<char> buffer) { return saved.read_some(buffer); },
               {.name = "the square", .memory = settings.memory},
               [&](const Square& square) {
                 solution.cells = clues_of(square, nullptr, settings.memory).cells;
               });
  solution.verdict = verify_solution(question, solution.cells, settings.verify_options());
  front_end.say(fmt::format("a short search found none, so the method {} built it, with no seed",
                            methods[0].spec));
  return solution;
}

// "solved and verified, sum 34; associative; it is the only solution"
std::string describe_solution(const Solution& solution, const Question& question,
                              const Options& given) {
  constexpr std::array others{"it is the only solution", "there are other solutions",
                              "whether it is the only solution is not known"};
  const std::string repeats =
      fmt::format("; {}, {}", pluralize(solution.repeats, "repeat"),
                  solution.has_fewest_repeats ? "the fewest possible" : "the fewest found");
  Strings limits;
  if (const auto assumed = describe_assumptions(question, given)) limits.push_back(*assumed);
  if (question.allows_repeats) limits.emplace_back("so few repeats");
  const bool is_alone = solution.others == Solution::Others::none;
  return fmt::format("solved and {}{}; {}{}", describe_square(solution),
                     solution.repeats > 0 ? repeats : "",
                     others.at(static_cast<std::size_t>(solution.others)),
                     is_alone && !limits.empty() ? " with " + join_in_prose(limits) : "");
}

}  // namespace

Solution find_solution(const Question& question, const Options& given,
                       const FrontEnd& front_end) try {
  SearchOptions options =
      single_search_options(given, front_end, "before a solution was found or ruled out");
  const Values& values = question.values;
  const bool may_be_built = !question.has_clues() &&
                            !Properties::basic().has_all(question.required) &&
                            values.is_evenly_spaced() && values.count() == question.cells.size();
  if (may_be_built) {
    try {
      options.max_steps = 1 << 25;
      return solve(question, options);
    } catch (const Stopped&) {
      options.max_steps.reset();
      if (auto built = built_solution(question, given, front_end)) return std::move(*built);
    }
  }
  return solve(question, options);
} catch (const NoSolution& none) {
  throw no_solution(none, question, given, front_end);
}

std::string describe_square(const Solution& solution) {
  const Verdict& verdict = solution.verdict;
  Strings names = (verdict.holds - Properties::basic()).names();
  if (verdict.constant && !verdict.holds.has(Property::magic))
    names.emplace(names.begin(), name_of(Property::semi_magic));
  return fmt::format("verified{}{}{}",
                     verdict.constant ? ", sum " + verdict.scale.text(*verdict.constant) : "",
                     names.empty() ? "" : "; ", join(names));
}

DescribedSolution answer_question(const Question& question, const Options& given,
                                  const FrontEnd& front_end) {
  if (asks_for_optimum(given) && !question.scale.is_whole())
    throw Error(Measurer::refusal_of_fractions().reason + ", and the question has fractions");
  if (asks_for_optimum(given)) return find_optimum(question, given, front_end);
  Solution solution = find_solution(question, given, front_end);
  std::string description = describe_solution(solution, question, given);
  return {std::move(solution), std::move(description)};
}

}  // namespace loshu::host
