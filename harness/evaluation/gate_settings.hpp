#pragma once

#include "harness/store/night.hpp"

namespace headbench::evaluation {

// Sets `metrics` (a+b+c) or `min_effect`. `owner` begins the message of an InputError.
void set_gate_option(store::GateSettings& settings, const std::string& key, const std::string& text,
                     const std::string& owner);

}  // namespace headbench::evaluation
