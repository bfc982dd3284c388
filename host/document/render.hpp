// The renderers. Each is in the file that is named after its format.
#pragma once

#include <loshu/write.hpp>

#include "document/document.hpp"

namespace loshu::host {

inline constexpr std::size_t terminal_width = 80;
inline constexpr std::size_t column_gap = 2;
// In a table's first column, a longer name may take more than one line.
inline constexpr std::size_t widest_name = 38;

struct LatexOptions {
  bool is_ruled = false;       // grids have lines between their cells
  bool is_whole_file = false;  // and not a piece for \input
};

std::string to_text(const Document& document, bool has_colour = false);
std::string to_markdown(const Document& document);
std::string to_latex(const Document& document, LatexOptions options = {});
// One file, with no script. The headline's first tone picks its tick or cross.
std::string to_html_page(const Document& document);
// One file, to be printed: black on white, with the title on every page.
std::string to_html_handout(const Document& document);
// To go inside another's page, such as a notebook. It needs no style sheet for entries and grids.
std::string to_html_fragment(const Document& document);
// Draws only the paragraphs and diagrams, one below another.
std::string to_svg(const Document& document);
// The format is table, markdown, latex, svg or html, which is a handout.
std::string to_format(const Document& document, Format format, LatexOptions latex,
                      bool has_colour = false);

// A long table is rendered in parts. Only the first has the headings.
struct TablePart {
  bool is_first = true, is_last = true;
};
// No cell is wrapped, so each row is one line.
std::string to_text(const Table& table, TablePart part, bool has_colour);
std::string to_markdown(const Table& table, TablePart part);
std::string to_latex(const Table& table, TablePart part);
std::string to_csv(const Table& table, TablePart part);

// Breaks text at spaces into lines of at most `width`, or `first_width` for the first. A longer
// word has a line of its own.
std::vector<std::string_view> wrapped_lines(std::string_view text, std::size_t first_width,
                                            std::size_t width);

}  // namespace loshu::host
