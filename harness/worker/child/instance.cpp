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

// No exception may pass through the plugin.
void add_option(PluginFile& file, const hb_option* option) try {
  file.options.push_back(copy_option(option));
} catch (const PluginFailure& error) {
  file.failure = Failure{Failure::Kind::error, error.what()};
}

void withdraw(PluginFile& file, std::string_view ability) {
  file.has_density &= ability != HB_LOG_DENSITY;
  file.has_trace &= ability != HB_TRACE;
  file.can_save &= ability != HB_MODEL;
  file.takes_missing &= ability != HB_MISSING_VALUES;
  file.has_truth &= ability != HB_TRUTH;
  if (ability == HB_OWN_KIND)
    file.kind = file.kind == PluginKind::head ? PluginKind::dataset : PluginKind::head;
}

}  // namespace

Instance::Instance(Create request, Notify notify)
    : path_(std::move(request.path)),
      library_(load_library(path_)),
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

Check::Result Instance::check() {
  checked_.file = inspect(path_);
  const bool passed = with_settings(library_.plugin.check);
  if (checked_.file.failure) throw PluginFailure(*checked_.file.failure);
  require(passed);
  return checked_;
}

void Instance::create() {
  self_ = with_settings(library_.plugin.create);
  require(self_ != nullptr);
}

void Instance::require(bool succeeded) {
  if (succeeded) return;
  const std::scoped_lock lock(mutex_);
  throw PluginFailure(has_crashed_                  ? Failure::Kind::crashed
                      : failure_ == "out of memory" ? Failure::Kind::out_of_memory
                                                    : Failure::Kind::error,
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
            Locked(host).self.checked_.inputs.push_back(std::filesystem::current_path() / path);
          },
          [](Host host, const hb_option* option) {
            add_option(Locked(host).self.checked_.file, option);
          },
          [](Host host, Text ability) { withdraw(Locked(host).self.checked_.file, ability); },
          [](Host host, Text reason) {
            const Locked locked(host);
            locked.self.failure_ = reason;
            locked.self.has_crashed_ = true;
          }};
}

}  // namespace headbench::worker
