#include "cli/output.hpp"

#include <loshu/orders.hpp>

#include "report/run_document.hpp"
#include "squares/inspect.hpp"
#include "squares/square_file.hpp"

#include <fcntl.h>
#include <unistd.h>

namespace loshu::host {

Flags output_flags(bool for_several) {
  Strings names;
  for (const FormatInfo& format : all_formats())
    if (!for_several || holds_several_squares(format.format)) names.emplace_back(format.name);
  return {{"format,f", "FORMAT", join_in_prose(names, "or") + " (default: table)", names},
          output_file_flag()};
}

Flag output_file_flag() {
  return {"output,o", "FILE", "write to this file; without -f, its extension picks the format"};
}

Flags progression_flags() {
  return {{"from", "K", "the value in the place of 1, such as 5, 0.5 or 1/2 (default: 1)"},
          {"by", "D", "the step from each value to the next, not 0 (default: 1)"}};
}

File open_input(const std::string& source) {
  return source == "-" ? File::duplicate(STDIN_FILENO, name_of_source(source))
                       : File(source, O_RDONLY);
}

std::string window_text(Shape shape, Rect part) {
  const Coordinates at = shape.coordinates(part.row);
  const unsigned row_axis = shape.dimensions() - 2;
  std::string text;
  for (unsigned axis = 0; axis < row_axis; ++axis) text += std::to_string(at[axis] + 1) + ",";
  return text + fmt::format("{}..{},{}..{}", at[row_axis] + 1, at[row_axis] + part.rows,
                            part.col + 1, part.col + part.cols);
}

void check_fits_screen(Shape shape, const WriteOptions& options) {
  constexpr u64 max_cells = 1'000'000;
  const Rect area = options.window.value_or(shape.sheet());
  if (!format_info(options.format).is_text())
    throw Error("that format is not text; give -o FILE, or redirect the output");
  if (const u64 cells = area.rows * area.cols; cells > max_cells)
    throw Error(
        fmt::format("over a million cells is too much for a terminal; give -o FILE, which takes "
                    "about {}, or see a part with generate --window {}",
                    format_bytes(bytes_as_text(cells, shape)),
                    window_text(shape, {0, 0, std::min<u64>(shape.layer_rows(), 10),
                                        std::min<u64>(shape.side(), 10)})));
}

void while_writing(const std::optional<std::string>& file, const std::function<void()>& work) {
  if (!file) return work();
  try {
    defer_interrupts(work);
  } catch (const Stopped&) {
    say_not_written(file);
    throw;
  }
}

u64 write_all_squares(SolutionStream& listing, const Question& question,
                      const Arguments& arguments) {
  const u64 order = question.order;
  const auto path = arguments.output_file();
  const WriteOptions options{.format = arguments.format_for(path),
                             .threads = 1,
                             .values = {.scale = question.scale},
                             .omit_header = true};
  if (!holds_several_squares(options.format))
    throw Error(fmt::format("{} holds just one square; use a format such as csv, json or npy",
                            format_info(options.format).name));
  check_writable(order, options);
  const auto encode = [&](const Matrix& square, const Verdict& verdict) {
    std::string text;
    write_square(square, &verdict, options, [&](std::string_view bytes) { text += bytes; });
    return text;
  };

  u64 count = 0;
  while_writing(path, [&] {
    SquareFile squares(front_end(), path, options.format, true);
    if (options.format == Format::npy) squares.begin_stack(order, std::nullopt);
    const bool may_reach_screen = !path && lseek(STDOUT_FILENO, 0, SEEK_CUR) < 0;
    while (const auto batch = listing.next(encode)) {
      std::string text;
      for (const std::string& square : *batch) text.append(squares.next_separator()).append(square);
      if (may_reach_screen && !text.empty()) clear_progress();
      squares.file().write(text);
    }
    squares.finish();
    count = squares.count();
  });
  if (count == 0) say_not_written(path);
  return count;
}

void print_summary(const Summary& summary, const std::optional<fs::path>& folder,
                   const Arguments& arguments) {
  print(run_document(summary, {.folder = folder, .details = arguments.has("details")}));
}

std::string name_squares(u64 order, Properties required, bool is_plural) {
  const Property kind = kind_for(required);
  const Strings further = (required - Properties::basic() - Properties{kind}).names();
  return fmt::format("{}normal {} square{} of order {}", further.empty() ? "" : join(further) + " ",
                     name_of(kind), is_plural ? "s" : "", order);
}

void print_count(const Count& count, bool as_json) {
  if (as_json) return print_json(count);
  const u64 squares = count.squares.value(), number = count.classes().value_or(squares);
  const std::string found =
      fmt::format("{} {}", number, name_squares(count.order, count.required, number != 1));
  const std::string apart = "with rotations and reflections counted apart";
  print({count.shard ? Blocks{Entry{fmt::format("{} in shard {}, {}", found, *count.shard, apart)}}
                     : Blocks{Entry{found + ", up to rotation and reflection"},
                              Entry{fmt::format("{} {}", squares, apart)}}});
}

}  // namespace loshu::host
