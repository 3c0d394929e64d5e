# shellcheck shell=bash disable=SC2034
# The Debian packages that each job needs, and how they are installed. environment.yml has the same
# from conda-forge.

libraries=(
  libboost-dev libboost-program-options-dev libtbb-dev libsqlite3-dev libfmt-dev libhwy-dev
  libtomlplusplus-dev nlohmann-json3-dev libxxhash-dev libcereal-dev
  libhowardhinnant-date-dev zlib1g-dev catch2
)
build_packages=(g++ ccache cmake ninja-build pkg-config tzdata "${libraries[@]}")
figure_packages=(gnuplot-nox fonts-dejavu-core fonts-liberation fontconfig)
# For the .deb, and for the tests that build plugins and write Python heads as a user would.
test_packages=(git make dpkg-dev file python3-numpy python3-pandas)
emulation_packages=(qemu-user sqlite3)
slurm_packages=(slurmctld slurmd slurm-client iproute2 sqlite3 python3-numpy)
report_test_packages=(texlive-latex-base texlive-latex-recommended poppler-utils chromium
  chromium-driver python3-selenium)
lint_packages=(git clang-format-19 shellcheck mypy python3-numpy)

explain_without_root() {
  cat >&2 <<TEXT
Packages are missing, and it takes root or sudo to install them. Ask an administrator to run
  apt-get install $*
or do without root, with conda, mamba or micromamba (see docs/install.md):
  conda env create --file environment.yml
  conda activate headbench
  ./dev demo
TEXT
}

install_missing() {
  # On other systems, and in the environment of environment.yml, CMake names whatever is missing.
  command -v apt-get >/dev/null || return 0
  [[ -n ${CONDA_PREFIX:-} && -d $CONDA_PREFIX/include/hwy ]] && return 0
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Missing: ${missing[*]}" >&2
  if (($(id -u) != 0)); then
    as_root=(sudo)
    if ! sudo true 2>/dev/null; then
      explain_without_root "${missing[@]}"
      exit 1
    fi
  fi
  echo "Installing them." >&2
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}
