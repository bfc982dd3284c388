// The parts of the HTML renderer. Their classes are those of the style sheets in resources/.
#pragma once

#include "document/document.hpp"

namespace loshu::host {

std::string html_of(const Text& text);
// A fraction is stacked. Any other text stays as it is.
std::string html_of_number(const std::string& text);
std::string html_of(const Diagrams& diagrams);
std::string html_of(const HeatMaps& maps);
std::string html_of(const Chart& chart);

}  // namespace loshu::host
