#include "display/inspections.hpp"

#include "document/render.hpp"
#include "model/digests.hpp"
#include "support/escape.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

// Many more blocks are shown if they have titles, which are likely to be the names of pupils.
constexpr u64 max_shown = 10, max_titles_shown = 500, max_method_rows = 5;

// "; --json names 3 more", or empty if there are none.
std::string mention_more(std::string_view where, u64 count) {
  return count > 0 ? fmt::format("; {} names {} more", where, count) : "";
}

// One line: the methods that give the square in one aspect, and how many more give it at all.
std::string describe_matches(std::vector<Match> matches, const InspectionOptions& options) {
  std::ranges::stable_sort(matches, {},
                           [](const Match& match) { return match.transform.number(); });
  std::string line;
  Strings named;
  for (const auto& [method, transform] : matches) {
    if (transform.number() != matches[0].transform.number()) break;
    named.push_back(method);
    const std::string longer =
        fmt::format("from {}, {}{}", join_in_prose(named, "or"), transform.phrase(),
                    mention_more(options.matches, matches.size() - named.size()));
    if (line.empty() || width_of(longer) + 2 <= terminal_width) line = longer;
  }
  return line;
}

std::string describe_relatives(const RelatedMethods& kin, const InspectionOptions& options) {
  constexpr std::size_t max_named = 4;
  const auto closest = kin.closest();
  Strings names;
  for (const Relative& relative : take_first(closest, max_named)) names.push_back(relative.method);
  return fmt::format("the same square as {} {}{}", join_in_prose(names, "or"),
                     in_words(closest[0].relation),
                     mention_more(options.relatives, kin.relatives.size() - names.size()));
}

Texts describe_origin(const RelatedMethods& kin, const Verdict& verdict,
                      const InspectionOptions& options) {
  if (!kin.matches.empty()) return {describe_matches(kin.matches, options)};
  if (!kin.relatives.empty()) return {describe_relatives(kin, options)};
  if (!options.details) return {"no method was found that gives it; --details says what was tried"};
  if (!verdict.kinship)
    return {"no rotation or reflection of a square looked through",
            {std::string(where_kinship_is_known), Tone::faint}};
  return {fmt::format("related to no square looked through{}",
                      verdict.kinship->linear_form ? ", but it is a step-and-break walk" : "")};
}

Texts square_remarks(const Inspection& square, const InspectionOptions& options, bool is_alone) {
  const Verdict& verdict = *square.verdict;
  Texts lines;
  if (square.frenicle_index)
    lines.emplace_back(fmt::format("Frénicle index {}, of 880", *square.frenicle_index));
  if (square.kin) lines = lines + describe_origin(*square.kin, verdict, options);
  // All squares of order 3 are linear, which is not worth saying of each in a list.
  if (const auto form = linear_form_of(verdict);
      options.details && form && verdict.order > (is_alone ? 1 : 3))
    lines.insert(lines.end(),
                 {"linear: cell (i, j), from 0, is", formula_of(verdict.order, *form)});
  if (options.details && square.kin && square.kin->is_relabelled_linear)
    lines.emplace_back("a linear square with its digits relabelled");
  if (options.details && !verdict.shape.is_square())
    lines.emplace_back("kinship, and the methods that give it, are looked for only in squares",
                       Tone::faint);
  if (square.product)
    lines.emplace_back(square.product->size() <= 50
                           ? "every line has the product " + *square.product
                           : "every line has one product, too long to show; --json gives it");
  if (verdict.fingerprint_seed)
    lines.emplace_back(
        fmt::format("normality by fingerprint; a false pass has probability under {:.2g}",
                    verdict.false_pass_bound));
  return lines;
}

Strings describe_faults(const Inspection& square, Properties required) {
  const Verdict& verdict = *square.verdict;
  if (square.status == BlockStatus::pass) return {};
  Strings lines = witnesses(verdict);
  if (square.lacking.empty()) return lines;
  if (square.zeros > 1 && !verdict.holds.has(Property::semi_magic))
    lines.push_back(fmt::format("its {} zeros may be blanks, as solve takes them", square.zeros));
  const bool is_explained =
      square.reason == verdict.headline(required) ||
      (!verdict.problems.empty() && verdict.problems.back().is(Problem::Kind::required));
  if (!is_explained) lines.push_back("it fails because " + square.reason);
  if (square.lacking == Properties{Property::normal} && verdict.holds.has(Property::magic))
    lines.push_back("to accept any values, use --require " +
                    join(((required - square.lacking) | Properties{Property::magic}).names(), ","));
  return lines;
}

Strings describe_incomplete(const Inspection& block, Properties required) {
  Strings lines;
  for (const Problem& problem : block.problems_so_far) lines.push_back(problem.message);
  if (!block.shape) return lines;
  if (lines.empty())
    lines.emplace_back(
        "only full lines and values were checked; solve says if it can be completed");
  if (const Properties untested = required - Properties::basic(); !untested.empty())
    lines.push_back("not tested until it is complete: " + join(untested.names()));
  return lines;
}

std::string_view meaning_for(ShapeKinds kinds, Property property) {
  if (kinds <= LOSHU_SQUARES) return meaning_of(property);
  if (property == Property::semi_magic) return "the lines along each axis have the right sum";
  return property == Property::magic ? "so do the long diagonals, unless it is a rectangle"
                                     : meaning_of(property);
}

Entry entry_of(const Inspection& block, const InspectionOptions& options, bool is_alone) {
  const std::string title = shortened(block.title.value_or(""), 60);
  const std::string name = is_alone ? ""
                                    : fmt::format("{} #{}{}: ", block.source, block.index,
                                                  title.empty() ? "" : " (" + title + ")");
  const std::string headline =
      block.verdict && (block.wrong_sums.empty() || !block.lacking.empty())
          ? block.verdict->headline(options.required)
      : block.shape ? block.reason
                    : "unreadable" + (block.line ? fmt::format(", from line {}", *block.line) : "");
  Entry entry{{name + headline, block.status == BlockStatus::pass ? Tone::good : Tone::bad}};
  if (is_alone && block.title) entry.remarks.emplace_back("title: " + title);
  for (const std::string& line : block.measures.describe()) entry.remarks.emplace_back(line);
  if (block.verdict) entry.remarks = entry.remarks + square_remarks(block, options, is_alone);
  for (const std::string& line : block.verdict ? describe_faults(block, options.required)
                                               : describe_incomplete(block, options.required))
    entry.remarks.emplace_back(line);
  return entry;
}

}  // namespace

void InspectionSummary::add(Inspection&& block) {
  ++count_;
  ++by_status_.at(static_cast<unsigned>(block.status));
  if (block.shape) kinds_ |= block.shape->kind();
  if (const auto& verdict = block.verdict) {
    auto found =
        std::ranges::find(by_properties_, verdict->holds, [](auto& of) { return of.first; });
    if (found == by_properties_.end()) found = by_properties_.insert(found, {verdict->holds, 0});
    ++found->second;
    classes_.add(Digests::of(*verdict));
    linear_ += linear_form_of(*verdict) ? 1 : 0;
  }
  for (const auto& [name, value] : block.measures.values)
    if (value) measures_[name].add(*value);
  for (const auto& [name, error] : block.measures.errors)
    missing_values_.add(name, error, fmt::format("{} #{}", block.source, block.index),
                        block.shape.value_or(Shape()).kind());
  if (const auto& kin = block.kin) {
    for (const Match& match : kin->matches) ++by_method_[match.method];
    matched_ += kin->matches.empty() ? 0 : 1;
    only_related_ += kin->matches.empty() && !kin->relatives.empty() ? 1 : 0;
    unrelated_ += kin->empty() ? 1 : 0;
  }

  const auto is_routine = [](const Inspection& kept) {
    return kept.status == BlockStatus::pass && !kept.title;
  };
  if (count_ == max_shown + 1) std::erase_if(kept_, is_routine);
  if (block.title && titles_kept_ < max_titles_shown) {
    ++titles_kept_;
  } else if (block.status != BlockStatus::pass && failures_kept_ < max_shown) {
    ++failures_kept_;
  } else if (count_ > max_shown) {
    left_out_ += is_routine(block) ? 0 : 1;
    return;
  }
  kept_.push_back(std::move(block));
}

std::string InspectionSummary::describe_totals() const {
  using enum BlockStatus;
  Strings counts;
  for (const BlockStatus status : {pass, fail, incomplete, unreadable})
    if (status <= fail || count_of(status) > 0)
      counts.push_back(fmt::format("{} {}", format_count(count_of(status)), name_of(status)));
  const std::string distinct = "; " + classes_.describe_aspects();
  return fmt::format("{}: {}{}",
                     pluralize(count_, count_of(unreadable) > 0 ? "block" : noun_for(kinds_)),
                     join(counts), count_verdicts() > 1 ? distinct : "");
}

Document InspectionSummary::document(const std::string& search) const {
  if (count_ == 0 || (count_ == 1 && count_of(BlockStatus::unreadable) == 1)) return {};
  Document document =
      count_ == 1 ? Document{{entry_of(kept_.front(), options_, true)}} : document_of_many();
  if (only_related_ + unrelated_ > 0) document.blocks.add(Paragraph{{search, Tone::faint}});
  return document;
}

Blocks InspectionSummary::describe_measures() const {
  constexpr std::size_t max_counted = 5;
  Table table{{{"measure"},
               {"least", true},
               {"median", true},
               {"greatest", true},
               {noun_for(kinds_) + "s with each value"}}};
  for (const auto& [name, values] : measures_) {
    Strings counts;
    if (values.counts().size() <= max_counted)
      for (const auto& [value, count] : values.counts())
        counts.push_back(fmt::format("{} with {}", format_count(count), value.brief()));
    table.rows.push_back({name, values.least().brief(), values.median().brief(),
                          values.greatest().brief(), join(counts, "; ")});
  }
  Blocks blocks = Blocks::of({std::move(table)});
  for (const auto& [key, group] : missing_values_.groups)
    blocks.add(Paragraph{{group.describe(), Tone::warning}});
  return blocks;
}

Document InspectionSummary::document_of_many() const {
  const bool all_pass = count_of(BlockStatus::pass) == count_;
  Document document{{}, {describe_totals(), all_pass ? Tone::good : Tone::bad}};
  document.blocks = describe_measures();
  Table table{{{}, {{}, true}, {}}};
  std::vector<Row>& rows = table.rows;
  for (const Property property : Properties::all().members()) {
    u64 count = 0;
    for (const auto& [holds, squares] : by_properties_) count += holds.has(property) ? squares : 0;
    if (count > 0)
      rows.push_back({std::string(name_of(property)),
                      std::to_string(count),
                      {std::string(meaning_for(kinds_, property)), Tone::faint}});
  }
  if (by_method_.size() <= max_method_rows)
    for (const auto& [method, count] : by_method_)
      rows.push_back({"from " + method, std::to_string(count)});
  else
    rows.push_back(
        {fmt::format("from one of {} methods", by_method_.size()), std::to_string(matched_)});
  if (only_related_ > 0)
    rows.push_back({"only related to a method's", std::to_string(only_related_)});
  if (options_.details && linear_ > 0) rows.push_back({"linear", std::to_string(linear_)});
  for (Row& row : rows) row.resize(table.columns.size());
  document.blocks.add(std::move(table));
  if (options_.details && count_verdicts() > 1)
    document.blocks.add(Paragraph{classes_.describe_kinship()});

  NamedSquares squares;
  const bool is_one_file = kept_.empty() || kept_.front().source == kept_.back().source;
  for (const Inspection& block : kept_)
    if (block.verdict && count_ <= max_shown)
      squares.push_back({fmt::format("{}#{}", is_one_file ? "" : block.source + " ", block.index),
                         Digests::of(*block.verdict)});
  for (const std::string& line :
       relations_among(squares, options_.details ? Relation::family : Relation::lines))
    document.blocks.add(Paragraph{line});

  for (const Inspection& block : kept_) document.blocks.add(entry_of(block, options_, false));
  document.blocks.add(Omission{
      left_out_, "more block",
      fmt::format("They {}; --json gives them all.", titles_kept_ < max_titles_shown
                                                         ? "do not pass"
                                                         : "have a title or do not pass")});
  return document;
}

}  // namespace loshu::host
