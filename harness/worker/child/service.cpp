#include "harness/worker/child/service.hpp"

#include <sys/prctl.h>

#include <csignal>
#include <cstdio>
#include <fstream>
#include <thread>

#include <tbb/concurrent_queue.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include "harness/worker/channel.hpp"

namespace headbench::worker {
namespace {

using Requests = tbb::concurrent_bounded_queue<Request>;

// Has a thread of its own, so that it hears the parent however busy or stuck the plugin is.
[[noreturn]] void listen_to_parent(Channel& channel, Requests& requests) {
  std::unique_ptr<tbb::global_control> limit;
  while (auto request = channel.receive<Request>()) {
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

Reply Service::handle(const Request& request) {
  try {
    return Answer{std::visit([&](auto& asked) { return Result(answer(asked)); }, request),
                  own_usage()};
  } catch (const PluginFailure& error) {
    return error.failure();
  } catch (const std::bad_alloc&) {
    return Failure{Failure::Kind::out_of_memory, "out of memory"};
  } catch (const std::exception& error) {
    return Failure{Failure::Kind::error, std::string("threw through the ABI: ") + error.what()};
  }
}

void serve() {
  fcntl(worker_socket, F_SETFD, FD_CLOEXEC);
  prctl(PR_SET_NAME, "headbench");  // or top would call it exe
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  // When memory runs out, the kernel should pick a worker and never the parent.
  std::ofstream("/proc/self/oom_score_adj") << 1000;

  Channel channel{Descriptor(worker_socket)};
  const std::optional<Request> first = channel.receive<Request>();
  if (!first) _exit(1);
  tbb::task_arena arena(static_cast<int>(std::get<SetThreads>(*first).most));
  Requests requests;
  std::thread(listen_to_parent, std::ref(channel), std::ref(requests)).detach();

  std::mutex sending;
  const auto reply = [&](const Reply& message) {
    const std::scoped_lock lock(sending);
    channel.send(message);
  };
  Service service(reply);
  for (;;) {
    Request request;
    requests.pop(request);
    const Reply answer = arena.execute([&] { return service.handle(request); });
    std::fflush(stdout);
    reply(answer);
  }
}

}  // namespace headbench::worker
