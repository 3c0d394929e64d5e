#include "harness/scoring/truth_cache.hpp"

#include <sys/uio.h>

#include "harness/common/errors.hpp"
#include "harness/common/files.hpp"

namespace headbench::scoring {
namespace {

constexpr double max_gigabytes = 32;

void transfer(decltype(&preadv) move, int file, const metrics::Truth& truth, size_t context) {
  const std::array<iovec, 2> parts{
      {{const_cast<float*>(truth.sorted.data()), std::span(truth.sorted).size_bytes()},
       {const_cast<double*>(truth.summaries.data()), std::span(truth.summaries).size_bytes()}}};
  const auto size = static_cast<off_t>(parts[0].iov_len + parts[1].iov_len);
  if (move(file, parts.data(), parts.size(), size * static_cast<off_t>(context)) != size) {
    throw InputError("cannot keep the truth in {}; free some space there, or set TMPDIR",
                     temporary_files().string());
  }
}

}  // namespace

void check_room_for_truth(const Sizes& sizes) {
  const size_t horizon = sizes.window.horizon;
  const size_t summaries =
      metrics::Scorer(metrics::all_metrics(horizon, {}), horizon).summary_count();
  const size_t record = sizes.truth_samples * horizon * sizeof(float) + summaries * sizeof(double);
  const double needed = 1e-9 * static_cast<double>(sizes.contexts * record);
  if (needed > max_gigabytes) {
    throw InputError(
        "the truth would take {:.0f} GB, over the limit of {} GB; lower --contexts, "
        "--truth-samples or --horizon",
        needed, max_gigabytes);
  }
  const std::string folder = temporary_files();
  const double free = 1e-9 * static_cast<double>(std::filesystem::space(folder).available);
  if (needed > free) {
    throw InputError("the truth needs {:.2f} GB in {}, which has {:.2f} GB free; set TMPDIR",
                     needed, folder, free);
  }
}

TruthCache::TruthCache(size_t values, size_t summaries) : values_(values), summaries_(summaries) {
  std::string path = temporary_files() / "headbench-XXXXXX";
  file_ = Descriptor(checked(mkostemp(path.data(), O_CLOEXEC), "making a file in TMPDIR"));
  unlink(path.c_str());
}

void TruthCache::write(size_t context, const metrics::Truth& truth) const {
  transfer(pwritev, file_.get(), truth, context);
}

metrics::Truth TruthCache::read(size_t context) const {
  metrics::Truth truth{std::vector<float>(values_), std::vector<double>(summaries_)};
  transfer(preadv, file_.get(), truth, context);
  return truth;
}

}  // namespace headbench::scoring
