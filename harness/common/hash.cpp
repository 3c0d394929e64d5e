#include "harness/common/hash.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <fstream>
#include <vector>

namespace headbench {

uint64_t hash_bytes(std::span<const std::byte> bytes, uint64_t before) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), before);
}

uint64_t hash_file(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  std::vector<char> block(1 << 20);
  uint64_t hash = 0;
  while (file.read(block.data(), std::ssize(block)).gcount() > 0) {
    hash = hash_of(std::span(block).first(file.gcount()), hash);
  }
  return hash;
}

std::string hex(uint64_t hash) { return fmt::format("{:016x}", hash); }

}  // namespace headbench
