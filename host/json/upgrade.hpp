// The one place that knows what past releases stored.
#pragma once

#include "json/reader.hpp"

namespace loshu::host {

// Reads a record of schema 1, from release 1.0 or 1.1, as today's Record.
Record upgrade_record(JsonValue json);

// The properties of the squares that a stored count counted, given its `require` field.
Properties upgrade_counted_properties(Properties required, JsonReader& count);

}  // namespace loshu::host
