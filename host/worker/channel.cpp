#include "worker/channel.hpp"

#include <linux/sockios.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cstring>

namespace loshu::host {
namespace {

using Length = std::uint32_t;

// What sendmsg and recvmsg take: some bytes, and room for descriptors.
struct Parcel : msghdr {
  explicit Parcel(std::span<char> buffer) : msghdr{}, bytes{buffer.data(), buffer.size()} {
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
    Parcel parcel(rest);
    if (const auto size = std::span(descriptors).size_bytes();
        size > 0 && rest.size() == message.size()) {
      parcel.msg_controllen = CMSG_SPACE(size);
      cmsghdr* header = CMSG_FIRSTHDR(&parcel);
      *header = {CMSG_LEN(size), SOL_SOCKET, SCM_RIGHTS};
      std::memcpy(CMSG_DATA(header), descriptors.data(), size);
    }
    const ssize_t count = TEMP_FAILURE_RETRY(sendmsg(descriptor(), &parcel, MSG_NOSIGNAL));
    if (count < 0) {
      if (errno != EPIPE && errno != ECONNRESET) throw FileError("cannot use a worker's channel");
      went_unread_ = true;
      return;
    }
    rest = rest.subspan(static_cast<std::size_t>(count));
  }
}

bool Channel::receive() {
  received_.erase(0, std::exchange(taken_, 0));
  std::array<char, 1 << 16> buffer;
  Parcel parcel(buffer);
  parcel.msg_controllen = parcel.control.size();
  const ssize_t count = TEMP_FAILURE_RETRY(recvmsg(descriptor(), &parcel, MSG_CMSG_CLOEXEC));
  went_unread_ |= count < 0 && errno == ECONNRESET;
  if (count <= 0) return false;
  received_.append(buffer.data(), static_cast<std::size_t>(count));
  if (const cmsghdr* header = CMSG_FIRSTHDR(&parcel)) {
    std::vector<int> descriptors((header->cmsg_len - CMSG_LEN(0)) / sizeof(int));
    std::memcpy(descriptors.data(), CMSG_DATA(header), std::span(descriptors).size_bytes());
    for (const int descriptor : descriptors) files_.emplace_back(descriptor, "the output");
  }
  return true;
}

// While the peer is still dying the bytes are in its queue. Once it has gone, they are a reset.
bool Channel::went_unread() const {
  int queued = 0, error = 0;
  socklen_t size = sizeof error;
  ioctl(descriptor(), SIOCOUTQ, &queued);
  getsockopt(descriptor(), SOL_SOCKET, SO_ERROR, &error, &size);
  return went_unread_ || queued > 0 || error == ECONNRESET;
}

std::optional<std::string_view> Channel::take() {
  constexpr Length longest = 1 << 26;
  const std::string_view rest = std::string_view(received_).substr(taken_);
  Length length = 0;
  if (rest.size() < sizeof length) return std::nullopt;
  std::memcpy(&length, rest.data(), sizeof length);
  if (length > longest) throw Error("a message is too long");
  if (rest.size() - sizeof length < length) return std::nullopt;
  taken_ += sizeof length + length;
  return rest.substr(sizeof length, length);
}

}  // namespace loshu::host
