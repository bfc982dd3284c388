#pragma once

#include <loshu/plugin.hpp>

namespace loshu {

inline Support odd_order(const Request& request) {
  return only_if(request.order() % 2 == 1, "it needs an odd order");
}

inline Support doubly_even(const Request& request) {
  return only_if(request.order() % 4 == 0, "it needs a multiple of 4");
}

// For recipes over a square of half the order, chosen by the parameter `base`.
inline Support singly_even_over_base(const Request& request) {
  if (request.order() % 4 != 2) return unsupported("it needs an order 4k+2 (6, 10, 14, ...)");
  return request.base_supports(request.text("base"), request.order() / 2);
}

inline constexpr Parameter odd_base =
    Parameter::method("base", "builds the odd square of half the order").by_default("siamese");

}  // namespace loshu
