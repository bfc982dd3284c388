#include "worker/channel.hpp"

#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cstring>

namespace loshu::host {

using Length = std::uint32_t;

void Channel::send(std::string message) const {
  const auto length = static_cast<Length>(message.size());
  message.insert(0, reinterpret_cast<const char*>(&length), sizeof length);
  for (std::string_view rest = message; !rest.empty();) {
    const ssize_t count =
        TEMP_FAILURE_RETRY(::send(descriptor(), rest.data(), rest.size(), MSG_NOSIGNAL));
    if (count < 0) return;
    rest.remove_prefix(static_cast<std::size_t>(count));
  }
}

bool Channel::receive() {
  std::array<char, 1 << 14> buffer;
  const ssize_t count = TEMP_FAILURE_RETRY(read(descriptor(), buffer.data(), buffer.size()));
  if (count > 0) received_.append(buffer.data(), static_cast<std::size_t>(count));
  return count > 0;
}

std::optional<std::string> Channel::take() {
  constexpr Length longest = 1 << 26;
  Length length = 0;
  if (received_.size() < sizeof length) return std::nullopt;
  std::memcpy(&length, received_.data(), sizeof length);
  if (length > longest) throw Error("a message is too long");
  if (received_.size() - sizeof length < length) return std::nullopt;
  std::string message = received_.substr(sizeof length, length);
  received_.erase(0, sizeof length + length);
  return message;
}

}  // namespace loshu::host
