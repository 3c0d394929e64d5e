#pragma once

#include "harness/worker/child/instance.hpp"

namespace headbench::worker {

// An hb_windows, with the arrays of pointers that it points to.
class WindowsView {
 public:
  WindowsView(const Fit& fit, const Table<float>& table, std::span<const uint64_t> starts);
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
  Draws sample(Instance& head, const Sample& request) const;
  std::vector<float> log_density(Instance& head, const LogDensity& request) const;

 private:
  Fit fit_;
  WindowsView train_, validation_, all_;
  hb_training training_;
};

}  // namespace headbench::worker
