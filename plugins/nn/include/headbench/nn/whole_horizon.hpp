// For heads that learn and draw all steps at once, with no rollout. On the shared encoder, derive
// from PathDecoder and use HEADBENCH_DECODER. For a network that reads the inputs itself, derive
// from Model and use HEADBENCH_MODEL.
#pragma once

#include "headbench/nn/forecaster.hpp"
