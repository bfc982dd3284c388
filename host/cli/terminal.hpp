// Results go to standard output, and messages and progress to standard error.
#pragma once

#include "document/render.hpp"
#include "json/writer.hpp"

namespace loshu::host {

// Whether standard output is a terminal that wants colour.
bool has_colour();

// These write to standard output. The first two take the text as it is.
void put(std::string_view text);
inline void put_line(const std::string& line) { put(line + '\n'); }
inline void print(const Document& document) { put(to_text(document, has_colour())); }

// Prints a value that has a list of fields, as one line of JSON.
void print_json(const auto& value) { put_line(json_of(value)); }

// Opens /dev/null on any standard descriptor that is closed. Otherwise the next file opened would
// take its number, and get the output.
void reserve_standard_descriptors();

// These throw Error if the results could not be written.
void flush_results();
void close_results();

// Prints "loshu: ..." on standard error.
void say(std::string_view message);

// Draws a progress bar, but only on a terminal and once the work has taken a while. Any output
// clears it.
void show_progress(double fraction, std::string_view caption);
void clear_progress();  // a signal handler may call it

}  // namespace loshu::host
