#include "model/json.hpp"

#include <loshu/orders.hpp>

#include <fmt/format.h>

namespace loshu::host {
namespace {

// What release 1.0 knew. Its records do not say what they tested: all these, but for the undecided.
Properties properties_of_release_1_0() {
  Properties known;
  for (const Property property : Properties::all().members())
    known.set(property, property <= Property::trimagic);
  return known;
}

Wide parse_digits(const Json& json, unsigned base) {
  const std::string_view text = json.get_ref<const std::string&>();
  const std::string_view digits = std::string_view("0123456789abcdef").substr(0, base),
                         size = text.substr(text.starts_with('-') ? 1 : 0);
  if (size.empty() || size.size() > 30 || size.find_first_not_of(digits) != size.npos)
    throw Error(fmt::format("'{}' is not a number", text));
  Wide number = 0;
  for (const char digit : size) number = number * base + digits.find(digit);
  return size == text ? number : -number;
}

}  // namespace

std::string json_text(const Json& json, int indent) {
  return json.dump(indent, ' ', true, Json::error_handler_t::replace);
}

bool is_json(std::string_view text) { return !Json::parse(text, nullptr, false).is_discarded(); }

Json parse_stored(std::string_view text) {
  Json json = Json::parse(text);
  int schema = 0;
  JsonReader{json}("schema", schema);
  if (schema > schema_version)
    throw Error(fmt::format("it has schema {}, and this loshu reads up to {}; use a newer loshu",
                            schema, schema_version));
  return json;
}

Record parse_record(std::string line) {
  const Json json = parse_stored(line);
  const JsonReader field(json);
  Record record;
  fields(record, field);
  if (record.verdict) {
    // Properties that were added after the record was written are undecided too.
    std::optional<Properties> tested;
    field("tested", tested);
    Properties& undecided = record.verdict->undecided;
    undecided = Properties::all() - tested.value_or(properties_of_release_1_0() - undecided);
  }
  if (const auto& picture = record.picture;
      picture && (picture->side == 0 || picture->side > largest_order ||
                  picture->cells.size() != picture->side * picture->side))
    throw Error("its picture is not square");
  record.stored_line = std::move(line);
  return record;
}

void JsonWriter::add(const char* name, Json value, unsigned style) {
  auto& members = object_.get_ref<Json::object_t&>();
  if (members.empty()) members.reserve(40);  // growing would copy every value
  if (!value.is_null() || (style & omitted_if_null) == 0)
    members.emplace_back(name, std::move(value));
}

Json JsonWriter::of(const std::string& text, unsigned style) {
  return text.empty() && (style & null_if_empty) != 0 ? Json() : Json(text);
}

Json JsonWriter::of(double number, unsigned style) {
  return number == 0 && (style & null_if_empty) != 0 ? Json() : Json(number);
}

Json JsonWriter::of(u64 number, unsigned style) {
  if ((style & as_hex) != 0) return fmt::format("{:016x}", number);
  return (style & as_text) != 0 ? Json(std::to_string(number)) : Json(number);
}

Json JsonWriter::of(Wide number, unsigned /*style*/) { return to_string(number); }
Json JsonWriter::of(Properties properties, unsigned /*style*/) { return of(properties.names()); }

Json JsonWriter::of(const Params& params, unsigned /*style*/) {
  Json object = Json::object();
  for (const auto& [key, value] : params) object[key] = of(value);
  return object;
}

Json JsonWriter::of(const Settings& settings, unsigned /*style*/) {
  Json object = Json::object();
  for (const auto& [name, text] : settings.as_typed()) object[name] = text;
  return object;
}

const Json* JsonReader::find(const char* name, bool required) const {
  const auto found = object_.find(name);
  if (found != object_.end() && !found->is_null()) return &*found;
  if (required) throw Error(fmt::format("it has no '{}'", name));
  return nullptr;
}

void JsonReader::read(const Json& json, u64& number, unsigned style) {
  if ((style & (as_hex | as_text)) == 0) return void(json.get_to(number));
  number = static_cast<u64>(parse_digits(json, (style & as_hex) != 0 ? 16 : 10));
}

void JsonReader::read(const Json& json, Wide& number, unsigned /*style*/) {
  number = parse_digits(json, 10);
}

void JsonReader::read(const Json& json, Status& status, unsigned /*style*/) {
  status = static_cast<Status>(index_among("status", json.get<std::string>(), status_names()));
}

// Names from a later release are ignored.
void JsonReader::read(const Json& json, Properties& properties, unsigned /*style*/) {
  for (const Json& name : json)
    if (const auto property = property_named(name.get_ref<const std::string&>()))
      properties.set(*property, true);
}

void JsonReader::read(const Json& json, Params& params, unsigned /*style*/) {
  for (const auto& [key, stored] : json.get_ref<const Json::object_t&>()) {
    Value& value = params.emplace_back(key, Value()).second;
    if (stored.is_number()) value = stored.get<i64>();
    if (stored.is_string()) value = stored.get<std::string>();
    if (stored.is_array()) read(stored, value.emplace<Words>(), 0);
  }
}

void JsonReader::read(const Json& json, Settings& settings, unsigned /*style*/) {
  for (const auto& [name, text] : json.get_ref<const Json::object_t&>())
    settings.set(name, text.get<std::string>());
}

}  // namespace loshu::host
