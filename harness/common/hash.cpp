#include "harness/common/hash.hpp"

#include <fstream>

#include <fmt/format.h>
#include <xxhash.h>

namespace headbench {

uint64_t hash_bytes(std::span<const std::byte> bytes, uint64_t before) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), before);
}

std::string hash_files(const std::vector<std::string>& paths) {
  std::vector<char> block(1 << 20);
  uint64_t hash = 0;
  for (const std::string& path : paths) {
    for (std::ifstream file(path, std::ios::binary);
         file.read(block.data(), std::ssize(block)).gcount() > 0;) {
      hash = hash_of(std::span(block).first(file.gcount()), hash);
    }
  }
  return paths.empty() ? "" : hex(hash);
}

std::string hex(uint64_t hash) { return fmt::format("{:016x}", hash); }

}  // namespace headbench
