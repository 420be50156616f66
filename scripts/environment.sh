# shellcheck shell=bash
# Shared by ./run, ./test and ./dev: installs the build environment into .env/ and builds targets. All of it prints to
# stderr, and nothing when there is nothing to do.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

fail() {
  echo "fulgor: $*" >&2
  exit 1
}

download_micromamba() {
  local target=$1
  local url=${FULGOR_MICROMAMBA_URL:-https://github.com/mamba-org/micromamba-releases/releases/latest/download/micromamba-linux-64}
  echo "fulgor: downloading micromamba from $url" >&2
  mkdir -p "$(dirname "$target")"
  if command -v curl >/dev/null; then
    curl --fail --silent --show-error --location --output "$target.partial" "$url"
  else
    wget --quiet --output-document "$target.partial" "$url"
  fi || fail "could not download micromamba. Install it, mamba or conda, or set FULGOR_MICROMAMBA_URL."
  chmod +x "$target.partial"
  "$target.partial" --version >/dev/null || fail "what $url gave is not micromamba for this machine."
  mv "$target.partial" "$target"
}

# create_environment PREFIX FILE
create_environment() {
  local own=$root/.env/micromamba/micromamba
  if command -v micromamba >/dev/null; then
    micromamba create --yes --quiet --prefix "$1" --file "$2"
  elif command -v mamba >/dev/null; then
    CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true mamba env create --quiet --prefix "$1" --file "$2"
  elif command -v conda >/dev/null; then
    CONDA_ALWAYS_YES=true conda env create --quiet --prefix "$1" --file "$2"
  else
    [[ -x $own ]] || download_micromamba "$own"
    MAMBA_ROOT_PREFIX=$(dirname "$own") "$own" create --yes --quiet --prefix "$1" --file "$2"
  fi
}

# Runs a command while no other ./run, ./test or ./dev of this checkout installs or builds.
alone() {
  mkdir -p "$root/.env"
  (
    flock 9
    "$@"
  ) 9>"$root/.env/lock" >&2 </dev/null
}

# install_environment PREFIX FILE. The stamp holds the prefix too, since an environment does not survive a move.
install_environment() {
  local wanted
  wanted=$(echo "$1" && cat "$2")
  [[ -f $1/.fulgor-stamp && $(<"$1/.fulgor-stamp") == "$wanted" ]] && return
  echo "fulgor: installing ${2#"$root/"} into ${1#"$root/"}"
  rm -rf "$1"
  [[ $1 != "$root/.env/build" ]] || rm -rf "$root/build"
  create_environment "$1" "$2" || fail "could not install ${2#"$root/"}."
  echo "$wanted" >"$1/.fulgor-stamp"
}

install_nvrtc12() {
  alone install_environment "$root/.env/nvrtc12" "$root/environment-nvrtc12.yml"
}

# NVRTC 13 serves neither cards before Turing nor drivers before 580. The answer is kept, since asking takes a while.
install_nvrtc12_if_needed() {
  local answer=$root/.env/gpus
  if [[ ! -s $answer ]] && command -v nvidia-smi >/dev/null; then
    nvidia-smi --query-gpu=compute_cap,driver_version --format=csv,noheader >"$answer" 2>/dev/null || : >"$answer"
  fi
  if grep -qsE '^([1-6]\.|7\.[0-2],)|, 5[2-7][0-9]\.' "$answer"; then install_nvrtc12; fi
}

enter_environment() {
  [[ $(uname -sm) == "Linux x86_64" ]] || fail "these scripts need Linux on x86-64, and this is $(uname -sm)."
  alone install_environment "$root/.env/build" "$root/environment.yml"
  install_nvrtc12_if_needed
  export CONDA_PREFIX=$root/.env/build
  export PATH=$CONDA_PREFIX/bin:$PATH
}

configure() {
  cmake -S "$root" --preset "$1" --log-level WARNING >/dev/null || fail "could not configure the build."
}

build_now() {
  local folder=$root/build/$1
  [[ $folder/build.ninja -nt $root/CMakePresets.json ]] || configure "$1"
  # A build with nothing to do stays silent.
  cmake --build "$folder" --target "${@:2}" | { grep --line-buffered -vE 'Re-checking globbed|no work to do' || true; }
}

# build PRESET TARGET...
build() {
  alone build_now "$@"
}
