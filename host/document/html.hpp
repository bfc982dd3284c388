// The parts of the HTML renderer. Their classes are those of the style sheets in resources/.
#pragma once

#include "document/document.hpp"

namespace loshu::host {

std::string html_of(const Text& text);
std::string html_of(const Diagrams& diagrams);
std::string html_of(const HeatMaps& maps);
std::string html_of(const Chart& chart);

}  // namespace loshu::host
