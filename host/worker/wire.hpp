// Values as bytes. Both ends are one build, so fields need no names or versions. A type says what
// it holds by its list of fields or, if it is never stored, by members().
#pragma once

#include <loshu/error.hpp>

#include "model/fields.hpp"

#include <optional>
#include <tuple>
#include <variant>
#include <vector>

namespace loshu::host {

// `Bytes` moves memory to or from the message, so one function serves for writing and reading.
// A size or an index is moved first; when it is read, it shapes the value that is then filled.
template <class Bytes>
struct Wire : Bytes {
  void operator()(const char* /*name*/, auto& member, unsigned /*style*/ = 0) { move(member); }
  void derived(const auto&... /*unused*/) {}
  void part(const char* /*name*/, auto& member) { move(member); }

  template <class T>
  void move(T& value) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      this->transfer(reinterpret_cast<char*>(&value), sizeof value);
    } else if constexpr (requires { value.members(); }) {
      std::apply([this](auto&... members) { (move(members), ...); }, value.members());
    } else {
      fields(value, *this);
    }
  }
  void move(std::string& text) {
    text.resize(move_size(text.size()));
    this->transfer(text.data(), text.size());
  }
  template <class T>
  void move(std::vector<T>& items) {
    items.resize(move_size(items.size()));
    for (T& item : items) move(item);
  }
  template <class T>
  void move(std::optional<T>& value) {
    if (move_index(value.has_value()) != 0) move(value ? *value : value.emplace());
  }
  template <class... Types>
  void move(std::variant<Types...>& value) {
    const auto move_as = [&]<class T>(T* held) {
      move(held ? *held : value.template emplace<T>());
    };
    std::size_t index = move_index(value.index());
    ((index-- == 0 ? move_as(std::get_if<Types>(&value)) : void()), ...);
  }
  template <class A, class B>
  void move(std::pair<A, B>& pair) {
    move(pair.first);
    move(pair.second);
  }

  unsigned char move_index(unsigned char index) { return move(index), index; }
  std::size_t move_size(std::size_t size) { return move(size), this->expect(size), size; }
};

struct WireWriting {
  void expect(std::size_t /*count*/) {}
  void transfer(const char* from, std::size_t count) { bytes.append(from, count); }
  std::string bytes;
};

struct WireReading {
  void expect(std::size_t count) const {
    if (count > bytes.size()) throw Error("a message is cut short");
  }
  void transfer(char* to, std::size_t count) {
    expect(count);
    bytes.remove_prefix(bytes.copy(to, count));
  }
  std::string_view bytes;
};

template <class T>
std::string encode(T value) {
  Wire<WireWriting> wire;
  wire.move(value);
  return std::move(wire.bytes);
}

// Throws Error if the bytes are too few.
template <class T>
T decode(std::string_view bytes) {
  T value{};
  Wire<WireReading>{{bytes}}.move(value);
  return value;
}

}  // namespace loshu::host
