// Cuts a line into pieces at its delimiter, and the pieces into cells and text.
#pragma once

#include "read/token.hpp"

#include <optional>
#include <span>
#include <vector>

namespace loshu::read {

// What lies between two delimiters, or in one cell of a workbook.
struct Piece {
  std::string_view text;
  unsigned spacing = 0;          // how far its delimiter sets it from the piece before, in spaces
  std::optional<Token> token{};  // if the source knows what it is
};

// A cell, or a stretch of text.
struct Word {
  std::string_view text;
  Token token;
  unsigned spacing = 0;  // before it
};

inline bool is_cell_word(const Word& word) { return is_cell(word.token.field); }

// Splits the line at its brackets, if it `is_bracketed` and has any, or else at its delimiter.
std::vector<Piece> split_into_pieces(std::string_view line, bool is_bracketed);
// Splits at any spaces and separators. Outside brackets, "1,024" is one word.
std::vector<Word> split_into_words(std::string_view text, bool is_bracketed = false);

struct Fields {
  std::vector<Word> words;
  bool is_spaced = false;  // a piece holds several cells, so an empty one means nothing
  bool has_label = false;  // the first piece holds text and a cell
};

// Numbers that are part of a phrase are joined to its text.
Fields fields_in(std::span<const Piece> pieces, bool is_from_workbook);

}  // namespace loshu::read
