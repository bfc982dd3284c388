// How a C++ method describes itself. See loshu_method and loshu_parameter in plugin.h.
#pragma once

#include <loshu/shape.hpp>

namespace loshu {

struct About {
  const char* name = nullptr;
  const char* summary = nullptr;
  const char* orders = nullptr;
  const char* reference = nullptr;
  std::int32_t priority = 0;
  const char* timing_note = nullptr;
  bool named_only = false;
  u64 call_cost = 0, bytes_per_thread = 0;
  ShapeKinds shapes = LOSHU_SQUARES;
};

// Optional, until it is given a default or made required.
struct Parameter {
  loshu_parameter abi;

  static constexpr Parameter integer(const char* name, const char* help) {
    return of_type(LOSHU_INTEGER, name, help);
  }
  static constexpr Parameter text(const char* name, const char* help) {
    return of_type(LOSHU_TEXT, name, help);
  }
  static constexpr Parameter texts(const char* name, const char* help) {
    return of_type(LOSHU_TEXTS, name, help);
  }
  static constexpr Parameter method(const char* name, const char* help) {
    return of_type(LOSHU_METHOD, name, help);
  }
  static constexpr Parameter files(const char* name, const char* help) {
    return of_type(LOSHU_FILES, name, help);
  }
  static constexpr Parameter choice(const char* name, const char* choices, const char* help) {
    Parameter result = of_type(LOSHU_CHOICE, name, help);
    result.abi.choices = choices;
    return result;
  }

  constexpr Parameter by_default(const char* value) const {
    Parameter result = *this;
    result.abi.default_value = value;
    return result;
  }
  constexpr Parameter between(i64 least, i64 greatest) const {
    Parameter result = *this;
    result.abi.least = least;
    result.abi.greatest = greatest;
    return result;
  }
  constexpr Parameter required() const {
    Parameter result = *this;
    result.abi.required = 1;
    return result;
  }

 private:
  static constexpr Parameter of_type(std::uint32_t type, const char* name, const char* help) {
    return {{sizeof(loshu_parameter), type, name, help, nullptr, nullptr, 0, 0, 0}};
  }
};

}  // namespace loshu
