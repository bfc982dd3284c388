// Values as bytes. Both ends are one build, so fields need no names or versions. A type says what
// it holds by its list of fields or, if it is never stored, by members().
#pragma once

#include <loshu/error.hpp>

#include "model/fields.hpp"
#include "support/text_buffer.hpp"

#include <cstring>
#include <utility>

namespace loshu::host {

// One function serves for writing and for reading. A size or an index is moved first; when it is
// read, it shapes the value that is then filled.
struct Wire {
  template <class T>
  void move(T& value) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      transfer(reinterpret_cast<char*>(&value), sizeof value);
    } else if constexpr (std::is_same_v<T, std::string>) {
      value.resize(move_size(value.size()));
      transfer(value.data(), value.size());
    } else if constexpr (is_a<T, std::vector>) {
      value.resize(move_size(value.size()));
      for (auto& item : value) move(item);
    } else if constexpr (is_a<T, std::optional>) {
      move_index(value.has_value()) != 0 ? move(value ? *value : value.emplace()) : value.reset();
    } else if constexpr (requires { value.members(); }) {
      std::apply([&](auto&... members) { (move(members), ...); }, value.members());
    } else {
      fields(value, *this);
    }
  }
  template <class... Types>
  void move(std::variant<Types...>& value) {
    std::size_t index = move_index(value.index());
    ((index-- == 0 && !std::holds_alternative<Types>(value) ? void(value = Types()) : void()), ...);
    std::visit([&](auto& held) { move(held); }, value);
  }

  void operator()(const char* /*name*/, auto& member, unsigned /*style*/ = 0) { move(member); }
  void derived(const auto&... /*unused*/) {}
  void part(const char* /*name*/, auto& member) { move(member); }

  unsigned char move_index(unsigned char index) { return move(index), index; }
  std::size_t move_size(std::size_t count) { return move(count), available(count); }
  std::size_t available(std::size_t count) const {
    if (unread && count > unread->size()) refuse();
    return count;
  }
  [[noreturn, gnu::noinline]] static void refuse() { throw Error("a message is cut short"); }
  // Inlined, as most counts are then constants.
  [[gnu::always_inline]] void transfer(char* bytes, std::size_t count) {
    if (unread) {
      std::memcpy(bytes, unread->data(), available(count));
      return unread->remove_prefix(count);
    }
    written.put({bytes, count});
  }

  std::optional<std::string_view> unread{};  // set when reading
  TextBuffer written{};
};

template <class T>
std::string encode(const T& value) {
  Wire wire;
  wire.move(const_cast<T&>(value));
  return std::move(wire.written).take();
}

// Throws Error if the bytes are too few or too many.
template <class T>
T decode(std::string_view bytes) {
  T value{};
  Wire wire{bytes};
  wire.move(value);
  if (wire.unread != "") throw Error("a message runs on");
  return value;
}

}  // namespace loshu::host
