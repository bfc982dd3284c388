// Everything that loshu shows people is first a Document: what to say, but not how it looks. The
// renderers in render.hpp turn one into each format. Only they escape and wrap text, and nothing
// reads back what they write.
#pragma once

#include "model/diagram.hpp"
#include "model/record.hpp"

#include <set>

namespace loshu::host {

// How a span is shown. In HTML and LaTeX, a `number` that is a fraction is typeset as one.
enum class Tone { plain, strong, good, bad, warning, faint, marked, number };

// A word that a newcomer may not know. The glossary and a page's tooltips are both made from the
// terms that a document uses, so neither can miss one. Both texts must be static.
struct Term {
  std::string_view word{}, meaning{};
};

struct Span {
  std::string text;
  Tone tone = Tone::plain;
  Term term{};
  std::string link{};  // an Entry's anchor
};

struct Text {
  Text() = default;
  Text(Span span);
  Text(std::string words, Tone tone = Tone::plain) : Text(Span{std::move(words), tone}) {}
  Text(const char* words) : Text(Span{words}) {}
  Text(Term term) : Text(Span{std::string(term.word), Tone::plain, term}) {}
  Text(std::string words, Term term) : Text(Span{std::move(words), Tone::plain, term}) {}

  bool empty() const { return spans.empty(); }
  std::string plain() const;
  Text in(Tone tone) const;  // for the spans that have none yet
  Text& operator+=(const Text& more);
  friend Text operator+(Text text, const Text& more) { return text += more; }

  std::vector<Span> spans;
};
using Texts = std::vector<Text>;

// Leaves out the parts that are empty.
Text join(const Texts& parts, const std::string& separator = ", ");

struct Paragraph {
  Text text;
};

// Lines that must keep their layout, such as commands.
struct Verbatim {
  Texts lines;
};

// One of a row of small badges. Only HTML draws them, so the cell's text must say as much.
struct Chip {
  std::string text;
  Tone tone;
  std::string tooltip, link{};
};

struct Cell : Text {
  using Text::Text;
  Cell(Text text) : Text(std::move(text)) {}
  std::vector<Chip> chips;
  double bar = 0;  // HTML draws a bar of this length, from 0 to 1
};
using Row = std::vector<Cell>;

struct Column {
  Text heading{};
  bool is_numeric = false;
  std::size_t least_width = 0;  // in a terminal, to line up with another table
};

struct Table {
  bool has_headings() const;
  // Adds the note, if there is one, and returns the mark that refers to it.
  std::string footnote(const std::optional<std::string>& note);

  std::vector<Column> columns;
  std::vector<Row> rows{};
  bool is_indented = true;
  std::set<std::string> notes{};  // Blocks::add puts them below it
};

// A square for a notebook. Only HTML draws the shades and the sums.
struct Grid : Diagram {
  std::vector<double> shades{};  // of each cell, from 0 to 1
  Texts row_sums{};
  Texts bottom_sums{};  // the antidiagonal's, each column's, and the diagonal's
};

// Squares with their captions. A page has as many side by side as fit, and never ends inside one.
struct Diagrams {
  enum class Use { to_read, to_fill, to_check };  // on paper, it decides their size

  // How many digits the cells of each need room for. A worksheet's squares all have one size.
  std::vector<std::size_t> digits() const;

  std::vector<Diagram> all;
  Use use = Use::to_read;
};

using Evidence = std::variant<Paragraph, Verbatim, Diagrams>;

// One item of a list: a line that is never wrapped, with some remarks and a command below it.
struct Entry {
  Text title;
  Texts remarks{};
  std::string command{}, anchor{};
  std::vector<Evidence> evidence{};  // it follows the remarks
};

// Pictures of arrays of one shape. A reader can choose one, and see where the others differ.
// A format that cannot draw shows the numbers of small ones.
struct HeatMaps {
  struct Figure {
    std::string name;
    const Picture* picture;  // it must outlive the document
    Texts remarks{};
  };
  static constexpr std::size_t max_figures = 24;  // the style sheet has a rule for each
  // How many such pictures fit in so many bytes of HTML; at least two.
  static std::size_t count_that_fit(const Picture& picture, u64 bytes);

  Shape shape{};
  std::vector<Figure> figures{};
};

// Times, or a measure, against the order. Only HTML draws it, so a table must have its figures.
struct Chart {
  struct Point {
    Shape shape;
    Number value;
    Number least = value, greatest = value;  // if it stands for several
  };
  struct Series {
    std::string name;
    std::vector<Point> points{};  // the smallest shape first
  };
  // All panels have the same axes, and series of the same names.
  struct Panel {
    std::string title;
    std::vector<Series> series;
  };
  static constexpr std::size_t max_series = 21;  // each has its own colour and dashes

  std::string title;
  std::vector<Panel> panels{};
  bool is_time = false;  // the values are seconds
  std::string note{};
};

// What was left out, and how to get it. Every list that is cut short ends in one.
struct Omission {
  // "Not shown: 40 more failures."
  std::string sentence() const;

  u64 count;
  std::string noun;       // for one of them: "more failure"
  std::string advice{};   // a sentence, which may lead to the command
  std::string command{};  // for a shell
  double bytes = 0;       // that the command would write; said only if it is large
  std::string purpose{};  // what the command gives, if that is not all that is left out
};

struct PageBreak {};

struct Block;

struct Blocks : std::vector<Block> {
  using vector::vector;
  static Blocks of(std::vector<Block> blocks);  // each as by add
  // Leaves out a block that has nothing in it, and the columns of a table that have nothing.
  void add(Block block);
  void add_all(Blocks more);
};
Blocks operator+(Blocks blocks, const Blocks& more);

Blocks paragraphs(std::span<const std::string> sentences);

struct Section {
  Text title;
  Blocks blocks;
  bool is_folded = false;  // HTML shows only its title, until that is clicked
};

struct Block : std::variant<Paragraph, Entry, Verbatim, Table, Grid, Diagrams, HeatMaps, Chart,
                            Omission, PageBreak, Section> {
  using variant::variant;
};

struct Document {
  Blocks blocks{};
  Text headline{};      // the answer, in one line
  std::string title{};  // of a page or a file
};

// A table of the terms that the document uses, with their meanings.
Table glossary_of(const Document& document);

}  // namespace loshu::host
