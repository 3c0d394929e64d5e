#include "harness/worker/channel.hpp"

#include <istream>
#include <ostream>

#include <cereal/archives/binary.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/memory.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>

#include "harness/worker/protocol.hpp"

namespace headbench {

// What cereal sends of each type.
template <class Value>
void serialize(auto& archive, Table<Value>& x) {
  archive(x.target, x.covariates, x.past_count, x.clock);
}
template <class Value>
void serialize(auto& archive, Contexts<Value>& x) {
  archive(x.table, x.size, x.first_index, x.scales);
}
void serialize(auto& archive, WindowSize& x) { archive(x.context, x.horizon, x.gap); }
void serialize(auto& archive, Sizes& x) {
  archive(x.window, x.contexts, x.samples, x.truth_samples, x.data_seed);
}
void serialize(auto& archive, SeriesRows& x) { archive(x.begin, x.validation, x.test, x.end); }
void serialize(auto& archive, Calendar& x) {
  archive(x.frequency, x.season, x.week, x.gap, x.stride, x.windows, x.is_anchored);
}
void serialize(auto& archive, Region& x) { archive(x.name, x.lower, x.upper); }
void serialize(auto& archive, Dataset& x) {
  archive(x.table, x.series, x.covariates, x.calendar, x.has_truth, x.regions, x.slices, x.names,
          x.times, x.series_times, x.is_dated, x.variable, x.lines);
}
void serialize(auto& archive, Scale& x) { archive(x.mean, x.deviation); }
void serialize(auto& archive, SeriesScales& x) { archive(x.starts, x.means, x.deviations); }
void serialize(auto& archive, Training& x) {
  archive(x.table, x.size, x.calendar, x.train, x.validation, x.all, x.scales, x.bounds.lower,
          x.bounds.upper);
}
void serialize(auto& archive, Draws& x) { archive(x.per_context, x.horizon, x.values); }
void serialize(auto& archive, Failure& x) { archive(x.kind, x.message); }
void serialize(auto& archive, Facts& x) { archive(x.parameters, x.updates, x.encoder, x.others); }
void serialize(auto& archive, Setting& x) { archive(x.name, x.text, x.number, x.is_file); }
void serialize(auto& archive, PluginOption& x) {
  archive(x.name, x.type, x.default_value, x.help, x.minimum, x.maximum, x.choices,
          x.is_for_sampling);
}
void serialize(auto& archive, PluginFile& x) {
  archive(x.path, x.name, x.summary, x.kind, x.options, x.takes_other_options, x.has_check,
          x.is_batch_invariant, x.has_density, x.has_trace, x.takes_missing, x.can_save,
          x.keeps_windows, x.has_truth, x.data_version, x.context, x.horizon, x.contexts);
}

}  // namespace headbench

namespace headbench::worker {

void serialize(auto& archive, Inspect& x) { archive(x.path); }
void serialize(auto& archive, Create& x) { archive(x.path, x.settings); }
void serialize(auto& archive, Check& x) { archive(x.plugin); }
void serialize(auto& archive, Check::Result& x) { archive(x.inputs, x.file); }
void serialize(auto& archive, Load& x) { archive(x.sizes, x.max_values, x.forecast); }
void serialize(auto& archive, FindSlices& x) { archive(x.contexts, x.slices); }
void serialize(auto& archive, DrawTruth& x) { archive(x.contexts, x.scales, x.draws, x.seed); }
void serialize(auto& archive, Fit& x) {
  archive(x.training, x.covariates_seen, x.seed, x.spares_validation, x.saved);
}
void serialize(auto& /*archive*/, Save& /*x*/) {}
void serialize(auto& archive, Sample& x) { archive(x.contexts, x.draws, x.seed, x.stages); }
void serialize(auto& archive, LogDensity& x) { archive(x.contexts, x.first_values); }
void serialize(auto& archive, SetThreads& x) { archive(x.share, x.most); }
void serialize(auto& archive, Usage& x) {
  archive(x.processor_seconds, x.peak_bytes, x.changed_float_mode);
}
void serialize(auto& archive, Answer& x) { archive(x.result, x.usage); }
void serialize(auto& archive, FitProgress& x) { archive(x.done); }
void serialize(auto& archive, LogLine& x) { archive(x.text); }

namespace {

// So that stray bytes from a plugin are not taken for a message.
constexpr uint64_t message_start = 0x6865'6164'6265'6e63;

}  // namespace

template <class Message>
void Channel::send(const Message& message) {
  std::ostream stream(this);
  try {
    cereal::BinaryOutputArchive{stream}(message_start, message);
    overflow(traits_type::eof());
  } catch (const cereal::Exception&) {  // NOLINT(bugprone-empty-catch): receive will tell
  }
}

template <class Message>
std::optional<Message> Channel::receive() try {
  std::istream stream(this);
  cereal::BinaryInputArchive archive(stream);
  uint64_t start = 0;
  archive(start);
  if (start != message_start) return {};
  Message message;
  archive(message);
  return message;
} catch (const cereal::Exception&) {
  return {};
}

template void Channel::send(const Request&);
template void Channel::send(const Reply&);
template std::optional<Request> Channel::receive();
template std::optional<Reply> Channel::receive();

Channel::int_type Channel::underflow() {
  const ssize_t count = TEMP_FAILURE_RETRY(recv(socket(), incoming_.data(), incoming_.size(), 0));
  if (count <= 0) return traits_type::eof();
  setg(incoming_.begin(), incoming_.begin(), incoming_.begin() + count);
  return sgetc();
}

Channel::int_type Channel::overflow(int_type next) {
  if (!send_all(socket(), std::as_bytes(std::span(pbase(), pptr())))) return traits_type::eof();
  setp(outgoing_.begin(), outgoing_.end());
  return next == traits_type::eof() ? 0 : sputc(traits_type::to_char_type(next));
}

}  // namespace headbench::worker
