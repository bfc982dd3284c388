#include "commands/value_lists.hpp"

#include <loshu/read.hpp>

#include "model/integer_range.hpp"
#include "model/values.hpp"

#include <fmt/format.h>

#include <limits>

namespace loshu::host {
namespace {

// Splits at semicolons, or else at commas, or else at spaces.
Strings list_items(const std::string& text) {
  const auto has = [&](char c) { return text.find(c) != std::string::npos; };
  const char separator = has(';') ? ';' : has(',') ? ',' : ' ';
  Strings items = split(text, separator);
  if (separator == ' ') std::erase(items, "");
  return items;
}

// The numbers in "A", "A..B" or "A..B:STEP".
Strings numbers_in_item(const std::string& item) {
  const std::size_t dots = item.find("..");
  return dots == std::string::npos
             ? Strings{item}
             : Strings{item.substr(0, dots)} + split(item.substr(dots + 2), ':');
}

struct WrittenRange {
  std::string text;
  Fraction first, last, step{1};
};

WrittenRange parse_range(const std::string& text, u64 order, const Strings& neighbours) {
  const Strings parts = numbers_in_item(text);
  const bool has_slash = text.find('/') != std::string::npos;
  if (const auto range = IntegerRange::parse(text); range && (range->uses_order() || !has_slash)) {
    const auto [first, last, step] = range->at(order);
    return {text, {first}, {last}, {step}};
  }
  if (parts.size() > 3 ||
      std::ranges::count_if(text, [](unsigned char c) { return std::isalpha(c); }) >
          std::ssize(parts) ||
      std::ranges::count(parts, "") > 0)
    throw Error(
        fmt::format("'{}' is none of: a range (0..15), a list of numbers, positive, integers, any, "
                    "primes or squares",
                    text));
  const Fraction first = parse_number(parts[0], neighbours);
  if (parts.size() == 1) return {text, first, first};
  if (parts.size() == 2)
    throw Error(fmt::format("'{0}' needs a step, as in {0}:{1}", text, first.scale.text(1)));
  return {text, first, parse_number(parts[1], neighbours), parse_number(parts[2], neighbours)};
}

Values values_of(const WrittenRange& range, const Scale& scale) {
  const auto scaled = [&](const Fraction& number) {
    using Limits = std::numeric_limits<i64>;
    return parse_integer(to_string(number.on(scale)), Limits::min(), Limits::max());
  };
  const i64 first = scaled(range.first), last = scaled(range.last), step = scaled(range.step);
  if (last < first) throw Error(fmt::format("'{}' is empty; put the lesser end first", range.text));
  if (step <= 0) throw Error(fmt::format("'{}' needs a step above 0", range.text));
  return Values::range(first, last, step);
}

Values listed_values(std::span<const WrittenRange> ranges, const Scale& scale) {
  constexpr u64 max_listed = 4'000'000;
  std::vector<i64> listed;
  for (const WrittenRange& range : ranges) {
    const Values part = values_of(range, scale);
    if (part.count() + listed.size() > max_listed)
      throw Error(
          fmt::format("a list has up to {} values; give one range", format_count(max_listed)));
    for (Wide k = 0; k < part.count(); ++k) listed.push_back(static_cast<i64>(part.at(k)));
  }
  return Values::list(std::move(listed));
}

}  // namespace

void refine_scale(Question& question, const Scale& numbers) {
  const Scale scale = question.scale.with(numbers);
  if (scale.denominator != question.scale.denominator) {
    for (i64& cell : question.cells)
      cell = static_cast<i64>(Fraction{cell, question.scale}.on(scale));
    if (question.sum) question.sum = Fraction{*question.sum, question.scale}.on(scale);
  }
  question.scale = scale;
}

void set_values(Question& question, const std::string& text) {
  const auto is = [&](const char* name) { return same_name(text, name); };
  if (!question.scale.is_whole() && (is("integers") || is("primes") || is("squares")))
    throw Error(
        fmt::format("{} are whole, and the question has fractions; give positive or any", text));
  if (is("primes")) question.required.set(Property::prime, true);
  question.only_squares = is("squares");
  const bool is_positive = is("positive") || is("primes") || is("squares");
  if (is_positive || is("integers") || is("any")) {
    question.values = is_positive ? Values::positive() : Values::integers();
    return;
  }

  const bool is_one_range = text.find("..") != std::string::npos && IntegerRange::parse(text);
  const Strings items = is_one_range ? Strings{text} : list_items(text);
  Strings neighbours = notation_sample(question.scale);
  for (const std::string& item : items) neighbours = std::move(neighbours) + numbers_in_item(item);
  std::vector<WrittenRange> ranges;
  Scale scale;
  for (const std::string& item : items) {
    const WrittenRange& range = ranges.emplace_back(parse_range(item, question.order, neighbours));
    scale = scale.with(range.first.scale).with(range.last.scale).with(range.step.scale);
  }
  refine_scale(question, scale);
  question.values = ranges.size() == 1 ? values_of(ranges[0], question.scale)
                                       : listed_values(ranges, question.scale);
}

Question parse_top_row(const std::string& text, u64 memory) {
  const Strings items = list_items(text);
  if (items.size() < 3)
    throw Error(fmt::format("'{}' should be three numbers or more, as in 22,12,18,87", text));
  Question question = Question::blank(items.size(), memory);
  std::vector<Scale> scales(items.size());
  for (std::size_t j = 0; j < items.size(); ++j) {
    const auto cell = read_cell(items[j], items);
    question.is_blank[j] = !cell;
    if (!cell) continue;
    question.cells[j] = static_cast<i64>(cell->numerator);
    scales[j] = cell->scale;
  }
  question.scale = to_common_scale(question.cells, scales);
  return question;
}

}  // namespace loshu::host
