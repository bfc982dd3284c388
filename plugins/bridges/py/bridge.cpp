// Makes a method or a measure of each file NAME.loshu.py. docs/python.md says what such a file
// holds.
#include <loshu/plugin.hpp>

#include "conversation.hpp"

#include <deque>
#include <stdexcept>

namespace loshu {
namespace {

// What Python says about a file. The first message is "method" or "measure". Throws the reason why
// it is neither.
std::vector<Words> describe_file(const std::string& path) {
  const Lease python(path);
  (*python).send({"describe", path});
  std::vector<Words> messages;
  Words said = (*python).receive();
  for (; said[0] != "end"; said = (*python).receive()) messages.push_back(said);
  if (std::stoi(said.at(1)) != LOSHU_OK) throw std::runtime_error(said.at(2));
  return messages;
}

// A copy that lives for good, as a plugin's description must.
const char* kept(const std::string& text) {
  static auto& texts = *new std::deque<std::string>;
  return texts.emplace_back(text).c_str();
}

class PythonMeasure : public loshu_measure {
 public:
  // `said` has the summary, the reference, the largest order, 1 for large integers, and its shapes.
  PythonMeasure(const loshu_source& source, const Words& said)
      : loshu_measure{LOSHU_MEASURE_HEADER,
                      .large_integers = said.at(4) == "1" ? 1U : 0U,
                      .name = kept(source.name),
                      .summary = kept(said.at(1)),
                      .reference = said.at(2).empty() ? nullptr : kept(said[2]),
                      .largest_order = std::stoull(said.at(3)),
                      .measure = ask,
                      .shapes = std::stoull(said.at(5))},
        path_(source.path) {}

 private:
  static loshu_status ask(const loshu_measure_request* request) {
    const std::string& path = static_cast<const PythonMeasure*>(request->measure)->path_;
    return detail::guarded(request, [&] { detail::check(ask_python(path, request)); });
  }

  std::string path_;
};

class PythonMethod : public loshu_method {
 public:
  PythonMethod(const loshu_source& source, const std::vector<Words>& messages)
      : loshu_method{}, path_(source.path) {
    abi_major = LOSHU_ABI_MAJOR;
    abi_minor = LOSHU_ABI_MINOR;
    size = sizeof(loshu_method);
    call_cost = 5000;                  // a round trip over the socket
    bytes_per_thread = u64{96} << 20;  // each thread has its own interpreter, with NumPy
    for (const Words& said : messages) {
      if (said[0] == "method") describe(said);
      if (said[0] == "parameter") add_parameter(said);
    }
    name = kept(source.name);
    pointers_.push_back(nullptr);
    parameters = pointers_.data();
  }

 private:
  static loshu_status ask(const char* question, const loshu_request* request,
                          const loshu_tile& tile = {}) {
    const std::string& path = static_cast<const PythonMethod*>(request->method)->path_;
    return detail::guarded(request,
                           [&] { detail::check(ask_python(question, path, request, tile)); });
  }

  // The summary, the orders, the reference and the shapes; then the names of its functions.
  void describe(const Words& said) {
    summary = kept(said.at(1));
    orders = kept(said.at(2));
    reference = said.at(3).empty() ? nullptr : kept(said[3]);
    shapes = std::stoull(said.at(4));
    timing_note = "in Python; includes the passing of its cells to loshu";
    const auto has = [&](const char* function) {
      return std::count(said.begin() + 5, said.end(), function) > 0;
    };
    supports = [](auto request) { return ask("supports", request); };
    if (has("claims")) claims = [](auto request) { return ask("claims", request); };
    if (has("cell")) fill = [](auto request, auto, auto at) { return ask("cell", request, *at); };
    if (has("build"))
      build = [](auto request, auto, auto at) { return ask("build", request, *at); };
    if (has("stages")) explain = [](auto request, auto) { return ask("stages", request); };
  }

  // As loshu_parameter has them.
  void add_parameter(const Words& said) {
    pointers_.push_back(&parameters_.emplace_back(
        loshu_parameter{sizeof(loshu_parameter), static_cast<std::uint32_t>(std::stoul(said.at(1))),
                        kept(said.at(2)), kept(said.at(3)), kept(said.at(4)), kept(said.at(5)),
                        std::stoll(said.at(6)), std::stoll(said.at(7)), 0}));
  }

  std::string path_;
  std::deque<loshu_parameter> parameters_;
  std::vector<const loshu_parameter*> pointers_;
};

}  // namespace
}  // namespace loshu

LOSHU_EXPORT loshu_status loshu_bridge(const loshu_source* source,
                                       const loshu_method** method) try {
  static auto& methods = *new std::deque<loshu::PythonMethod>;
  static auto& measures = *new std::deque<loshu::PythonMeasure>;
  loshu::Interpreter::on_start = source->add_interpreter;
  const auto messages = loshu::describe_file(source->path);
  if (messages.at(0)[0] == "measure")
    source->give_measure(source, &measures.emplace_back(*source, messages[0]));
  else
    *method = &methods.emplace_back(*source, messages);
  return LOSHU_OK;
} catch (const std::exception& error) {
  return source->fail(source, LOSHU_ERROR, error.what());
}
