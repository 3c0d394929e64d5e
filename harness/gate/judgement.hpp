// What the gate can say of a head on a dataset.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <vector>

namespace headbench::gate {

// The gravest first.
enum class Verdict {
  regression,
  diverges,
  new_failure,
  still_failing,
  vanished,
  not_compared,
  fewer_seeds,
  slower,
  accepted,
  is_new,
  improvement,
  unchanged,
  trial
};

inline const char* name_of(Verdict verdict) {
  constexpr std::array names{"regression", "diverges",     "new failure", "still failing",
                             "vanished",   "not compared", "fewer seeds", "slower",
                             "accepted",   "new",          "improvement", "unchanged",
                             "trial"};
  return names.at(static_cast<size_t>(verdict));
}

constexpr bool is_alarm(Verdict verdict) { return verdict <= Verdict::vanished; }

struct Shift {
  std::string metric;
  double before = NAN, after = NAN;
  double std_error = NAN;  // of the difference, where it was large enough to be tested
};

struct Observation {
  Verdict verdict;
  std::string remark = {};
  Shift shift = {};
  double p_value = NAN;  // corrected over the night
};

struct Judgement {
  std::vector<Observation> observations;  // never empty
  bool was_compared = false;

  const Observation& gravest() const {
    return *std::ranges::min_element(observations, {}, &Observation::verdict);
  }
  Verdict verdict() const { return gravest().verdict; }
  bool has(Verdict wanted) const {
    return std::ranges::count(observations, wanted, &Observation::verdict) > 0;
  }

  // Nothing that keeps a night from passing does so any longer.
  void accept() {
    for (Observation& seen : observations) {
      if (seen.verdict <= Verdict::not_compared) seen.verdict = Verdict::accepted;
    }
  }
};

}  // namespace headbench::gate
