// The host's side of the protocol that bridge/headbench/head.py describes.
#include "headbench/head.hpp"
#include "headbench/simd/random.hpp"
#include "plugins/python/python_class.hpp"

namespace headbench::python {

class Head {
 public:
  static constexpr const char* name = "python";
  static constexpr const char* summary =
      "a Python class with fit and sample; other options go to it";
  static constexpr uint32_t flags = HB_HEAD_TAKES_MISSING;

  void declare(Options& options) {
    class_.declare(options);
    options.others(class_.options);
  }

  void check(const Host& host) const {
    const Description description = class_.describe(host);
    PythonClass::name_modules(host, description);
    PythonClass::declare_further(host, description, Options());
    for (const char* ability : {HB_MISSING_VALUES, HB_LOG_DENSITY, HB_MODEL}) {
      if (!description.has(ability)) host.lack(ability);
    }
  }

  void start(const Host& host) {
    host_.emplace(host);
    class_.start(host, python_);
  }

  void fit(const Host& host, const hb_training& training) {
    python_->send({fits, seed_to_fit(training), training.all ? 1U : 0U});
    send_windows(*training.train);
    send_windows(*training.validation);
    if (training.all) send_windows(*training.all);
    python_->await(host);
  }

  void sample(const Host& host, const hb_sampling& sampling) {
    const hb_windows& contexts = *sampling.contexts;
    python_->send(
        {samples, (Key(sampling.seed) / "sample" / sampling.first_index).bits(), sampling.draws});
    send_windows(contexts);
    python_->await(host);
    python_->receive(std::span(sampling.out, contexts.count * sampling.draws * contexts.horizon));
  }

  void log_density(const hb_windows& contexts, const float* first_values, float* out) {
    python_->send({gives_density, 0, contexts.count});
    send_windows(contexts);
    python_->send(std::span(first_values, contexts.count));
    python_->await(*host_);
    python_->receive(std::span(out, contexts.count));
  }

  void save(const Host& host, ModelWriter& writer) {
    python_->send({saves, 0, 0});
    python_->await(host);
    const std::string arrays = python_->receive_text();
    writer(std::vector(arrays.begin(), arrays.end()));
  }

  void restore(const Host& host, const hb_training& training, ModelReader& reader) {
    std::vector<char> arrays;
    reader(arrays);
    python_->send({restores, seed_to_fit(training), arrays.size()});
    python_->send(std::span(arrays));
    python_->await(host);
  }

 private:
  enum Request : uint64_t { fits, samples, gives_density, saves, restores };

  static uint64_t seed_to_fit(const hb_training& training) {
    return (Key(training.seed) / "fit").bits();
  }

  // The rows that the windows span go once, however much the windows overlap.
  void send_windows(const hb_windows& windows) {
    const std::span starts(windows.starts, windows.count);
    const size_t first = starts.empty() ? 0 : std::ranges::min(starts);
    const size_t last = starts.empty() ? 0 : std::ranges::max(starts);
    const size_t rows = starts.empty() ? 0 : last - first + windows.context + windows.horizon;
    python_->send({windows.count, windows.context, windows.horizon, windows.past_count,
                   windows.known_count, first, rows, windows.season, windows.week,
                   windows.series_count});
    python_->send(starts);
    const auto send_columns = [&](const float* const* columns, size_t count) {
      for (const float* column : std::span(columns, count))
        python_->send(std::span(column + first, rows));
    };
    send_columns(&windows.values, 1);
    send_columns(windows.past, windows.past_count);
    send_columns(windows.known, windows.known_count);
    if (windows.season > 0) python_->send(std::span(windows.clock + first, rows));
    python_->send(std::span(windows.series_starts, windows.series_count));
    for (const double* numbers : {windows.means, windows.deviations})
      python_->send(std::span(numbers, windows.series_count));
    for (const double& bound : {windows.lower, windows.upper}) python_->send(std::span(&bound, 1));
  }

  PythonClass class_{"head"};
  std::optional<Host> host_;
  std::optional<Interpreter> python_;
};

}  // namespace headbench::python

HEADBENCH_HEAD(headbench::python::Head)
