#include "ddpm.hpp"

HEADBENCH_DECODER(headbench::heads::Ddpm)
