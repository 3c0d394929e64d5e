#pragma once

#include <exception>
#include <mutex>
#include <stdexcept>
#include <string>

#include "headbench/abi/host.h"

namespace headbench {

// For hb_host.crash.
struct Crash : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The host's threads and messages, as a C++ plugin sees them. To fail, throw.
class Host {
 public:
  explicit Host(const hb_host* host) : host_(host) {}

  // Runs task(i) for each i below count, and rethrows the first exception once all have ended.
  template <class Task>
  void parallel_for(size_t count, const Task& task) const {
    struct Loop {
      const Task& task;
      std::once_flag failed;
      std::exception_ptr error;
    } loop{task, {}, {}};
    const auto run = [](void* data, size_t index) {
      auto& self = *static_cast<Loop*>(data);
      try {
        self.task(index);
      } catch (...) {
        std::call_once(self.failed, [&] { self.error = std::current_exception(); });
      }
    };
    host_->parallel_for(host_, count, run, &loop);
    if (loop.error) std::rethrow_exception(loop.error);
  }

  void progress(double done) const { host_->progress(host_, done); }

  void log(const std::string& message) const { host_->log(host_, message.c_str()); }

  void record(const std::string& name, const std::string& value) const {
    host_->record(host_, name.c_str(), value.c_str());
  }

  // These three are for `check`.
  void input(const std::string& path) const { host_->input(host_, path.c_str()); }
  void option(const hb_option& option) const { host_->option(host_, &option); }
  void lack(const char* ability) const { host_->lack(host_, ability); }

  // Runs `work` and turns an exception into the ABI's way of failing.
  template <class Work>
  bool guard(const Work& work) const noexcept {
    try {
      work();
      return true;
    } catch (const std::bad_alloc&) {
      host_->fail(host_, "out of memory");
    } catch (const Crash& error) {
      host_->crash(host_, error.what());
    } catch (const std::exception& error) {
      host_->fail(host_, error.what());
    } catch (...) {
      host_->fail(host_, "threw something that is not a std::exception");
    }
    return false;
  }

 private:
  const hb_host* host_;
};

}  // namespace headbench
