#pragma once

#include <hwy/targets.h>

namespace headbench::testing {

inline const std::vector<int64_t>& instruction_sets() {
  static const std::vector<int64_t> all = hwy::SupportedAndGeneratedTargets();
  return all;
}

// Makes every kernel use one instruction set while it lives.
class InstructionSet {
 public:
  explicit InstructionSet(int64_t target) : target_(target) { choose(target); }
  InstructionSet(const InstructionSet&) = delete;
  ~InstructionSet() { choose(0); }

  const char* name() const { return hwy::TargetName(target_); }

 private:
  static void choose(int64_t target) {
    hwy::SetSupportedTargetsForTest(target);
    hwy::GetChosenTarget().Update(hwy::SupportedTargets());
  }

  int64_t target_;
};

}  // namespace headbench::testing
