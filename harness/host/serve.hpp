#pragma once

namespace headbench::host {

// The hidden command with which the executable starts itself as a worker.
inline constexpr const char* worker_command = "__worker";

// Where a worker finds its end of the socket.
inline constexpr int worker_socket = 3;

// A worker process's whole life. It ends as soon as the parent does.
[[noreturn]] void serve();

}  // namespace headbench::host
