// Makes a method or a measure of each file NAME.loshu.py; docs/plugins.md says what one holds. The
// host finds this library by the file's extension, and loads it only if there is such a file.
//
// It does not link to Python. It starts the user's own as a child of the worker (interpreter.hpp),
// and the host needs no special case for that:
// - If an interpreter dies, the worker ends in the same way, so the usual rules for faults apply.
// - Each interpreter is reported to the host, which counts its memory as the job's.
// - What a call and a thread cost is declared, as any method may declare it.
#include <loshu/plugin.hpp>

#include "conversation.hpp"

#include <deque>
#include <stdexcept>

namespace loshu {
namespace {

// Python's description of a file. The first message starts with "method" or "measure". If the file
// is neither, this throws the reason.
std::vector<Message> describe_file(const std::string& path) {
  const Lease python(path);
  python->send({"describe", path});
  std::vector<Message> messages;
  Message message = python->receive();
  for (; message[0] != "end"; message = python->receive()) messages.push_back(message);
  if (std::stoi(message.at(1)) != LOSHU_OK) throw std::runtime_error(message.at(2));
  return messages;
}

// A copy that is never freed, as a plugin's description must outlive every call.
const char* permanent(const std::string& text) {
  static auto& texts = *new std::deque<std::string>;
  return texts.emplace_back(text).c_str();
}

class PythonMeasure : public loshu_measure {
 public:
  // `message` has the summary, the reference, the largest order, 1 for large integers, the shapes.
  PythonMeasure(const loshu_source& source, const Message& message)
      : loshu_measure{LOSHU_MEASURE_HEADER,
                      .large_integers = message.at(4) == "1" ? 1U : 0U,
                      .name = permanent(source.name),
                      .summary = permanent(message.at(1)),
                      .reference = message.at(2).empty() ? nullptr : permanent(message[2]),
                      .largest_order = std::stoull(message.at(3)),
                      .measure = ask,
                      .shapes = std::stoull(message.at(5))},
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
  PythonMethod(const loshu_source& source, const std::vector<Message>& messages)
      : loshu_method{}, path_(source.path) {
    abi_major = LOSHU_ABI_MAJOR;
    abi_minor = LOSHU_ABI_MINOR;
    size = sizeof(loshu_method);
    call_cost = 5000;                  // a round trip over the socket
    bytes_per_thread = u64{96} << 20;  // each thread has its own interpreter, with NumPy
    for (const Message& message : messages) {
      if (message[0] == "method") describe(message);
      if (message[0] == "parameter") add_parameter(message);
    }
    name = permanent(source.name);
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

  // `message` has the summary, the orders, the reference, the shapes, then each function's name.
  void describe(const Message& message) {
    summary = permanent(message.at(1));
    orders = permanent(message.at(2));
    reference = message.at(3).empty() ? nullptr : permanent(message[3]);
    shapes = std::stoull(message.at(4));
    timing_note = "in Python; includes the passing of its cells to loshu";
    const auto has = [&](const char* function) {
      return std::count(message.begin() + 5, message.end(), function) > 0;
    };
    supports = [](auto request) { return ask("supports", request); };
    if (has("claims")) claims = [](auto request) { return ask("claims", request); };
    if (has("cell")) fill = [](auto request, auto, auto at) { return ask("cell", request, *at); };
    if (has("build"))
      build = [](auto request, auto, auto at) { return ask("build", request, *at); };
    if (has("stages")) explain = [](auto request, auto) { return ask("stages", request); };
  }

  // `message` has the fields of loshu_parameter in order, from `type` to `greatest`.
  void add_parameter(const Message& message) {
    pointers_.push_back(&parameters_.emplace_back(loshu_parameter{
        sizeof(loshu_parameter), static_cast<std::uint32_t>(std::stoul(message.at(1))),
        permanent(message.at(2)), permanent(message.at(3)), permanent(message.at(4)),
        permanent(message.at(5)), std::stoll(message.at(6)), std::stoll(message.at(7)), 0}));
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
