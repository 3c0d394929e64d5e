#include "harness/common/npy.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <sstream>
#include <string>

#include <fmt/ranges.h>

#include "harness/common/descriptor.hpp"
#include "harness/common/errors.hpp"

namespace headbench {
namespace {

constexpr std::string_view magic = "\x93NUMPY";

// In the header, a Python dict, the text from `key`'s value on.
std::string_view value_of(std::string_view header, const char* key) {
  const size_t colon = header.find(':', header.find(key));
  return header.substr(std::min(header.find_first_not_of(": ", colon), header.size()));
}

template <class Number>
Number read_as(const char* bytes) {
  Number number;
  std::memcpy(&number, bytes, sizeof number);
  return number;
}

}  // namespace

NpyWriter::NpyWriter(const std::filesystem::path& path, const Shape& shape,
                     const InputFiles& inputs)
    : file_(path, inputs) {
  // Version 1.0, with the header padded so that the data starts at byte 128.
  constexpr char header_size = 118;
  const std::string header = fmt::format(
      "{{'descr': '<f8', 'fortran_order': False, 'shape': ({},), }}", fmt::join(shape, ", "));
  file_.append(magic);
  file_.append(std::string{'\1', '\0', header_size, '\0'});
  file_.append(fmt::format("{:<{}}\n", header, header_size - 1));
}

void NpyWriter::append(std::span<const double> values) {
  file_.append({reinterpret_cast<const char*>(values.data()), values.size_bytes()});
}

NpyReader::NpyReader(const std::filesystem::path& path) {
  const auto refusal = [&](const std::string& cause) {
    return InputError("{} {}; write it with numpy.save, as float32 or float64", path.string(),
                      cause);
  };
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (file.get() < 0) throw refusal("cannot be read: " + std::generic_category().message(errno));
  const size_t size = std::filesystem::is_regular_file(path) ? std::filesystem::file_size(path) : 0;
  if (size < 16) throw refusal("is not a .npy file");
  void* mapped = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.get(), 0);
  checked(mapped == MAP_FAILED ? -1 : 0, "mapping a .npy file");
  file_.reset(static_cast<char*>(mapped), [size](char* bytes) { munmap(bytes, size); });

  const std::string_view bytes(file_.get(), size);
  if (!bytes.starts_with(magic)) throw refusal("is not a .npy file");
  const std::string_view header = bytes[6] == 1 ? bytes.substr(10, read_as<uint16_t>(&bytes[8]))
                                                : bytes.substr(12, read_as<uint32_t>(&bytes[8]));
  data_ = header.data() + header.size();

  const std::string_view type = value_of(header, "'descr'").substr(0, 5);
  if (type != "'<f4'" && type != "'<f8'") throw refusal(fmt::format("has the dtype {}", type));
  item_size_ = type[3] - '0';
  is_fortran_order_ = value_of(header, "'fortran_order'").starts_with("True");
  std::istringstream axes{std::string(value_of(header, "'shape'"))};
  auto expected = static_cast<double>(item_size_);
  char separator = 0;
  for (size_t length = 0; axes >> separator >> length; expected *= static_cast<double>(length)) {
    shape_.push_back(length);
  }
  if (expected > static_cast<double>(bytes.end() - data_)) throw refusal("is cut short");
}

double NpyReader::at(size_t i, size_t j, size_t k) const {
  const size_t index =
      is_fortran_order_ ? (k * shape_[1] + j) * shape_[0] + i : (i * shape_[1] + j) * shape_[2] + k;
  const char* item = data_ + index * item_size_;
  return item_size_ == sizeof(float) ? read_as<float>(item) : read_as<double>(item);
}

}  // namespace headbench
