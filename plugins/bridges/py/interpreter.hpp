// The user's own Python, as a child process that runs start.py.
//
// A message is a length, then words that each end in NUL. Numbers in bulk follow their message as
// they lie in memory. loshu_bridge/channel.py is the other end.
#pragma once

#include <loshu/tile.hpp>

#include <sys/types.h>

#include <cstdio>
#include <span>
#include <string>
#include <vector>

namespace loshu {

using Words = std::vector<std::string>;

// If it ends, this process ends in the same way. So the host sees what it would of a C++ method.
class Interpreter {
 public:
  // Told of each that is started.
  static inline void (*on_start)(std::int32_t process) = nullptr;

  void send(const Words& message, std::span<const u64> numbers = {});
  Words receive();
  void receive(std::span<u64> numbers) { read(std::as_writable_bytes(numbers)); }

 private:
  friend class Lease;
  Interpreter();
  void read(std::span<std::byte> bytes);
  [[noreturn]] void end_likewise() const;

  pid_t pid_ = 0;
  bool is_out_of_step_ = false;  // it was left in the middle of an answer
  std::FILE* socket_ = nullptr;
  std::vector<char> buffer_;
};

// An interpreter for one thread, which is started if none is idle. It serves the methods of one
// folder, as those of another may import another file by the same name. While it waits for a base
// from its own folder, it answers for that base too.
class Lease {
 public:
  explicit Lease(const std::string& method_path);
  Lease(const Lease&) = delete;
  Lease& operator=(const Lease&) = delete;
  ~Lease();

  Interpreter& operator*() const { return *interpreter_; }

 private:
  std::string folder_;
  Interpreter* interpreter_;
  bool is_outermost_;
};

}  // namespace loshu
