// Requests and replies over a socket. Both ends are the same executable.
#pragma once

#include <optional>

#include "harness/host/protocol.hpp"

namespace headbench::host {

// False if the other end has gone.
bool send(int socket, const Request& request);
bool send(int socket, const Reply& reply);

// Nothing if the other end has gone, or has sent something that is not a message.
std::optional<Request> receive_request(int socket);
std::optional<Reply> receive_reply(int socket);

}  // namespace headbench::host
