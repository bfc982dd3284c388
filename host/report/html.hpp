// The values for resources/report.html, a section at a time. Every list is bounded, so the page
// stays small and quick, and says what it leaves out.
#pragma once

#include "report/summary.hpp"
#include "report/template.hpp"

namespace loshu::host {

// Each is null if the experiment has nothing for that section. They are in html_NAME.cpp.
Json findings_section(const ExperimentSummary& summary);
Json squares_section(const ExperimentSummary& summary, u64 most_bytes);
Json times_section(const ExperimentSummary& summary);

inline constexpr std::size_t most_on_a_shelf = 24;  // the style sheet has a rule for each

inline std::string short_name(const std::string& name) { return shortened(name, 160); }

// A template takes an empty text for true, and null for false.
inline Json unless_empty(const std::string& text) { return text.empty() ? Json() : Json(text); }

template <class Item>
Json list_of(const std::vector<Item>& items, auto convert) {
  Json list = Json::array();
  for (const Item& item : items) list.push_back(convert(item));
  return list;
}

// For resources/cuts.html.
inline Json cuts_of(const std::vector<Cut>& cuts) {
  return list_of(cuts, [](const Cut& cut) {
    return Json{{"sentence", cut.sentence()}, {"command", cut.command(".")}};
  });
}

// {items, cuts}, or null if it is empty.
template <class Item>
Json values_of(const Listing<Item>& listing, auto convert) {
  if (listing.empty()) return nullptr;
  return {{"any", !listing.items.empty()},
          {"items", list_of(listing.items, convert)},
          {"cuts", cuts_of(listing.cuts)}};
}

inline Json values_of(const Listing<std::string>& lines) {
  return values_of(lines, [](const std::string& line) { return shortened(line, 1000); });
}

}  // namespace loshu::host
