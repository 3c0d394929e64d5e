// The host's side of the protocol that plugins/python/bridge/headbench/dataset.py describes.
#include <sys/mman.h>

#include <memory>

#include <fmt/format.h>

#include "headbench/simulator.hpp"
#include "plugins/python/python_class.hpp"
#include "reader.hpp"

namespace headbench::python {
namespace {

// A failure of the user's code costs the dataset's cells, where a refusal would stop the whole run.
void containing_faults(const auto& work) {
  try {
    work();
  } catch (const Fault& fault) {
    throw Crash(fault.what());
  }
}

// Where Python writes a simulator's readings, as steps x paths. A socket would take a fifth of its
// time.
class Readings {
 public:
  const SharedFile& file() const { return file_; }

  void reserve(size_t count) {
    if (count <= capacity_) return;
    const size_t bytes = count * sizeof(double);
    checked(ftruncate(file_.descriptor(), static_cast<off_t>(bytes)), "sharing memory with Python");
    void* start = mmap(nullptr, bytes, PROT_READ, MAP_SHARED, file_.descriptor(), 0);
    if (start == MAP_FAILED) throw std::bad_alloc();
    values_ = {static_cast<double*>(start), [bytes](double* mapped) { munmap(mapped, bytes); }};
    capacity_ = count;
  }

  // Writes paths from `first` on, one after another.
  void copy(size_t paths, size_t first, size_t steps, std::span<double> out) const {
    const double* source = values_.get() + first;
    for (size_t path = 0; path < out.size() / steps; ++path) {
      for (size_t step = 0; step < steps; ++step)
        out[path * steps + step] = source[step * paths + path];
    }
  }

 private:
  SharedFile file_;
  std::shared_ptr<double> values_;
  size_t capacity_ = 0;
};

}  // namespace

class Dataset {
 public:
  static constexpr const char* name = "python";
  static constexpr const char* summary =
      "a Python class that simulates or loads series; other options go to it";
  static constexpr uint32_t data_version = 1;

  void declare(Options& options) {
    class_.declare(options);
    options.others(class_.options);
    // Which of these apply is known only from the class, so `check` declares them.
    // A loader is given all of the reader's, where a simulator's class may have a few namesakes.
    Options of_loaders, own = options.again();
    csv::Reader().declare(of_loaders);
    const auto is_given = [&](const hb_option* option) {
      return class_.options.contains(option->name);
    };
    std::ranges::all_of(of_loaders.declared(), is_given) ? reader_.declare(own)
                                                         : series_.declare(own);
    for (const hb_option* option : own.declared()) own_options_.emplace_back(option->name);
  }

  void check(const Host& host) const {
    const Description description = class_.describe(host);
    Options own;
    SimulatedSeries series;
    csv::Reader reader;
    if (description.has("load")) {
      reader.declare(own);
      host.lack(HB_TRUTH);
    } else {
      series.declare(own);
      // The truth can change where the rows do not.
      host.input(class_.file);
      PythonClass::name_modules(host, description);
    }
    for (const hb_option* declared : own.declared()) {
      hb_option option = *declared;
      if (std::string_view(option.name) == "decimal") option.default_value = "point";
      if (const Notice* attribute = description.find("attribute", option.name))
        option.default_value = attribute->value.c_str();
      host.option(option);
    }
    PythonClass::declare_further(host, description, own);
  }

  void start(const Host& host) {
    host_.emplace(host);
    for (const std::string& option : own_options_) class_.options.erase(option);
    containing_faults([&] {
      said_ = class_.start(host, python_);
      const std::string path = readings_.file().path();
      python_->send({path.size()});
      python_->send(std::span(path));
    });
  }

  void load(const Host& host, const hb_request& request, const Sink& sink) {
    containing_faults([&] {
      said_.has("load") ? load_table(host, request, sink) : simulate(host, request, sink);
    });
  }

  void truth_batch(const Host& host, std::span<const hb_restart* const> restarts) {
    const hb_restart& first = *restarts[0];
    const size_t paths = restarts.size() * first.draws;
    readings_.reserve(paths * first.horizon);
    std::vector<double> contexts;
    for (const hb_restart* restart : restarts)
      contexts.insert(contexts.end(), restart->window->values,
                      restart->window->values + first.context);
    containing_faults([&] {
      python_->send({resumes, (Key(first.seed) / "truth" / first.index).bits(), paths,
                     first.horizon, restarts.size(), first.context});
      python_->send(std::span(contexts));
      python_->await(host);
    });
    for (size_t i = 0; i < restarts.size(); ++i)
      readings_.copy(paths, i * first.draws, first.horizon,
                     {restarts[i]->out, first.draws * first.horizon});
  }

  std::vector<Region> regions() const {
    std::vector<Region> regions;
    for (const auto& [kind, region, ends] : said_.notices) {
      if (kind != "region") continue;
      char* upper = nullptr;
      const double lower = std::strtod(ends.c_str(), &upper);
      regions.push_back({region, lower, std::strtod(upper, nullptr)});
    }
    return regions;
  }

  std::vector<Slice> slices() {
    std::vector<Slice> slices;
    for (const Notice& notice : said_.notices) {
      if (notice.kind == "slice")
        slices.push_back(
            {notice.name, std::bind_front(&Dataset::is_in_slice, this, slices.size())});
    }
    return slices;
  }

 private:
  enum Request : uint64_t { starts, resumes, picks, loads };

  void simulate(const Host& host, const hb_request& request, const Sink& sink) {
    const size_t length = request.context + request.horizon;
    series_.load(request, sink, [&](Key key, size_t first, std::span<double> values) {
      readings_.reserve(values.size());
      python_->send({starts, (key / first).bits(), values.size() / length, length, 0, 0});
      python_->await(host);
      readings_.copy(values.size() / length, 0, length, values);
    });
  }

  void load_table(const Host& host, const hb_request& request, const Sink& sink) {
    // Real data has one training set, whatever the data seed.
    python_->send({loads, 0, 0, 0, 0, 0});
    for (const Notice& setting : python_->await(host)) reader_.suggest(setting.name, setting.value);
    reader_.load(readings_.file().path(), fmt::format("the table from {}, as CSV", class_.file),
                 host, request, sink);
  }

  bool is_in_slice(size_t slice, std::span<const double> context) {
    python_->send({picks, 0, slice, 0, 1, context.size()});
    python_->send(context);
    python_->await(*host_);
    return !python_->receive_text().empty();
  }

  PythonClass class_{"dataset"};

  std::vector<std::string> own_options_;
  SimulatedSeries series_;
  csv::Reader reader_;

  std::optional<Host> host_;
  Readings readings_;
  std::optional<Interpreter> python_;
  Description said_;
};

}  // namespace headbench::python

HEADBENCH_DATASET(headbench::python::Dataset)
