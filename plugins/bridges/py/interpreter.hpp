// The user's own Python, as a child process that runs start.py.
//
// A message is a length, then words that each end in NUL. Numbers in bulk follow their message as
// they lie in memory. loshu_bridge/channel.py is the other end.
//
// Cells cross the socket too. Shared memory would save a copy, but each nested call would need a
// part of its own.
#pragma once

#include <loshu/tile.hpp>

#include <sys/types.h>

#include <cstdio>
#include <span>
#include <string>
#include <vector>

namespace loshu {

using Message = std::vector<std::string>;

// If it ends, this process ends in the same way. So the host sees what it would of a C++ method.
class Interpreter {
 public:
  // Called with the id of each new interpreter's process.
  static inline void (*on_start)(std::int32_t process) = nullptr;

  void send(const Message& message, std::span<const u64> numbers = {});
  Message receive();
  void receive(std::span<u64> numbers) { read(std::as_writable_bytes(numbers)); }

 private:
  friend class Lease;
  Interpreter();
  void read(std::span<std::byte> bytes);
  [[noreturn]] void exit_as_python_did() const;

  pid_t pid_ = 0;
  bool is_out_of_sync_ = false;  // it was left in the middle of an answer
  std::FILE* socket_ = nullptr;
  std::vector<char> buffer_;
};

// Borrows an interpreter for this thread, and starts one if none is idle. An interpreter serves the
// methods of one folder, as two folders may hold different modules of the same name. If a method
// asks for a base from its own folder, the same interpreter answers, in a nested call.
class Lease {
 public:
  explicit Lease(const std::string& method_path);
  Lease(const Lease&) = delete;
  Lease& operator=(const Lease&) = delete;
  ~Lease();

  Interpreter& operator*() const { return *interpreter_; }
  Interpreter* operator->() const { return interpreter_; }

 private:
  std::string folder_;
  Interpreter* interpreter_;
  bool is_outermost_;
};

}  // namespace loshu
