// A socket between two of loshu's processes. Each message is a length, then its bytes.
#pragma once

#include "support/files.hpp"

#include <optional>
#include <vector>

namespace loshu::host {

class Channel {
 public:
  explicit Channel(File socket = {}) : socket_(std::move(socket)) {}

  // Returns the other end.
  File connect();

  int descriptor() const { return socket_.descriptor(); }

  // With copies of up to two descriptors. A peer that has gone is noticed when reading.
  void send(std::string message, const std::vector<int>& descriptors = {});

  // Waits for more bytes. False once the peer has gone.
  bool receive();
  // Whether it went without reading all that was sent to it.
  bool went_unread() const;

  // The next whole message received, if any; it lasts until the next receive. Throws Error if the
  // bytes cannot be one.
  std::optional<std::string_view> take();
  // The descriptors that have come.
  std::vector<File> take_files() { return std::exchange(files_, {}); }

 private:
  File socket_;
  std::string received_;
  std::size_t taken_ = 0;
  std::vector<File> files_;
  bool went_unread_ = false;
};

}  // namespace loshu::host
