#include "reports/track.hpp"

#include <algorithm>

namespace headbench::reports {

Track read_track(const store::Store& store, const std::string& dataset, const std::string& head,
                 std::span<const store::Night> nights, size_t count,
                 const std::vector<std::string>& metrics) {
  const std::vector<std::string> accepted = store.accepted_labels(dataset, head);
  std::vector<std::string> labels;
  std::map<std::string, size_t> pairs;
  for (size_t left = nights.size(); const store::Night& night : nights) {
    if (left-- > count) {
      if (std::ranges::count(accepted, night.label) == 0) continue;
      labels.clear();
    }
    labels.push_back(night.label);
    pairs[night.label] = std::max<size_t>(night.pairs, 1);
  }
  Track track;
  for (store::PairNight& night : store.pair_nights(dataset, head, labels, metrics)) {
    const size_t night_pairs = pairs.at(night.cells[0].label);
    track.push_back({{head, std::move(night.cells)}, night.is_accepted, night_pairs});
  }
  return track;
}

}  // namespace headbench::reports
