// One parser for each kind of value, whether it comes from a flag or from YAML. They throw Error.
#pragma once

#include <loshu/property.hpp>
#include <loshu/square.hpp>

#include "support/errors.hpp"
#include "support/strings.hpp"

namespace loshu::host {

// Decimal only. `Integer` is u64 or i64.
template <class Integer>
Integer parse_integer(std::string_view text, Integer least, Integer greatest);

// A cell or a sum: an integer within 64 bits, signed or not, a decimal or a fraction. Its
// neighbours are as for read_cell.
Fraction parse_number(std::string_view text, const Strings& neighbours = {});

double parse_duration(std::string_view text);  // in seconds
u64 parse_size(std::string_view text);         // in bytes
Properties parse_properties(std::string_view comma_list);

}  // namespace loshu::host
