#include "conversation.hpp"

#include <loshu/plugin/stages.hpp>

#include "files_used.hpp"

#include <bit>

#include <map>
#include <stdexcept>

namespace loshu {
namespace {

// Sets cells[k] to the base's cell at (rows[k], cols[k]). It reads their bounding rectangle if that
// wastes little, and otherwise recurses on each half of the list.
void gather(const Base& base, std::span<const u64> rows, std::span<const u64> cols, u64* cells) {
  constexpr u64 most_read_per_cell = 8, slack = 256;
  if (rows.empty()) return;
  const auto [top, bottom] = std::ranges::minmax(rows);
  const auto [left, right] = std::ranges::minmax(cols);
  const Rect around{top, left, bottom - top + 1, right - left + 1};
  const u64 most = most_read_per_cell * rows.size() + slack;
  if (bottom - top < most && right - left < most / around.rows) {
    const Cells read = base.read(around);
    for (std::size_t k = 0; k < rows.size(); ++k) cells[k] = read.at(rows[k], cols[k]);
    return;
  }
  const std::size_t half = rows.size() / 2;
  gather(base, rows.first(half), cols.first(half), cells);
  gather(base, rows.subspan(half), cols.subspan(half), cells + half);
}

// The status in an "end" message, for a method's request or a measure's. If the message has no
// reason, the call succeeded or the host already has one.
loshu_status final_status(const auto* request, const Message& message) {
  const loshu_status status = std::stoi(message.at(1));
  return message.size() > 2 ? request->fail(request, status, message[2].c_str()) : status;
}

std::string extents_text(const auto* request) {
  std::string text;
  for (const u64 extent : std::span(request->extents, request->dimensions))
    text += std::to_string(extent) + ' ';
  return text;
}

UseFile use_file_of(const auto* request) {
  return
      [request](const std::string& path) { return request->use_file(request, path.c_str()) != 0; };
}

class Conversation {
 public:
  Conversation(Interpreter& python, const loshu_request* request, Tile tile)
      : python_(python), request_(request), tile_(tile) {}

  loshu_status run() {
    for (;;) {
      const Message message = python_.receive();
      if (message[0] == "end") return final_status(request_, message);
      if (message[0] == "rows") {
        take_rows(std::stoull(message.at(1)));
      } else if (message[0] == "claim") {
        request_->claim(request_, message.at(1).c_str());
      } else if (!use_files_in(message, use_file_of(request_))) {
        answer(message);
      }
    }
  }

 private:
  void take_rows(u64 count) {
    if (count > tile_.rows - rows_taken_) throw std::runtime_error("Python sent too many rows");
    for (; count > 0; --count) python_.receive({tile_.line(rows_taken_++), tile_.cols});
    if (request_->method->build != nullptr) request_->progress(request_, rows_taken_, tile_.rows);
  }

  void answer(const Message& asked) try {
    const auto numbers = asked[0] == "stage" ? show_stage(asked) : answer_about_base(asked);
    python_.send({"answer", std::to_string(LOSHU_OK)}, numbers);
  } catch (const detail::HostFailure& failure) {
    python_.send({"answer", std::to_string(failure.status)});
  }

  // Each cell is a word: * if it is marked or else a space, then # and a number or " and a text.
  std::vector<u64> show_stage(const Message& asked) const {
    const u64 order = std::stoull(asked.at(2)), block = std::stoull(asked.at(3));
    const auto cell = [&](u64 i, u64 j) {
      const std::string& word = asked.at(4 + i * order + j);
      const bool is_marked = word.at(0) == '*';
      const std::string content = word.substr(2);
      return word[1] == '#' ? StageCell(std::stoll(content), is_marked)
                            : StageCell(content, is_marked);
    };
    Stages(request_).show(asked.at(1), order, cell, block);
    return {};
  }

  std::vector<u64> answer_about_base(const Message& asked) {
    const Request request(request_);
    const std::string& method = asked.at(1);
    const u64 order = std::stoull(asked.at(2));
    if (asked[0] == "base-supports") {
      detail::check(request.base_supports(method, order).status);
      return {};
    }
    if (asked[0] == "base-claims") return {request.base_claims(method, order, asked.at(3).c_str())};

    const u64 count = std::stoull(asked.at(3));
    std::vector<u64> rows(count), cols(count), cells(count);
    python_.receive(rows);
    python_.receive(cols);
    gather(base(method, order), rows, cols, cells.data());
    return cells;
  }

  const Base& base(const std::string& method, u64 order) {
    const std::pair key(method, order);
    if (!bases_.contains(key)) bases_.emplace(key, Request(request_).open_base(method, order));
    return bases_.at(key);
  }

  Interpreter& python_;
  const loshu_request* request_;
  Tile tile_;
  u64 rows_taken_ = 0;
  std::map<std::pair<std::string, u64>, Base> bases_;
};

}  // namespace

loshu_status ask_python(const char* question, const std::string& path, const loshu_request* request,
                        const loshu_tile& tile) {
  Message message{question, path, request->folder, extents_text(request)};
  for (const u64 number : {tile.row, tile.col, tile.rows, tile.cols})
    message.push_back(std::to_string(number));
  for (const auto* next = request->method->parameters; *next != nullptr; ++next) {
    const char* name = (*next)->name;
    message.push_back((*next)->type == LOSHU_INTEGER
                          ? std::to_string(Request(request).integer(name))
                          : Request(request).text(name));
  }
  if (message[0] == "supports") use_earlier_files(use_file_of(request));  // a request's first call
  const Lease python(path);
  python->send(message);
  return Conversation(*python, request, tile).run();
}

loshu_status ask_python(const std::string& path, const loshu_measure_request* request) {
  use_earlier_files(use_file_of(request));
  const Lease python(path);
  python->send({"measure", path, request->folder, extents_text(request)},
               {reinterpret_cast<const u64*>(request->cells),
                Shape::of(request->extents, request->dimensions).cell_count()});
  for (loshu_status given = LOSHU_OK;;) {
    const Message message = python->receive();
    if (message[0] == "end") return given != LOSHU_OK ? given : final_status(request, message);
    if (message[0] == "integer") given = request->give_digits(request, message.at(1).c_str());
    if (message[0] == "real")
      given = request->give_real(request, std::bit_cast<double>(std::stoull(message.at(1))));
    use_files_in(message, use_file_of(request));
  }
}

}  // namespace loshu
