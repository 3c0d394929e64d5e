#include "harness/evaluation/shard.hpp"

#include <charconv>

#include "harness/common/errors.hpp"

namespace headbench::evaluation {
namespace {

// 0 for anything but a whole number.
size_t number_in(const std::string& text) {
  size_t number = 0;
  const char* end = text.data() + text.size();
  return std::from_chars(text.data(), end, number).ptr == end ? number : 0;
}

}  // namespace

Shard parse_shard(const std::string& text) {
  const size_t slash = text.find('/');
  const Shard shard{number_in(text.substr(0, slash)), number_in(text.substr(slash + 1))};
  if (slash == std::string::npos || shard.number == 0 || shard.number > shard.count) {
    throw InputError("'{}' is not a shard; write I/N with I from 1 to N, such as 2/8", text);
  }
  return shard;
}

}  // namespace headbench::evaluation
