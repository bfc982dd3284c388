// The names of properties, and what is known about them without looking at a square.
#pragma once

#include <loshu/shape.hpp>

#include <bit>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace loshu {

// New properties go at the end. docs/properties.md defines each.
enum class Property : unsigned {
  semi_magic,
  magic,
  distinct,
  consecutive,
  normal,
  associative,
  pandiagonal,
  ultramagic,
  compact,
  complete,
  most_perfect,
  bent_diagonal,
  franklin,
  concentric,
  bordered,
  self_complementary,
  bimagic,
  trimagic,
  antimagic,
  multiplicative,
  prime,
  diagonal,
  pantriagonal,
  nasik,
};

std::string_view name_of(Property property);
std::string_view meaning_of(Property property);  // a few plain words
std::optional<Property> property_named(std::string_view name);

class Properties {
  using Bits = std::uint32_t;

 public:
  constexpr Properties() = default;
  constexpr Properties(std::initializer_list<Property> members) {
    for (const Property member : members) set(member, true);
  }

  static Properties all();
  // Those that are defined for this shape. No other is ever tested, or undecided.
  static Properties of(Shape shape);
  // The five that verification itself decides.
  static constexpr Properties basic() {
    using enum Property;
    return {semi_magic, magic, distinct, consecutive, normal};
  }

  constexpr void set(Property property, bool member) {
    bits_ = member ? bits_ | bit(property) : bits_ & ~bit(property);
  }
  constexpr bool has(Property property) const { return (bits_ & bit(property)) != 0; }
  constexpr bool has_all(Properties others) const { return (others - *this).empty(); }
  constexpr bool empty() const { return bits_ == 0; }

  void for_each(auto visit) const {
    for (Bits rest = bits_; rest != 0; rest &= rest - 1)
      visit(static_cast<Property>(std::countr_zero(rest)));
  }
  std::vector<Property> members() const;
  std::vector<std::string> names() const;

  constexpr Properties operator|(Properties other) const { return from(bits_ | other.bits_); }
  constexpr Properties operator&(Properties other) const { return from(bits_ & other.bits_); }
  constexpr Properties operator-(Properties other) const { return from(bits_ & ~other.bits_); }
  bool operator==(const Properties&) const = default;

 private:
  static constexpr Bits bit(Property property) {
    return Bits{1} << static_cast<unsigned>(property);
  }
  static constexpr Properties from(Bits bits) {
    Properties result;
    result.bits_ = bits;
    return result;
  }
  Bits bits_ = 0;
};

// What a plugin's square must be.
inline constexpr Properties normal_magic{Property::magic, Property::normal};

// Adds all that follows: an ultramagic square is associative and pandiagonal, and so on.
Properties with_implied(Properties properties);

// The same, with those of the basic five that they rest on: a pandiagonal square must be magic.
Properties with_prerequisites(Properties properties);

// The theorem by which no normal magic array of this shape has these properties, if one is known.
std::optional<std::string> why_none_exists(Shape shape, Properties properties);

// "nasik is tested only for cubes", if one of these is not defined for the shape.
std::optional<std::string> why_undefined(Shape shape, Properties properties);

}  // namespace loshu
