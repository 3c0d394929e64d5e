// NumPy's .npy format, for arrays of floats.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "harness/common/output_file.hpp"

namespace headbench {

using Shape = std::vector<size_t>;

// Writes float64 in C order.
class NpyWriter {
 public:
  NpyWriter(const std::filesystem::path& path, const Shape& shape, const InputFiles& inputs);

  void append(std::span<const double> values);
  void commit() { file_.commit(); }

 private:
  OutputFile file_;
};

// Maps float32 or float64 in either order. Throws InputError for anything else.
class NpyReader {
 public:
  explicit NpyReader(const std::filesystem::path& path);

  const Shape& shape() const { return shape_; }

  // Of an array with three axes.
  double at(size_t i, size_t j, size_t k) const;

 private:
  std::shared_ptr<const char> file_;
  const char* data_;
  Shape shape_;
  size_t item_size_;
  bool is_fortran_order_;
};

}  // namespace headbench
