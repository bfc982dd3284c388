// Making a question, and checking a square against one.
#include <loshu/orders.hpp>
#include <loshu/search.hpp>

#include "search/board.hpp"

#include <fmt/format.h>

namespace loshu {

Property kind_for(Properties required) {
  using enum Property;
  if (with_prerequisites(required).has(magic)) return magic;
  return required.has(antimagic) ? antimagic : required.has(semi_magic) ? semi_magic : magic;
}

Properties with_kind(Properties required) { return required | Properties{kind_for(required)}; }

void search::require_memory(std::string_view need, u64 bytes, u64 limit) {
  if (bytes > limit)
    throw MemoryRefusal(fmt::format("{} {}, and the memory limit is {}", need,
                                    format_bytes(static_cast<double>(bytes)),
                                    format_bytes(static_cast<double>(limit))),
                        Remedy::more_memory);
}

Question Question::blank(u64 order, u64 memory) {
  constexpr u64 max_bytes_per_cell = 32;
  if (order == 0 || order > largest_search_order)
    throw Error(fmt::format("a search holds the whole square, and stops at order {}",
                            largest_search_order));
  const u64 cells = order * order;
  search::require_memory(fmt::format("a search at order {} needs up to", order),
                         cells * max_bytes_per_cell, memory);
  return {order, std::vector<i64>(cells), std::vector<bool>(cells, true), Values::normal(order)};
}

u64 Question::repeated_clues() const { return search::repeats_in(search::sorted_clues(*this)); }

// One full line with the sum of a normal square shows that 1..n² was meant, whatever the rest.
bool Question::suits_normal_values() const {
  if (with_prerequisites(required).has(Property::normal)) return true;
  if (!scale.is_whole() || required.has(Property::prime) ||
      required.has(Property::multiplicative) ||
      sum.value_or(normal_sum(order)) != normal_sum(order))
    return false;
  for (u64 cell = 0; cell < cells.size(); ++cell)
    if (!is_blank[cell] && (cells[cell] < 1 || cells[cell] > Wide{order} * order)) return false;
  bool has_usual_line = sum.has_value(), has_full_line = false;
  const SetGenerator lines = kind_for(required) == Property::magic ? magic_lines : rows_and_columns;
  lines(order, [&](const BalancedSet& line) {
    Wide total = 0;
    for (const u64 cell : line.cells) {
      if (is_blank[cell]) return;
      total += cells[cell];
    }
    has_full_line = true;
    has_usual_line |= total == normal_sum(order);
  });
  return has_usual_line || !has_full_line;
}

Verdict verify_solution(const Question& question, std::span<const i64> cells,
                        const VerifyOptions& options) {
  const Values& values = question.values;
  Properties required = with_kind(question.required);
  if (!question.allows_repeats && values.extra_copies() == 0)
    required.set(Property::distinct, true);
  VerifyOptions scaled = options;
  scaled.scale = question.scale;
  Verdict verdict = verify(Matrix(question.order, cells), scaled, required - Properties::basic());
  for (u64 cell = 0; cell < cells.size(); ++cell) {
    if (!question.is_blank[cell] && cells[cell] != question.cells[cell])
      throw Error("the search has gone wrong: it changed a clue");
    if (!values.contains(cells[cell]) ||
        (question.only_squares && !search::is_perfect_square(cells[cell])))
      throw Error("the search has gone wrong: it used a value that is not allowed");
  }
  if (!question.allows_repeats && values.extra_copies() > 0) {
    std::map<i64, u64> uses;
    for (const i64 value : cells)
      if (++uses[value] > values.copies_of(value))
        throw Error("the search has gone wrong: it used a value too often");
  }
  if (!verdict.holds.has_all(required) || (question.sum && question.sum != verdict.constant))
    throw Error("the search has gone wrong: it gave " + verdict.headline(required));
  return verdict;
}

}  // namespace loshu
