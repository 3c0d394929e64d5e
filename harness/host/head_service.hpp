// A worker's side of the requests to a head.
#pragma once

#include "harness/host/plugin_instance.hpp"

namespace headbench::host {

// In steps, or 0.
struct Cycles {
  size_t season = 0, week = 0;
};

// An hb_windows, with the arrays of pointers that it points to.
class WindowsView {
 public:
  WindowsView(const Table<float>& table, WindowSize size, Cycles cycles,
              std::vector<uint64_t> starts);
  WindowsView(const Contexts<float>& contexts, Cycles cycles, size_t first, size_t count);
  WindowsView(const WindowsView&) = delete;

  const hb_windows* get() const { return &windows_; }

 private:
  std::vector<uint64_t> starts_;
  std::vector<const float*> columns_;
  hb_windows windows_;
};

// A head may keep pointers into these for its whole life.
struct TrainingWindows {
  explicit TrainingWindows(Fit&& request);

  Table<float> table;
  Cycles cycles;
  WindowsView train, validation, all;
  hb_training training;
};

Facts fit(PluginInstance& head, const TrainingWindows& windows);
Draws sample(PluginInstance& head, const Sample& request, Cycles cycles);
std::vector<float> log_density(PluginInstance& head, const LogDensity& request, Cycles cycles);

}  // namespace headbench::host
