#include "harness/worker/child/instance.hpp"

#include <utility>

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace headbench::worker {
namespace {

void lend_threads(const hb_host* /*host*/, size_t count, void (*task)(void*, size_t), void* data) {
  // Isolated, so that a thread waiting here does not start an outer task in the middle of another.
  tbb::this_task_arena::isolate([&] {
    tbb::parallel_for(
        size_t{0}, count, [&](size_t index) { task(data, index); }, tbb::simple_partitioner());
  });
}

}  // namespace

Instance::Instance(Create request, Notify notify)
    : library_(load_library(request.path)),
      settings_(std::move(request.settings)),
      notify_(std::move(notify)),
      host_(make_host()) {}

Instance::~Instance() {
  if (self_) library_.plugin.destroy(self_);
}

template <class Call>
auto Instance::with_settings(const Call& call) {
  std::vector<const char*> names, texts;
  std::vector<double> numbers;
  for (const Setting& setting : settings_) {
    if (setting.name == covariates_option) continue;
    names.push_back(setting.name.c_str());
    texts.push_back(setting.text.c_str());
    numbers.push_back(setting.number);
  }
  const hb_settings settings{sizeof(hb_settings), names.size(), names.data(), texts.data(),
                             numbers.data()};
  return call(&host_, &settings);
}

std::vector<std::string> Instance::check() {
  require(with_settings(library_.plugin.check));
  return inputs_;
}

void Instance::create() {
  self_ = with_settings(library_.plugin.create);
  require(self_ != nullptr);
}

void Instance::require(bool succeeded) {
  if (succeeded) return;
  const std::scoped_lock lock(mutex_);
  throw PluginFailure(
      failure_ == "out of memory" ? Failure::Kind::out_of_memory : Failure::Kind::error,
      failure_.value_or("failed without saying why"));
}

std::optional<std::string> Instance::take_failure() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(failure_, {});
}

hb_host Instance::make_host() {
  // The plugin may call from any thread.
  struct Locked {
    explicit Locked(const hb_host* host) : self(*static_cast<Instance*>(host->data)) {}
    Instance& self;
    std::scoped_lock<std::mutex> lock{self.mutex_};
  };
  using Host = const hb_host*;
  using Text = const char*;
  const auto progress = [](Host host, double done) {
    const Locked locked(host);
    const auto now = std::chrono::steady_clock::now();
    if (now - locked.self.last_progress_ > std::chrono::milliseconds(100)) {
      locked.self.last_progress_ = now;
      locked.self.notify_(FitProgress{done});
    }
    return true;
  };
  return {sizeof(hb_host),
          this,
          lend_threads,
          progress,
          [](Host host, Text line) { Locked(host).self.notify_(LogLine{line}); },
          [](Host host, Text reason) { Locked(host).self.failure_ = reason; },
          [](Host host, Text name, Text value) { Locked(host).self.facts_.record(name, value); },
          [](Host host, Text path) {
            Locked(host).self.inputs_.push_back(std::filesystem::current_path() / path);
          }};
}

}  // namespace headbench::worker
