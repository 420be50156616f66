# shellcheck shell=bash
# For ./dev, after scripts/environment.sh.

# install_peers ROOT: installs the peers into .env/peers, and builds the driver of Jolt into the same folder.
install_peers() {
  local prefix=$1/.env/peers
  install_now peers "$1/bench/peers/environment.yml"
  # conda-forge builds Jolt in the configuration Distribution, and its headers must see the same.
  [[ -f $prefix/build/build.ninja ]] ||
    cmake -S "$1/bench/peers" -B "$prefix/build" -G Ninja -DCMAKE_BUILD_TYPE=Distribution -DCMAKE_PREFIX_PATH="$prefix" \
      -DCMAKE_CXX_COMPILER="$CONDA_PREFIX/bin/g++" -DCMAKE_RUNTIME_OUTPUT_DIRECTORY="$prefix/bin" >/dev/null ||
    fail "could not configure the driver of Jolt."
  cmake --build "$prefix/build" -- --quiet
}
