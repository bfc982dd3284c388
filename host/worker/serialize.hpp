// Turns values into bytes and back, for messages between loshu's processes. Both ends are the same
// build, so the bytes need no names or versions. A struct that is not trivially copyable lists its
// data in members(), or else in its `fields` function (model/fields.hpp).
//
// A library would be too slow for small jobs. Building a JSON tree takes longer than such a job
// does, and cereal's binary archive took three times as long as this for a message.
#pragma once

#include <loshu/error.hpp>

#include "model/fields.hpp"

#include <boost/mp11/algorithm.hpp>

#include <cstring>

namespace loshu::host {

// Passes each data member of a struct to `visit`.
template <class Visit>
struct MemberVisitor {
  template <class T>
  void visit_all(T& value) {
    if constexpr (requires { value.members(); }) {
      std::apply([&](auto&... members) { (visit(members), ...); }, value.members());
    } else {
      fields(value, *this);
    }
  }
  void operator()(const char* /*name*/, auto& member, unsigned /*style*/ = 0) { visit(member); }
  void part(const char* /*name*/, auto& member) { visit(member); }
  void derived(const auto&... /*unused*/) {}

  Visit& visit;
};

// Whether it is a vector of items that are copied as their bytes.
template <class T>
concept PlainVector = is_a<T, std::vector> && std::is_trivially_copyable_v<typename T::value_type>;

struct Serializer {
  template <class T>
  void operator()(const T& value) {
    Serializer& write = *this;
    if constexpr (std::is_trivially_copyable_v<T>) {
      bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else if constexpr (std::is_same_v<T, std::string>) {
      write(value.size());
      bytes += value;
    } else if constexpr (PlainVector<T>) {
      write(value.size());
      bytes.append(reinterpret_cast<const char*>(value.data()), value.size() * sizeof value[0]);
    } else if constexpr (is_a<T, std::vector> || is_a<T, ByName>) {
      write(value.size());
      for (const auto& item : value) write(item);
    } else if constexpr (is_a<T, std::optional>) {
      write(value.has_value());
      if (value) write(*value);
    } else if constexpr (is_a<T, std::variant>) {
      write(value.index());
      std::visit(write, value);
    } else {
      MemberVisitor<Serializer>{write}.visit_all(const_cast<T&>(value));
    }
  }

  std::string bytes;
};

// Throws Error if the bytes run out, or cannot be a value of the type.
struct Deserializer {
  template <class T>
  void operator()(T& value) {
    Deserializer& read = *this;
    if constexpr (std::is_trivially_copyable_v<T>) {
      std::memcpy(static_cast<void*>(&value), take(sizeof value).data(), sizeof value);
    } else if constexpr (std::is_same_v<T, std::string>) {
      value = take(read_size());
    } else if constexpr (PlainVector<T>) {
      value.resize(read_size());
      const std::string_view items = take(value.size() * sizeof value[0]);
      items.copy(reinterpret_cast<char*>(value.data()), items.size());
    } else if constexpr (is_a<T, std::vector> || is_a<T, ByName>) {
      value.resize(read_size());
      for (auto& item : value) read(item);
    } else if constexpr (is_a<T, std::optional>) {
      if (take(1)[0] != 0) read(value.emplace());
    } else if constexpr (is_a<T, std::variant>) {
      std::size_t index = 0;
      read(index);
      if (index >= std::variant_size_v<T>) throw Error("a message is of no known kind");
      boost::mp11::mp_with_index<std::variant_size_v<T>>(
          index, [&](auto constant) { read(value.template emplace<constant>()); });
    } else {
      MemberVisitor<Deserializer>{read}.visit_all(value);
    }
  }

  std::size_t read_size() {
    std::size_t size = 0;
    (*this)(size);
    require(size);
    return size;
  }
  std::string_view take(std::size_t count) {
    require(count);
    const std::string_view taken(unread.data(), count);
    unread.remove_prefix(count);
    return taken;
  }
  void require(std::size_t count) const {
    if (count > unread.size()) throw Error("a message is cut short");
  }

  std::string_view unread;
};

template <class T>
std::string serialize(const T& value) {
  Serializer write;
  write(value);
  return std::move(write.bytes);
}

// Throws Error if the bytes are too few or too many.
template <class T>
T deserialize(std::string_view bytes) {
  T value{};
  Deserializer read{bytes};
  read(value);
  if (!read.unread.empty()) throw Error("a message runs on");
  return value;
}

}  // namespace loshu::host
