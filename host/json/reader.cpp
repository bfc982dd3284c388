#include "json/reader.hpp"

#include <loshu/orders.hpp>

#include "json/upgrade.hpp"

#include <fmt/format.h>

#include <cmath>

namespace loshu::host {
namespace {

Wide parse_digits(std::string_view text, unsigned base) {
  const std::string_view unsigned_text = text.substr(text.starts_with('-') ? 1 : 0);
  bool is_number = !unsigned_text.empty() && text.size() <= 32;
  Wide number = 0;
  for (const char digit : unsigned_text) {
    const auto value = static_cast<unsigned>(digit <= '9' ? digit - '0' : digit - 'a' + 10);
    is_number &= value < base && (digit <= '9' || digit >= 'a');
    if (is_number) number = static_cast<Wide>(static_cast<__uint128_t>(number) * base + value);
  }
  if (!is_number) throw Error(fmt::format("'{}' is not a number", text));
  return unsigned_text == text ? number : -number;
}

std::string_view without_byte_order_mark(std::string_view text) {
  return text.substr(text.starts_with("\xef\xbb\xbf") ? 3 : 0);
}

}  // namespace

bool JsonParser::is_json(std::string_view text) {
  text = without_byte_order_mark(text);
  return parser_.parse(text.data(), text.size()).error() == simdjson::SUCCESS;
}

JsonValue JsonParser::parse(std::string_view text, int newest_schema) {
  text = without_byte_order_mark(text);
  JsonValue json;
  if (parser_.parse(text.data(), text.size()).get(json) != simdjson::SUCCESS || !json.is_object())
    throw Error("it is not a JSON object in UTF-8");
  int schema = 0;
  JsonReader{json}("schema", schema);
  if (schema > newest_schema)
    throw Error(fmt::format("it has schema {}, and this loshu reads up to {}; use a newer loshu",
                            schema, newest_schema));
  return json;
}

Record JsonParser::parse_record(std::string line) {
  const JsonValue json = parse(line, record_schema);
  JsonReader field(json);
  int schema = 0;
  field("schema", schema);
  Record record;
  if (schema < record_schema) {
    record = upgrade_record(json);
  } else {
    fields(record, field);
    record.stored_line = std::move(line);
  }
  // Properties that were added after the record was written are undecided too.
  std::optional<Properties> tested;
  field("tested", tested);
  if (record.verdict) record.verdict->shape = record.shape;
  if (record.verdict && tested) record.verdict->undecided = Properties::of(record.shape) - *tested;
  if (record.picture && !record.picture->fits(record.shape))
    throw Error("its picture does not have its shape");
  return record;
}

std::optional<JsonValue> JsonReader::find(std::string_view name) {
  for (std::size_t left = object_.size(); left > 0; --left) {
    if (next_ == object_.end()) next_ = object_.begin();
    const auto field = next_++;
    if (field.key_equals(name))
      return field.value().is_null() ? std::nullopt : std::optional(field.value());
  }
  return std::nullopt;
}

void JsonReader::refuse(std::string_view name, std::string_view fault) {
  throw Error(fmt::format("its '{}' is {}", name, fault));
}

u64 JsonReader::number_in(JsonValue text, unsigned style) {
  return static_cast<u64>(parse_digits(text, (style & as_hex) != 0 ? 16 : 10));
}

// Some programs write 5.0 for 5.
Wide JsonReader::integer_in(JsonValue json) {
  if (json.is_int64()) return i64{json};
  if (json.is_string())
    if (const Wide number = parse_digits(json, 10); is_too_large_for_json(number)) return number;
  const double number = json;
  const bool is_whole = std::trunc(number) == number && std::abs(number) < 0x1p53;
  return is_whole ? static_cast<Wide>(number) : u64{json};
}

void JsonReader::read(JsonValue json, Wide& number) { number = parse_digits(json, 10); }

void JsonReader::read(JsonValue json, Number& number) {
  number = json.is_string()  ? Number::of_digits(json)
           : json.is_int64() ? Number{i64{json}}
                             : Number::of_real(json);
}

void JsonReader::read(JsonValue json, Shape& shape) {
  std::vector<u64> extents;
  json.is_array() ? read(json, extents) : extents.assign(2, static_cast<u64>(integer_in(json)));
  shape = checked_shape(extents);
}

void JsonReader::read(JsonValue json, Status& status) {
  status = static_cast<Status>(index_among("status", json, status_names()));
}

void JsonReader::read(JsonValue json, ParameterType& type) {
  type = static_cast<ParameterType>(LOSHU_INTEGER + index_among("type", json, type_names()));
}

// Names from a later release are ignored.
void JsonReader::read(JsonValue json, Properties& properties) {
  for (const std::string_view name : simdjson::dom::array(json))
    if (const auto property = property_named(name)) properties.set(*property, true);
}

void JsonReader::read(JsonValue json, Params& params) {
  const simdjson::dom::object object = json;
  params.reserve(object.size());
  for (const auto [key, stored] : object) {
    Value& value = params.emplace_back(Param{std::string(key), {}}).value;
    if (stored.is_number()) read(stored, value.emplace<i64>());
    if (stored.is_string()) read(stored, value.emplace<std::string>());
    if (const auto number = stored.is_string() ? large_integer_in(stored) : std::nullopt)
      value = *number;
    if (stored.is_array()) read(stored, value.emplace<Strings>());
  }
}

void JsonReader::read(JsonValue json, Settings& settings) {
  for (const auto [name, text] : simdjson::dom::object(json)) settings.set(name, text);
}

}  // namespace loshu::host
