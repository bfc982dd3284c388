#include "worker/channel.hpp"

#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cstring>

namespace loshu::host {
namespace {

using Length = std::uint32_t;

// What sendmsg and recvmsg take: some bytes, and room for descriptors.
struct SocketMessage : msghdr {
  explicit SocketMessage(std::span<char> buffer) : msghdr{}, bytes{buffer.data(), buffer.size()} {
    msg_iov = &bytes;
    msg_iovlen = 1;
    msg_control = control.data();
  }
  iovec bytes;
  alignas(cmsghdr) std::array<char, CMSG_SPACE(2 * sizeof(int))> control{};
};

}  // namespace

File Channel::connect() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw FileError("cannot start a worker");
  socket_ = File(ends[0], "a worker's channel");
  return {ends[1], "a worker's channel"};
}

void Channel::send(std::string message, const std::vector<int>& descriptors) {
  const auto length = static_cast<Length>(message.size());
  message.insert(0, reinterpret_cast<const char*>(&length), sizeof length);
  for (std::span<char> rest = message; !rest.empty();) {
    SocketMessage part(rest);
    const bool is_first_part = rest.size() == message.size();
    if (is_first_part && !descriptors.empty()) {
      const auto size = std::span(descriptors).size_bytes();
      part.msg_controllen = CMSG_SPACE(size);
      cmsghdr* header = CMSG_FIRSTHDR(&part);
      *header = {CMSG_LEN(size), SOL_SOCKET, SCM_RIGHTS};
      std::memcpy(CMSG_DATA(header), descriptors.data(), size);
    }
    const ssize_t count = TEMP_FAILURE_RETRY(sendmsg(descriptor(), &part, MSG_NOSIGNAL));
    if (count < 0) {
      if (errno != EPIPE && errno != ECONNRESET) throw FileError("cannot use a worker's channel");
      return;
    }
    rest = rest.subspan(static_cast<std::size_t>(count));
  }
}

bool Channel::receive() {
  buffer_.erase(0, std::exchange(consumed_, 0));
  std::array<char, 1 << 16> buffer;
  SocketMessage part(buffer);
  part.msg_controllen = part.control.size();
  const ssize_t count = TEMP_FAILURE_RETRY(recvmsg(descriptor(), &part, MSG_CMSG_CLOEXEC));
  if (count <= 0) return false;
  buffer_.append(buffer.data(), static_cast<std::size_t>(count));
  if (const cmsghdr* header = CMSG_FIRSTHDR(&part)) {
    std::vector<int> descriptors((header->cmsg_len - CMSG_LEN(0)) / sizeof(int));
    std::memcpy(descriptors.data(), CMSG_DATA(header), std::span(descriptors).size_bytes());
    for (const int descriptor : descriptors) files_.emplace_back(descriptor, "the output");
  }
  return true;
}

std::optional<std::string_view> Channel::next_message(std::size_t max_size) {
  const std::string_view rest = std::string_view(buffer_).substr(consumed_);
  Length length = 0;
  if (rest.size() < sizeof length) return std::nullopt;
  std::memcpy(&length, rest.data(), sizeof length);
  if (length > max_size) throw Error("a message is too long");
  if (rest.size() - sizeof length < length) return std::nullopt;
  consumed_ += sizeof length + length;
  return rest.substr(sizeof length, length);
}

}  // namespace loshu::host
