#pragma once

#include "harness/worker/child/head_service.hpp"

namespace headbench::worker {

// Serves one plugin's requests in this process.
class Service {
 public:
  explicit Service(Notify notify) : notify_(std::move(notify)) {}

  // An Answer, or a Failure.
  Reply handle(Request request);

 private:
  Result run(Request& request);

  Notify notify_;
  std::optional<HeadService> head_;  // outlives the instance
  std::optional<Instance> instance_;
};

// A worker process's whole life. It ends as soon as the parent does.
[[noreturn]] void serve();

}  // namespace headbench::worker
