# All that it takes to build, test and use headbench without root. See docs/install.md.
name: headbench
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Tools. What is built against glibc 2.28 runs on RHEL 8 and on anything newer.
  - gcc_linux-64
  - gxx_linux-64
  - sysroot_linux-64=2.28
  - cmake>=3.25
  - ninja
  - make
  - pkg-config
  # Libraries
  - cereal
  - fmt
  - howardhinnant_date
  - libboost-devel
  - libhwy
  - libsqlite
  - nlohmann_json
  - tbb-devel
  - tomlplusplus
  - tzdata
  - xxhash
  - zlib
  # Figures
  - gnuplot>=6
  - fonts-conda-forge
  # Python heads and the tests
  - catch2
  - numpy
  - pandas
  - python
