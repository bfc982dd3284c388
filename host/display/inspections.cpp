#include "display/inspections.hpp"

#include "model/digests.hpp"
#include "support/escape.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

// Titles are likely to be names, each of which wants its mark.
constexpr u64 max_shown = 10, max_titles_shown = 500, max_methods_tallied = 5;

// One line: the methods that give the square in one aspect, and how many more give it at all.
std::string source_methods(std::vector<Match> matches, FullListHints lists) {
  std::ranges::stable_sort(matches, {},
                           [](const Match& match) { return match.transform.number(); });
  std::string line;
  Strings named;
  for (const auto& [method, transform] : matches) {
    if (transform.number() != matches[0].transform.number()) break;
    named.push_back(method);
    const u64 more = matches.size() - named.size();
    const std::string longer =
        fmt::format("  from {}, {}{}", join_in_prose(named, "or"), transform.phrase(),
                    more > 0 ? fmt::format("; {} names {} more", lists.matches, more) : "");
    if (line.empty() || width_of(longer) <= Screen::width) line = longer;
  }
  return line;
}

std::string describe_relatives(const RelatedMethods& kin, FullListHints lists) {
  constexpr std::size_t max_named = 4;
  const auto closest = kin.closest();
  Strings names;
  for (const Relative& relative : take_first(closest, max_named)) names.push_back(relative.method);
  const u64 more = kin.relatives.size() - names.size();
  return fmt::format("  the same square as {} {}{}", join_in_prose(names, "or"),
                     in_words(closest[0].relation),
                     more > 0 ? fmt::format("; {} names {} more", lists.relatives, more) : "");
}

void print_origin(const Screen& screen, const RelatedMethods& kin, const Verdict& verdict,
                  FullListHints lists) {
  if (!kin.matches.empty()) {
    screen.print(source_methods(kin.matches, lists));
  } else if (!kin.relatives.empty()) {
    screen.print_wrapped(describe_relatives(kin, lists), 4);
  } else if (verdict.kinship) {
    screen.print(
        fmt::format("  related to no square looked through{}",
                    verdict.kinship->linear_form ? ", but it is a step-and-break walk" : ""));
  } else {
    screen.print("  no rotation or reflection of a square looked through");
    screen.print_wrapped(fmt::format("  {}", where_kinship_is_known), 4, TextStyle::faint);
  }
}

void print_details(const Screen& screen, const Inspection& square, Properties required,
                   FullListHints lists, bool is_alone) {
  const Verdict& verdict = *square.verdict;
  if (square.frenicle_index)
    screen.print(fmt::format("  Frénicle index {}, of 880", *square.frenicle_index));
  if (square.kin) print_origin(screen, *square.kin, verdict, lists);
  // All squares of order 3 are linear, which is not worth saying of each in a list.
  if (const auto form = linear_form_of(verdict); form && verdict.order > (is_alone ? 1 : 3))
    screen.print("  linear: cell (i, j), from 0, is " + formula_of(verdict.order, *form));
  if (square.kin && square.kin->is_relabelled_linear)
    screen.print("  a linear square with its digits relabelled");
  if (square.product)
    screen.print(square.product->size() <= 50
                     ? "  every line has the product " + *square.product
                     : "  every line has one product, too long to show; --json gives it");
  if (verdict.fingerprint_seed)
    screen.print(
        fmt::format("  normality by fingerprint; a false pass has probability under {:.2g}",
                    verdict.false_pass_bound));
  if (square.status == BlockStatus::pass) return;

  for (const std::string& witness : witnesses(verdict)) screen.print_wrapped("  " + witness, 4);
  if (square.lacking.empty()) return;
  if (square.zeros > 1 && !verdict.holds.has(Property::semi_magic))
    screen.print(fmt::format("  its {} zeros may be blanks, as solve takes them", square.zeros));
  const bool is_explained =
      square.reason == verdict.headline(required) ||
      (!verdict.problems.empty() && verdict.problems.back().is(Problem::Kind::required));
  if (!is_explained) screen.print_wrapped("  it fails because " + square.reason, 4);
  if (square.lacking == Properties{Property::normal} && verdict.holds.has(Property::magic)) {
    screen.print(fmt::format(
        "  to accept any values, use --require {}",
        join(((required - square.lacking) | Properties{Property::magic}).names(), ",")));
  }
}

void print_block(const Screen& screen, const Inspection& block, Properties required,
                 FullListHints lists, bool is_alone) {
  const std::string title = shortened(block.title.value_or(""), 60);
  const std::string name = is_alone ? ""
                                    : fmt::format("{} #{}{}: ", block.source, block.index,
                                                  title.empty() ? "" : " (" + title + ")");
  const std::string headline =
      block.verdict && (block.wrong_sums.empty() || !block.lacking.empty())
          ? block.verdict->headline(required)
      : block.order ? block.reason
                    : "unreadable" + (block.line ? fmt::format(", from line {}", *block.line) : "");
  screen.print(name + headline,
               block.status == BlockStatus::pass ? TextStyle::good : TextStyle::bad);
  if (is_alone && block.title) screen.print("  title: " + title);
  if (block.verdict) return print_details(screen, block, required, lists, is_alone);

  for (const Problem& problem : block.problems_so_far)
    screen.print_wrapped("  " + problem.message, 4);
  const Properties untested = required - Properties::basic();
  if (!block.order) return;
  if (block.problems_so_far.empty())
    screen.print("  only full lines and values were checked; solve says if it can be completed");
  if (!untested.empty())
    screen.print_wrapped("  not tested until it is complete: " + join(untested.names()), 4);
}

}  // namespace

void InspectionSummary::add(Inspection&& block) {
  ++count_;
  ++by_status_.at(static_cast<unsigned>(block.status));
  if (const auto& verdict = block.verdict) {
    auto found =
        std::ranges::find(by_properties_, verdict->holds, [](auto& of) { return of.first; });
    if (found == by_properties_.end()) found = by_properties_.insert(found, {verdict->holds, 0});
    ++found->second;
    classes_.add(Digests::of(*verdict));
    linear_ += linear_form_of(*verdict) ? 1 : 0;
  }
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
      counts.push_back(fmt::format("{} {}", fmt::group_digits(count_of(status)), name_of(status)));
  const std::string distinct = "; " + classes_.describe_aspects();
  return fmt::format("{}: {}{}", pluralize(count_, count_of(unreadable) > 0 ? "block" : "square"),
                     join(counts), count_of(pass) + count_of(fail) > 1 ? distinct : "");
}

void InspectionSummary::print(const Screen& screen, const std::string& search) const {
  if (count_ == 0 || (count_ == 1 && count_of(BlockStatus::unreadable) == 1)) return;
  count_ == 1 ? print_block(screen, kept_.front(), required_, lists_, true) : print_several(screen);
  if (only_related_ + unrelated_ == 0) return;
  screen.print_wrapped((count_ == 1 ? "  " : "") + search, 4, TextStyle::faint);
}

void InspectionSummary::print_several(const Screen& screen) const {
  using enum BlockStatus;
  screen.print_wrapped(describe_totals(), 2,
                       count_of(pass) == count_ ? TextStyle::good : TextStyle::bad);
  if (count_of(pass) + count_of(fail) > 1)
    screen.print_wrapped("  " + classes_.describe_kinship(), 4);

  std::vector<TableRow> rows;
  for (const Property property : Properties::all().members()) {
    u64 count = 0;
    for (const auto& [holds, squares] : by_properties_) count += holds.has(property) ? squares : 0;
    if (count > 0) rows.push_back({std::string(name_of(property)), std::to_string(count)});
  }
  if (by_method_.size() <= max_methods_tallied)
    for (const auto& [method, count] : by_method_)
      rows.push_back({"from " + method, std::to_string(count)});
  else
    rows.push_back(
        {fmt::format("from one of {} methods", by_method_.size()), std::to_string(matched_)});
  if (only_related_ > 0)
    rows.push_back({"only related to a method's", std::to_string(only_related_)});
  if (linear_ > 0) rows.push_back({"linear", std::to_string(linear_)});
  screen.print_table(rows, "lr");

  NamedSquares squares;
  const bool is_one_file = kept_.empty() || kept_.front().source == kept_.back().source;
  for (const Inspection& block : kept_)
    if (block.verdict && count_ <= max_shown)
      squares.push_back({fmt::format("{}#{}", is_one_file ? "" : block.source + " ", block.index),
                         Digests::of(*block.verdict)});
  for (const std::string& line : relations_among(squares)) screen.print_wrapped("  " + line, 4);

  if (!kept_.empty()) screen.print();
  for (const Inspection& block : kept_) print_block(screen, block, required_, lists_, false);
  if (left_out_ > 0)
    screen.print(fmt::format(
        "and {} more that {}; --json gives them all", fmt::group_digits(left_out_),
        titles_kept_ < max_titles_shown ? "do not pass" : "have a title or do not pass"));
}

}  // namespace loshu::host
