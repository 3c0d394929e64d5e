#include "harness/host/plugin_instance.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include "harness/host/failure.hpp"
#include "harness/host/library.hpp"

namespace headbench::host {
namespace {

void parallel_for(const hb_host* /*host*/, size_t count, void (*task)(void*, size_t), void* data) {
  // Isolated, so that a thread waiting here does not start an outer task in the middle of another.
  tbb::this_task_arena::isolate([&] {
    tbb::parallel_for(
        size_t{0}, count, [&](size_t index) { task(data, index); }, tbb::simple_partitioner());
  });
}

PluginInstance& owner(const hb_host* host) { return *static_cast<PluginInstance*>(host->data); }

}  // namespace

PluginInstance::PluginInstance(const Create& request, Notify notify)
    : plugin_(load_library(request.path)), notify_(std::move(notify)), host_(make_host()) {
  std::vector<const char*> names;
  std::vector<const char*> texts;
  std::vector<double> numbers;
  for (const Setting& setting : request.settings) {
    names.push_back(setting.name.c_str());
    texts.push_back(setting.text.c_str());
    numbers.push_back(setting.number);
  }
  const hb_settings settings{sizeof(hb_settings), names.size(), names.data(), texts.data(),
                             numbers.data()};
  self_ = plugin_.create(&host_, &settings);
  check(self_ != nullptr);
}

PluginInstance::~PluginInstance() { plugin_.destroy(self_); }

void PluginInstance::check(bool succeeded) {
  if (succeeded) return;
  const std::scoped_lock lock(mutex_);
  throw PluginFailure(failure_ == "out of memory" ? status::out_of_memory : status::error,
                      failure_.empty() ? "failed without saying why" : failure_);
}

hb_host PluginInstance::make_host() {
  const auto progress = [](const hb_host* host, double done) {
    PluginInstance& instance = owner(host);
    const std::scoped_lock lock(instance.mutex_);
    const auto now = std::chrono::steady_clock::now();
    if (now - instance.last_progress_ > std::chrono::milliseconds(100)) {
      instance.last_progress_ = now;
      instance.notify_(Progress{done});
    }
    return true;
  };
  const auto log = [](const hb_host* host, const char* message) {
    const std::scoped_lock lock(owner(host).mutex_);
    owner(host).notify_(Log{message});
  };
  const auto fail = [](const hb_host* host, const char* message) {
    const std::scoped_lock lock(owner(host).mutex_);
    owner(host).failure_ = message;
  };
  const auto record = [](const hb_host* host, const char* name, const char* value) {
    const std::scoped_lock lock(owner(host).mutex_);
    owner(host).facts_[name] = value;
  };
  return {sizeof(hb_host), this, parallel_for, progress, log, fail, record};
}

}  // namespace headbench::host
