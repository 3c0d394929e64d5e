#include "reader.hpp"

namespace headbench::csv {

class Csv {
 public:
  static constexpr const char* name = "csv";
  static constexpr const char* summary = "your own series, from a CSV file";
  static constexpr uint32_t data_version = 1;

  void declare(Options& options) {
    options.file("path", path_, "the CSV file, plain or gzipped");
    reader_.declare(options);
  }

  void load(const Host& host, const hb_request& request, const Sink& sink) const {
    reader_.load(path_, path_, host, request, sink);
  }

 private:
  std::string path_;
  Reader reader_;
};

}  // namespace headbench::csv

HEADBENCH_DATASET(headbench::csv::Csv)
