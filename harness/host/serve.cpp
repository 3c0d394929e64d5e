#include "harness/host/serve.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <tbb/concurrent_queue.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <thread>

#include "harness/host/channel.hpp"
#include "harness/host/service.hpp"

namespace headbench::host {
namespace {

using Requests = tbb::concurrent_bounded_queue<Request>;

// Has a thread of its own, so that it hears the parent however busy or stuck the plugin is.
[[noreturn]] void listen(Requests& requests) {
  std::unique_ptr<tbb::global_control> limit;
  while (auto request = receive_request(worker_socket)) {
    if (const auto* threads = std::get_if<SetThreads>(&*request)) {
      limit = std::make_unique<tbb::global_control>(tbb::global_control::max_allowed_parallelism,
                                                    threads->share);
    } else {
      requests.push(std::move(*request));
    }
  }
  // The worker leads a process group, which holds whatever the plugin has started.
  kill(-getpid(), SIGKILL);
  _exit(1);
}

}  // namespace

void serve() {
  fcntl(worker_socket, F_SETFD, FD_CLOEXEC);
  prctl(PR_SET_NAME, "headbench");  // or top would call it exe
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  // When memory runs out, the kernel should pick a worker and never the parent.
  std::ofstream("/proc/self/oom_score_adj") << 1000;

  const std::optional<Request> first = receive_request(worker_socket);
  if (!first) _exit(1);
  tbb::task_arena arena(static_cast<int>(std::get<SetThreads>(*first).most));
  Requests requests;
  std::thread(listen, std::ref(requests)).detach();

  std::mutex sending;
  const auto reply = [&](const Reply& message) {
    const std::scoped_lock lock(sending);
    send(worker_socket, message);
  };
  Service service(reply);
  for (;;) {
    Request request;
    requests.pop(request);
    const Reply answer = arena.execute([&] { return service.handle(std::move(request)); });
    std::fflush(stdout);
    reply(answer);
  }
}

}  // namespace headbench::host
