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
                         unsigned_text = text.substr(text.starts_with('-') ? 1 : 0);
  if (unsigned_text.empty() || text.size() > 32 ||
      unsigned_text.find_first_not_of(digits) != text.npos)
    throw Error(fmt::format("'{}' is not a number", text));
  Wide number = 0;
  for (const char digit : unsigned_text) number = number * base + digits.find(digit);
  return unsigned_text == text ? number : -number;
}

}  // namespace

std::string json_text(const Json& json, int indent) {
  return json.dump(indent, ' ', true, Json::error_handler_t::replace);
}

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
  const JsonReader field{json};
  Record record;
  fields(record, field);
  if (record.name.empty()) record.name = record.short_name;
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
  if ((style & null_if_empty) != 0 && value == Json(value.type())) value = nullptr;
  if (value.is_null() && (style & omitted_if_null) != 0 && !for_csv) return;
  // Without the 0x, a spreadsheet would take some digests for numbers.
  if (!value.is_null() && (style & as_hex) != 0)
    value = fmt::format("{}{:016x}", for_csv ? "0x" : "", value.get<u64>());
  if (!value.is_null() && (style & as_text) != 0) value = json_text(value);
  auto& members = object.get_ref<Json::object_t&>();
  if (members.empty()) members.reserve(48);  // growing would copy every value
  members.emplace_back(name, std::move(value));
}

Json json_of(Wide number) { return to_string(number); }
Json json_of(Properties properties) { return json_of(properties.names()); }

Json json_of(const Params& params) {
  Json object = Json::object();
  for (const auto& [key, value] : params) object[key] = json_of(value);
  return object;
}

Json json_of(const Settings& settings) {
  Json object = Json::object();
  for (const auto& [name, text] : settings.as_typed()) object[name] = text;
  return object;
}

const Json* JsonReader::find(const char* name, bool required) const {
  const auto found = object.find(name);
  if (found != object.end() && !found->is_null()) return &*found;
  if (required) throw Error(fmt::format("it has no '{}'", name));
  return nullptr;
}

Json JsonReader::number_in(const Json& text, unsigned style) {
  return static_cast<u64>(parse_digits(text, (style & as_hex) != 0 ? 16 : 10));
}

void JsonReader::read(const Json& json, Wide& number) { number = parse_digits(json, 10); }

void JsonReader::read(const Json& json, Status& status) {
  status = static_cast<Status>(index_among("status", json.get<std::string>(), status_names()));
}

// Names from a later release are ignored.
void JsonReader::read(const Json& json, Properties& properties) {
  for (const Json& name : json)
    if (const auto property = property_named(name.get_ref<const std::string&>()))
      properties.set(*property, true);
}

void JsonReader::read(const Json& json, Params& params) {
  for (const auto& [key, stored] : json.get_ref<const Json::object_t&>()) {
    Value& value = params.emplace_back(Param{key, {}}).value;
    if (stored.is_number()) value = stored.get<i64>();
    if (stored.is_string()) value = stored.get<std::string>();
    if (stored.is_array()) read(stored, value.emplace<Words>());
  }
}

void JsonReader::read(const Json& json, Settings& settings) {
  for (const auto& [name, text] : json.get_ref<const Json::object_t&>())
    settings.set(name, text.get<std::string>());
}

}  // namespace loshu::host
