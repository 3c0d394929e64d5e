#pragma once

#include <functional>

namespace headbench::scoring {

// Runs body(i) for each i below `count`, on threads that do nothing else meanwhile.
void parallel_for(size_t threads, size_t count, const std::function<void(size_t)>& body);

}  // namespace headbench::scoring
