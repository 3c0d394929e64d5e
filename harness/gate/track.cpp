#include "harness/gate/track.hpp"

namespace headbench::gate {

Track read_track(const store::Store& store, const std::string& dataset, const std::string& head,
                 std::span<const Night> nights, size_t count,
                 const std::vector<std::string>& metrics) {
  const std::vector<std::string> accepted = store.accepted_labels(dataset, head);
  std::vector<std::string> labels;
  std::map<std::string, size_t> pairs;
  for (size_t left = nights.size(); const Night& night : nights) {
    if (left-- > count) {
      if (std::ranges::count(accepted, night.label) == 0) continue;
      labels.clear();
    }
    labels.push_back(night.label);
    pairs[night.label] = std::max<size_t>(night.pairs, 1);
  }
  Track track;
  for (std::vector<Cell>& cells : store.pair_nights(dataset, head, labels, metrics)) {
    const std::string label = cells[0].key.label;
    track.push_back(
        {{head, std::move(cells)}, std::ranges::count(accepted, label) > 0, pairs.at(label)});
  }
  return track;
}

}  // namespace headbench::gate
