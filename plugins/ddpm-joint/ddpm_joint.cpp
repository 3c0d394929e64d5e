#include "ddpm_joint.hpp"

HEADBENCH_MODEL(headbench::heads::DdpmJoint)
