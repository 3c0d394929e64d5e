#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace headbench {

// Pass the last result as `before` to hash several pieces.
uint64_t hash_bytes(std::span<const std::byte> bytes, uint64_t before = 0);

template <class Values>
uint64_t hash_of(const Values& values, uint64_t before = 0) {
  return hash_bytes(std::as_bytes(std::span(values)), before);
}

// Of their contents, in this order. Empty if there are none.
std::string hash_files(const std::vector<std::string>& paths);

std::string hex(uint64_t hash);

}  // namespace headbench
