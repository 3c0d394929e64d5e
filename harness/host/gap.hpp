#pragma once

#include <algorithm>

#include "harness/host/protocol.hpp"

namespace headbench::host {

// Plugins draw through the gap, so that none has to know of it. This keeps each path's horizon.
inline void drop_gap(Draws& draws, WindowSize size) {
  if (size.gap == 0) return;
  const size_t paths = draws.size() / size.drawn();
  for (size_t path = 0; path < paths; ++path) {
    std::copy_n(&draws[path * size.drawn() + size.gap], size.horizon, &draws[path * size.horizon]);
  }
  draws.resize(paths * size.horizon);
}

}  // namespace headbench::host
