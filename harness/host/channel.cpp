#include "harness/host/channel.hpp"

#include <sys/socket.h>

#include <array>
#include <cereal/archives/binary.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>
#include <cerrno>
#include <span>
#include <sstream>

namespace headbench::host {
namespace {

// A length and its complement, so that stray bytes from a plugin are not taken for a message.
using Header = std::array<uint64_t, 2>;

template <class Byte, size_t Extent, class Move>
bool transfer(std::span<Byte, Extent> all, const Move& move) {
  std::span<Byte> bytes = all;
  while (!bytes.empty()) {
    const ssize_t moved = move(bytes.data(), bytes.size());
    if (moved < 0 && errno == EINTR) continue;
    if (moved <= 0) return false;
    bytes = bytes.subspan(moved);
  }
  return true;
}

template <class Message>
bool send_message(int socket, const Message& message) {
  std::ostringstream stream;
  cereal::BinaryOutputArchive{stream}(message);
  const std::string_view body = stream.view();
  const Header header{body.size(), ~body.size()};
  const auto write = [&](const void* data, size_t size) {
    return ::send(socket, data, size, MSG_NOSIGNAL);
  };
  return transfer(std::as_bytes(std::span(header)), write) && transfer(std::span(body), write);
}

template <class Message>
std::optional<Message> receive_message(int socket) {
  const auto read = [&](void* data, size_t size) { return recv(socket, data, size, 0); };
  Header header{};
  if (!transfer(std::as_writable_bytes(std::span(header)), read) || header[0] != ~header[1]) {
    return {};
  }
  std::string body(header[0], '\0');
  if (!transfer(std::span(body), read)) return {};
  std::istringstream stream(std::move(body));
  Message message;
  cereal::BinaryInputArchive{stream}(message);
  return message;
}

}  // namespace

bool send(int socket, const Request& request) { return send_message(socket, request); }
bool send(int socket, const Reply& reply) { return send_message(socket, reply); }
std::optional<Request> receive_request(int socket) { return receive_message<Request>(socket); }
std::optional<Reply> receive_reply(int socket) { return receive_message<Reply>(socket); }

}  // namespace headbench::host
