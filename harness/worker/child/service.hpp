#pragma once

#include "harness/worker/child/instance.hpp"

namespace headbench::worker {

// Of this process. Its time includes all its descendants', and its memory those that still run.
Usage own_usage();

// An hb_windows, with the arrays of pointers that it points to.
class WindowsView {
 public:
  WindowsView(const Fit& fit, const Table<float>& table, const SeriesScales& scales,
              std::span<const uint64_t> starts);
  WindowsView(const WindowsView&) = delete;

  const hb_windows* get() const { return &windows_; }

 private:
  std::vector<const float*> past_, known_;
  hb_windows windows_;
};

// A worker's side of the requests to a head, which may point into this for its whole life.
class HeadService {
 public:
  explicit HeadService(Fit request);

  Facts fit(Instance& head) const;
  static std::string save(Instance& head);
  Draws sample(Instance& head, const Sample& request) const;
  std::vector<float> log_density(Instance& head, const LogDensity& request) const;

 private:
  Fit fit_;
  WindowsView train_, validation_, all_;
  hb_training training_;
};

// A worker's side of the requests to a dataset.
Dataset load_series(Instance& dataset, const Load& request);
FindSlices::Result find_slices(Instance& dataset, const FindSlices& request);
Draws draw_truth(Instance& dataset, const DrawTruth& request);

// Serves one plugin's requests in this process.
class Service {
 public:
  explicit Service(Notify notify) : notify_(std::move(notify)) {}

  // An Answer, or a Failure.
  Reply handle(const Request& request);

 private:
  static std::monostate answer(const SetThreads& /*asked*/) { return {}; }
  static PluginFile answer(const Inspect& asked) { return inspect(asked.path); }
  auto answer(const Check& asked) { return Instance(asked.plugin, notify_).check(); }
  std::monostate answer(const Create& asked) {
    instance_.emplace(asked, notify_).create();
    return {};
  }
  auto answer(const Load& asked) { return load_series(*instance_, asked); }
  auto answer(const FindSlices& asked) { return find_slices(*instance_, asked); }
  auto answer(const DrawTruth& asked) { return draw_truth(*instance_, asked); }
  auto answer(const Fit& asked) { return head_.emplace(asked).fit(*instance_); }
  auto answer(const Save& /*asked*/) { return HeadService::save(*instance_); }
  auto answer(const Sample& asked) { return head_->sample(*instance_, asked); }
  auto answer(const LogDensity& asked) { return head_->log_density(*instance_, asked); }

  Notify notify_;
  std::optional<HeadService> head_;  // outlives the instance
  std::optional<Instance> instance_;
};

// A worker process's whole life. It ends as soon as the parent does.
[[noreturn]] void serve();

}  // namespace headbench::worker
