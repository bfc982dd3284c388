// A socket between two of loshu's processes. Each message is a length, then its bytes.
#pragma once

#include "support/files.hpp"

#include <optional>
#include <vector>

namespace loshu::host {

class Channel {
 public:
  explicit Channel(File socket = {}) : socket_(std::move(socket)) {}

  // Makes a new socket pair, keeps one end and returns the other. Throws FileError.
  File connect();

  int descriptor() const { return socket_.descriptor(); }

  // Sends a message, and copies of up to two file descriptors. If the peer has gone, nothing
  // happens until the next receive.
  void send(std::string message, const std::vector<int>& descriptors = {});

  // Waits for more bytes, and buffers them. Returns false once the peer has gone.
  bool receive();

  // Removes the next whole message from the buffer, if there is one. The view is valid until the
  // next receive. Throws Error for a length over `max_size`.
  std::optional<std::string_view> next_message(std::size_t max_size = std::string::npos);
  // Removes the file descriptors that came with the messages.
  std::vector<File> take_files() { return std::exchange(files_, {}); }

 private:
  File socket_;
  std::string buffer_;
  std::size_t consumed_ = 0;  // bytes at the buffer's start
  std::vector<File> files_;
};

}  // namespace loshu::host
