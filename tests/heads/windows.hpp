#pragma once

#include <numeric>
#include <vector>

#include "headbench/abi/head.h"
#include "support/sample_mean.hpp"

namespace headbench::testing {

// A window at every row.
struct Windows {
  Windows(std::vector<float> series, size_t horizon, size_t context = 1)
      : values(std::move(series)),
        starts(values.size() + 1 - context - horizon),
        view{sizeof(hb_windows), starts.size(), context, horizon, starts.data(), values.data()} {
    std::iota(starts.begin(), starts.end(), 0);
  }

  // The same windows without overlap, as a simulator's are.
  Windows apart() const {
    const size_t length = view.context + view.horizon;
    std::vector<float> copies;
    for (const uint64_t start : starts)
      copies.insert(copies.end(), &values[start], values.data() + start + length);
    Windows all(std::move(copies), view.horizon, view.context);
    all.view.count = view.count;
    for (size_t window = 0; window < view.count; ++window) all.starts[window] = window * length;
    return all;
  }

  hb_windows part(size_t first, size_t count) const {
    hb_windows some = view;
    some.starts += first;
    some.count = count;
    return some;
  }

  std::vector<float> values;
  std::vector<uint64_t> starts;
  hb_windows view;
};

inline SampleMean at_step(const std::vector<float>& draws, size_t horizon, size_t step) {
  SampleMean sample;
  for (size_t i = step; i < draws.size(); i += horizon) sample.add(draws[i]);
  return sample;
}

}  // namespace headbench::testing
