#include "worker/wire.hpp"

#include <cstring>

namespace loshu::host {
namespace {

// Each type lists its fields once, for writing and reading alike.
void fields(auto& io, Choice& x) { io(x.method, x.params); }
void fields(auto& io, Job& x) {
  io(x.task, x.choice, x.order, x.settings, x.folder, x.path, x.orders, x.required, x.picture,
     x.loop, x.verify_first, x.writing);
}
void fields(auto& io, Problem& x) { io(x.kind, x.message, x.index, x.value); }
void fields(auto& io, Judgement& x) {
  io(x.holds, x.undecided, x.constant, x.seed, x.likely_typo, x.false_pass_bound, x.problems,
     x.digest, x.canonical_digest);
}
void fields(auto& io, Timing& x) { io(x.construct_cpu, x.wall, x.wall_min, x.peak_bytes); }
void fields(auto& io, Sample& x) { io(x.order, x.rows, x.cols, x.cells); }
void fields(auto& io, Refusal& x) { io(x.order, x.reason, x.methods_used); }
void fields(auto& io, Reply& x) {
  Record& record = x.record;
  io(record.status, record.reason, record.judgement, record.claims, record.timing, record.picture,
     x.methods_used, x.refusals, x.detail);
}

// `Bytes` moves memory to or from the message. A size or flag is moved first, and when it is read
// it shapes the value that is then filled.
template <class Bytes>
struct Archive : Bytes {
  void operator()(auto&... values) { (move(values), ...); }

  template <class T>
  void move(T& value) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      this->transfer(&value, sizeof value);
    } else {
      fields(*this, value);
    }
  }
  template <class T>
  void move(std::optional<T>& value) {
    unsigned char present = value.has_value();
    move(present);
    if (present != 0) move(value ? *value : value.emplace());
  }
  template <class T>
  void move(std::vector<T>& items) {
    items.resize(move_size(items.size()));
    for (T& item : items) move(item);
  }
  void move(std::string& text) {
    text.resize(move_size(text.size()));
    this->transfer(text.data(), text.size());
  }
  void move(Json& json) {
    std::string cbor;
    if (!json.is_null()) Json::to_cbor(json, cbor);
    move(cbor);
    if (Bytes::reads) json = cbor.empty() ? Json() : Json::from_cbor(cbor);
  }

  std::size_t move_size(std::size_t size) {
    move(size);
    this->expect(size);
    return size;
  }
};

struct Writing {
  static constexpr bool reads = false;
  void expect(std::size_t /*count*/) {}
  void transfer(const void* from, std::size_t count) {
    bytes.append(static_cast<const char*>(from), count);
  }
  std::string bytes;
};

struct Reading {
  static constexpr bool reads = true;
  void expect(std::size_t count) const {
    if (count > bytes.size()) throw Error("a message is cut short");
  }
  void transfer(void* to, std::size_t count) {
    expect(count);
    std::memcpy(to, bytes.data(), count);
    bytes.remove_prefix(count);
  }
  std::string_view bytes;
};

}  // namespace

std::string encode(Message message) {
  Archive<Writing> archive;
  archive.bytes += static_cast<char>(message.index());
  std::visit(archive, message);
  return std::move(archive.bytes);
}

Message decode(std::string_view bytes) {
  constexpr std::array<Message (*)(), 4> empty{
      [] { return Message(std::in_place_type<Json>); }, [] { return Message(Job{}); },
      [] { return Message(Beat{}); }, [] { return Message(Reply{}); }};
  Message message = empty.at(static_cast<unsigned char>(bytes.at(0)))();
  Archive<Reading> archive{{bytes.substr(1)}};
  std::visit(archive, message);
  return message;
}

}  // namespace loshu::host
