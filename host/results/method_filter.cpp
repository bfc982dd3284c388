#include "results/method_filter.hpp"

#include <fmt/format.h>

namespace loshu::host {

MethodFilter::MethodFilter(const MethodSpec& spec) : name_(spec.name) {
  for (const Assignment& given : spec.assignments) {
    auto same = std::ranges::find(conditions_, lower_case(given.key), &Condition::key);
    if (same == conditions_.end()) same = conditions_.insert(same, {lower_case(given.key)});
    same->texts.push_back(given.value);
    same->ranges.push_back(IntegerRange::parse(given.value));
  }
}

bool MethodFilter::Condition::admits(const Value& value, u64 order) {
  was_seen = true;
  if (const auto* items = std::get_if<Strings>(&value))
    return std::ranges::all_of(texts, [&](auto& text) { return std::ranges::count(*items, text); });
  const auto* number = std::get_if<i64>(&value);
  if (const auto* word = std::get_if<std::string>(&value)) words_seen.insert(*word);
  for (std::size_t k = 0; k < texts.size(); ++k) {
    const auto& range = ranges[k];
    if (number != nullptr && !range && !texts[k].empty())
      throw Error(fmt::format("{}: '{}' is not a whole number, or a range such as {}", key,
                              texts[k], range_examples));
    if (number != nullptr ? range && range->at(order).contains(*number)
                          : same_name(text_of(value), texts[k]))
      return true;
  }
  unset += std::holds_alternative<std::monostate>(value) ? 1 : 0;
  return false;
}

bool MethodFilter::matches(const Job& job) {
  if (!same_name(job.variant.method, name_) && !(job.label && same_name(*job.label, name_)))
    return false;
  was_seen_ = true;
  const Params& params = job.variant.params;
  bool all_hold = true;
  for (Condition& condition : conditions_) {
    const auto found = std::ranges::find_if(
        params, [&](const Param& param) { return same_name(param.key, condition.key); });
    all_hold &= found != params.end() && condition.admits(found->value, job.shape.side());
    if (!condition.was_seen)
      for (const Param& param : params) keys_seen_.insert(param.key);
  }
  return all_hold;
}

void MethodFilter::refuse_unknown_names() const {
  for (const Condition& condition : conditions_) {
    if (was_seen_ && !condition.was_seen)
      throw Error(unknown_name_message(name_ + " parameter", condition.key,
                                       {keys_seen_.begin(), keys_seen_.end()}));
    const Strings words(condition.words_seen.begin(), condition.words_seen.end());
    for (const std::string& text : condition.texts)
      if (!words.empty() && !text.empty())
        index_among(fmt::format("value of {} in these results:", condition.key), text, words);
  }
}

Strings MethodFilter::warnings() const {
  Strings lines;
  for (const Condition& condition : conditions_)
    if (condition.unset > 0)
      lines.push_back(
          fmt::format("{0} is unset in {1}, so no value matches there; '{0}=' picks those",
                      condition.key, pluralize(condition.unset, "job")));
  return lines;
}

}  // namespace loshu::host
