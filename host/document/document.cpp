#include "document/document.hpp"

#include <loshu/orders.hpp>

namespace loshu::host {
namespace {

// Makes one visitor of several lambdas.
template <class... Visitors>
struct Overloaded : Visitors... {
  using Visitors::operator()...;
};
template <class... Visitors>
Overloaded(Visitors...) -> Overloaded<Visitors...>;

void gather_terms(const Text& text, std::vector<Term>& terms) {
  for (const Span& span : text.spans)
    if (!span.term.word.empty() && std::ranges::count(terms, span.term.word, &Term::word) == 0)
      terms.push_back(span.term);
}

void gather_terms(const Blocks& blocks, std::vector<Term>& terms) {
  const auto gather_each = [&](const auto& texts) {
    for (const Text& text : texts) gather_terms(text, terms);
  };
  const Overloaded gather{[&](const Paragraph& paragraph) { gather_terms(paragraph.text, terms); },
                          [&](const Entry& entry) {
                            gather_terms(entry.title, terms);
                            gather_each(entry.remarks);
                          },
                          [&](const Table& table) {
                            for (const Column& one : table.columns)
                              gather_terms(one.heading, terms);
                            std::ranges::for_each(table.rows, gather_each);
                          },
                          [&](const Section& section) {
                            gather_terms(section.title, terms);
                            gather_terms(section.blocks, terms);
                          },
                          [](const auto& /*has_no_terms*/) {}};
  for (const Block& block : blocks) std::visit(gather, block);
}

void drop_empty_columns(Table& table) {
  for (auto c = std::ssize(table.columns) - 1; c >= 0; --c) {
    const auto is_empty = [&](const Row& row) { return row.begin()[c].empty(); };
    if (!std::ranges::all_of(table.rows, is_empty)) continue;
    table.columns.erase(table.columns.begin() + c);
    for (Row& row : table.rows) row.erase(row.begin() + c);
  }
}

}  // namespace

Text::Text(Span span) {
  if (!span.text.empty()) spans.push_back(std::move(span));
}

std::string Text::plain() const {
  std::string words;
  for (const Span& span : spans) words += span.text;
  return words;
}

Text Text::in(Tone tone) const {
  Text toned = *this;
  for (Span& span : toned.spans)
    if (span.tone == Tone::plain) span.tone = tone;
  return toned;
}

Text& Text::operator+=(const Text& more) {
  spans.insert(spans.end(), more.spans.begin(), more.spans.end());
  return *this;
}

Text join(const Texts& parts, const std::string& separator) {
  Text joined;
  for (const Text& part : parts) joined += joined.empty() || part.empty() ? part : separator + part;
  return joined;
}

bool Table::has_headings() const {
  return std::ranges::any_of(columns, [](const Column& column) { return !column.heading.empty(); });
}

std::string Table::footnote(const std::optional<std::string>& note) {
  if (note) notes.insert("* " + *note);
  return note ? "*" : "";
}

std::vector<std::size_t> Diagrams::digits() const {
  std::vector<std::size_t> counts;
  std::ranges::transform(all, std::back_inserter(counts), &Diagram::widest_stacked_cell);
  if (use != Use::to_read && !counts.empty()) std::ranges::fill(counts, std::ranges::max(counts));
  return counts;
}

std::string Omission::sentence() const {
  constexpr double large_file = 100 << 20;
  std::string words = "Not shown: " + pluralize(count, noun) + ".";
  Strings facts;
  if (!purpose.empty()) facts.push_back("gives " + purpose);
  if (bytes >= large_file) facts.push_back("writes about " + format_bytes(bytes));
  if (!facts.empty()) words += " The command " + join(facts, ", and ") + ".";
  return advice.empty() ? words : words + " " + advice;
}

void Blocks::add(Block block) {
  const Overloaded is_empty{[](const Paragraph& paragraph) { return paragraph.text.empty(); },
                            [](const Verbatim& verbatim) { return verbatim.lines.empty(); },
                            [](const Table& table) { return table.rows.empty(); },
                            [](const Diagrams& diagrams) { return diagrams.all.empty(); },
                            [](const Chart& chart) { return chart.panels.empty(); },
                            [](const Omission& omission) { return omission.count == 0; },
                            [](const Section& section) { return section.blocks.empty(); },
                            [](const auto& /*never_empty*/) { return false; }};
  if (std::visit(is_empty, block)) return;
  std::set<std::string> notes;
  if (auto* table = std::get_if<Table>(&block)) {
    drop_empty_columns(*table);
    notes.swap(table->notes);
  }
  push_back(std::move(block));
  for (const std::string& note : notes) push_back(Paragraph{{note, Tone::faint}});
}

Blocks Blocks::of(std::vector<Block> blocks) {
  Blocks all;
  for (Block& block : blocks) all.add(std::move(block));
  return all;
}

void Blocks::add_all(Blocks more) {
  for (Block& block : more) add(std::move(block));
}

Blocks operator+(Blocks blocks, const Blocks& more) {
  blocks.add_all(more);
  return blocks;
}

Blocks paragraphs(std::span<const std::string> sentences) {
  Blocks blocks;
  for (const std::string& sentence : sentences) blocks.add(Paragraph{sentence});
  return blocks;
}

Table glossary_of(const Document& document) {
  std::vector<Term> terms;
  gather_terms(document.headline, terms);
  gather_terms(document.blocks, terms);
  Table table{{{}, {}}};
  for (const auto& [word, meaning] : terms)
    table.rows.push_back({{std::string(word), Tone::faint}, {std::string(meaning), Tone::faint}});
  return table;
}

}  // namespace loshu::host
