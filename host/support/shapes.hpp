// Lists of shapes, and the words for them in messages.
#pragma once

#include <loshu/orders.hpp>

#include <set>

namespace loshu::host {

using Shapes = std::vector<Shape>;

// The numbers of axes that a bare order stands for. If the set is empty, an order means a square.
using Dimensions = std::set<unsigned>;
Dimensions parse_dimension_list(std::string_view text);  // "3", "3..5" or "2,3"

// As to_string, but a square is "5x5" too.
std::string sides_text(Shape shape);

ShapeKinds kinds_of(const Shapes& shapes);
// Sorts by kind, then by dimensions, and then by sides.
void sort_by_kind(Shapes& shapes);
// What a message calls the size of such arrays: "order" for squares, and otherwise "shape".
inline std::string size_word(ShapeKinds kinds) { return kinds > LOSHU_SQUARES ? "shape" : "order"; }
// "orders 3..9:2, 12", or "shapes 3x5, 3x3x3", cut short to fit in a line.
std::string some_shapes(Shapes shapes);

// Roughly the size of a text file with so many cells of an array of this shape.
double bytes_as_text(u64 cells, Shape shape);

}  // namespace loshu::host
