// Results go to standard output, and messages and progress to standard error.
#pragma once

#include "model/json.hpp"
#include "support/screen.hpp"

namespace loshu::host {

extern const Screen out;

// A value with a list of fields, as one line of JSON.
void print_json(const auto& value) { out.put_line(json_of(value)); }

// One that is closed would be given to the next file opened, and results would be written to that.
void hold_standard_descriptors();

// These throw Error if the results could not be written.
void flush_results();
void close_results();

// "loshu: ..." on standard error.
void say(std::string_view message);

// On a terminal only, once the work has taken long enough to need a bar. Any output clears it.
void show_progress(double fraction, std::string_view caption);
void clear_progress();  // a signal handler may call it

}  // namespace loshu::host
