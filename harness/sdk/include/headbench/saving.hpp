// A trained head's numbers as bytes, and back. Both take numbers, and vectors of them, in any order
// that they agree on. A head that may change should write a version first.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace headbench {

template <class Value>
concept Savable = std::is_arithmetic_v<Value>;

class ModelWriter {
 public:
  template <class... Values>
  void operator()(const Values&... values) {
    (write(values), ...);
  }

  std::string bytes;

 private:
  void write(Savable auto value) { append(&value, sizeof value); }

  template <Savable Number>
  void write(const std::vector<Number>& values) {
    write(uint64_t{values.size()});
    append(values.data(), values.size() * sizeof(Number));
  }

  void append(const void* data, size_t count) {
    bytes.append(static_cast<const char*>(data), count);
  }
};

class ModelReader {
 public:
  explicit ModelReader(std::string_view bytes) : rest_(bytes) {}

  template <class... Values>
  void operator()(Values&... values) {
    (read(values), ...);
  }

  static void require(bool fits) {
    if (!fits) throw std::runtime_error("the saved model does not fit this head");
  }

  bool is_done() const { return rest_.empty(); }

 private:
  void read(Savable auto& value) { take(&value, sizeof value); }

  template <Savable Number>
  void read(std::vector<Number>& values) {
    uint64_t count = 0;
    read(count);
    require(count <= rest_.size() / sizeof(Number));
    values.resize(count);
    take(values.data(), count * sizeof(Number));
  }

  void take(void* data, size_t count) {
    require(count <= rest_.size());
    rest_.remove_prefix(rest_.copy(static_cast<char*>(data), count));
  }

  std::string_view rest_;
};

}  // namespace headbench
