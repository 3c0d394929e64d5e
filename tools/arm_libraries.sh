#!/usr/bin/env bash
# usage: arm_libraries.sh FOLDER PACKAGE...
# Unpacks Debian's arm64 packages, with all that they depend on, in FOLDER/root. Apt keeps its state
# in FOLDER too, so this needs no root and cannot disturb the system's own packages.
set -euo pipefail
folder=$(realpath -m "$1")
packages=("${@:2}")
[[ $(cat "$folder/packages" 2>/dev/null) == "${packages[*]}" ]] && exit

rm -rf "$folder/root" "$folder/archives"
mkdir -p "$folder"/{root,lists/partial,archives/partial}
touch "$folder/status"
cat >"$folder/apt.conf" <<CONF
#clear APT::Architectures;
#clear APT::Update;
APT::Architecture "arm64";
APT::Architectures { "arm64"; };
APT::Sandbox::User "$(id -un)";
Dir::State "$folder";
Dir::State::status "$folder/status";
Dir::Cache "$folder";
CONF
apt=(apt-get --config-file "$folder/apt.conf" -qq)
"${apt[@]}" update
"${apt[@]}" install --download-only --no-install-recommends "${packages[@]}"
for archive in "$folder"/archives/*.deb; do
  dpkg-deb --extract "$archive" "$folder/root"
done
# Links to absolute paths must stay inside.
find "$folder/root" -lname '/*' | while read -r link; do
  ln -sfn "$folder/root$(readlink "$link")" "$link"
done
echo "${packages[*]}" >"$folder/packages"
