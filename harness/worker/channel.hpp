#pragma once

#include <optional>
#include <streambuf>

#include "harness/common/descriptor.hpp"

namespace headbench::worker {

// Requests and replies over a socket, without a copy of a whole message at either end. Both ends
// are the same executable. One thread may send while another receives.
class Channel : std::streambuf {
 public:
  explicit Channel(Descriptor socket) : socket_(std::move(socket)) {}

  int socket() const { return socket_.get(); }
  // Bytes that have been taken from the socket, and that poll no longer sees.
  bool has_unread() { return in_avail() > 0; }

  // To an end that has gone, nothing is sent.
  template <class Message>
  void send(const Message& message);

  // Nothing if the other end has gone, or has sent something that is not a message.
  template <class Message>
  std::optional<Message> receive();

 private:
  int_type underflow() override;
  int_type overflow(int_type next) override;

  Descriptor socket_;
  std::array<char, 1 << 16> incoming_, outgoing_;
};

}  // namespace headbench::worker
