#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>

namespace headbench {

// Pass the last result as `before` to hash several pieces.
uint64_t hash_bytes(std::span<const std::byte> bytes, uint64_t before = 0);

template <class Values>
uint64_t hash_of(const Values& values, uint64_t before = 0) {
  return hash_bytes(std::as_bytes(std::span(values)), before);
}

uint64_t hash_file(const std::filesystem::path& path);

std::string hex(uint64_t hash);

}  // namespace headbench
