// NumPy's .npy format, for arrays of floats.
#pragma once

#include <filesystem>
#include <fstream>
#include <memory>
#include <span>
#include <vector>

namespace headbench {

using Shape = std::vector<size_t>;

// Writes float64 in C order. The file appears, whole, on `finish`.
class NpyWriter {
 public:
  NpyWriter(std::filesystem::path path, const Shape& shape);
  NpyWriter(const NpyWriter&) = delete;
  ~NpyWriter();

  void append(std::span<const double> values);
  void finish();

 private:
  void check() const;

  std::filesystem::path path_, partial_;
  std::ofstream file_;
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
