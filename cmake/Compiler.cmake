# How everything here is compiled.
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                    -fno-math-errno)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  add_compile_options(-Wno-psabi)  # notes on ARM64 about code from GCC 9 and older
  if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    add_compile_options(-Wno-restrict)  # GCC bug 105329: false alarms inside std::string
  endif()
endif()
add_link_options(-pthread)  # a library of its own before glibc 2.34
# Plain x86-64 has no fused multiply-add. Elsewhere, fusing at the compiler's whim would round one
# formula in two ways, and values that should tie would not.
if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  add_compile_options(-ffp-contract=off)
endif()

find_program(HEADBENCH_CCACHE ccache)
foreach(launcher IN ITEMS CMAKE_C_COMPILER_LAUNCHER CMAKE_CXX_COMPILER_LAUNCHER)
  if(HEADBENCH_CCACHE AND NOT ${launcher})
    # In depend mode a miss costs no run of the preprocessor. The rest admits precompiled headers.
    set(${launcher} env CCACHE_DEPEND=1 CCACHE_SLOPPINESS=pch_defines,time_macros ${HEADBENCH_CCACHE})
  endif()
  list(PREPEND ${launcher} sh ${CMAKE_CURRENT_LIST_DIR}/keep_warnings.sh)
endforeach()
