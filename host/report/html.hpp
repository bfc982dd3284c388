// The values for resources/report.html, a section at a time. Every list is bounded, so the page
// stays small and quick, and says what it leaves out.
#pragma once

#include "display/template.hpp"
#include "summary/summary.hpp"

namespace loshu::host {

// The template values for one section, or null if the experiment has nothing for it. Each is in
// html_NAME.cpp.
Json findings_section(const ExperimentSummary& summary);
Json squares_section(const ExperimentSummary& summary, u64 max_bytes);
Json times_section(const ExperimentSummary& summary);

inline constexpr std::size_t max_in_grid = 24;  // the style sheet has a rule for each

inline std::string short_name(const std::string& name) { return shortened(name, 160); }

// Mustache treats an empty string as true, so this turns one into null.
inline Json unless_empty(const std::string& text) { return text.empty() ? Json() : Json(text); }

// A JSON array of the converted items.
template <class Item>
Json list_of(const std::vector<Item>& items, auto convert) {
  Json list = Json::array();
  for (const Item& item : items) list.push_back(convert(item));
  return list;
}

// For resources/omissions.html.
inline Json omissions_of(const std::vector<Omission>& omissions) {
  return list_of(omissions, [](const Omission& omission) {
    return Json{{"sentence", omission.sentence()}, {"command", omission.command(".")}};
  });
}

// An excerpt as {any, items, omissions}, or null if it is empty.
template <class Item>
Json values_of(const Excerpt<Item>& listing, auto convert) {
  if (listing.empty()) return nullptr;
  return {{"any", !listing.items.empty()},
          {"items", list_of(listing.items, convert)},
          {"omissions", omissions_of(listing.omissions)}};
}

inline Json values_of(const Excerpt<std::string>& lines) {
  return values_of(lines, [](const std::string& line) { return shortened(line, 1000); });
}

}  // namespace loshu::host
