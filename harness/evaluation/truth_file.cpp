#include "harness/evaluation/truth_file.hpp"

#include <fcntl.h>
#include <sys/uio.h>

#include <array>
#include <filesystem>

#include "harness/common/errors.hpp"

namespace headbench::evaluation {
namespace {

constexpr double max_gigabytes = 32;

void transfer(decltype(&preadv) move, int file, const metrics::Truth& truth, size_t context) {
  const std::array<iovec, 2> parts{
      {{const_cast<float*>(truth.sorted.data()), std::span(truth.sorted).size_bytes()},
       {const_cast<double*>(truth.summaries.data()), std::span(truth.summaries).size_bytes()}}};
  const auto size = static_cast<off_t>(parts[0].iov_len + parts[1].iov_len);
  if (move(file, parts.data(), parts.size(), size * static_cast<off_t>(context)) != size) {
    throw InputError("cannot keep the truth in {}; free some space there, or set TMPDIR",
                     std::filesystem::temp_directory_path().string());
  }
}

}  // namespace

void TruthFile::Shape::check_room() const {
  const auto folder = std::filesystem::temp_directory_path();
  const double needed = 1e-9 * static_cast<double>(contexts) * static_cast<double>(record_bytes());
  const double free = 1e-9 * static_cast<double>(std::filesystem::space(folder).available);
  if (needed > max_gigabytes) {
    throw InputError(
        "the truth would take {:.0f} GB, over the limit of {} GB; lower --contexts, "
        "--truth-samples or --horizon",
        needed, max_gigabytes);
  }
  if (needed > free) {
    throw InputError("the truth needs {:.2f} GB in {}, which has {:.2f} GB free; set TMPDIR",
                     needed, folder.string(), free);
  }
}

TruthFile::TruthFile(const Shape& shape) : shape_(shape) {
  std::string path = std::filesystem::temp_directory_path() / "headbench-XXXXXX";
  file_ = Descriptor(checked(mkostemp(path.data(), O_CLOEXEC), "making a temporary file"));
  unlink(path.c_str());
}

void TruthFile::write(size_t context, const metrics::Truth& truth) const {
  transfer(pwritev, file_.get(), truth, context);
}

metrics::Truth TruthFile::read(size_t context) const {
  metrics::Truth truth{std::vector<float>(shape_.values), std::vector<double>(shape_.summaries)};
  transfer(preadv, file_.get(), truth, context);
  return truth;
}

}  // namespace headbench::evaluation
