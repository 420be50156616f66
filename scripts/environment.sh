# shellcheck shell=bash
# Shared by ./run, ./test and ./dev: installs the build environment into .env/ and builds targets. All of it prints to
# stderr, and nothing when there is nothing to do.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
all_parts=(cad cfd cjk development)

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

# locked NAME COMMAND...: runs the command while no other ./run, ./test or ./dev of this checkout holds that lock.
locked() {
  mkdir -p "$root/.env"
  (
    flock 9
    "${@:2}"
  ) 9>"$root/.env/$1.lock" >&2 </dev/null
}

# The stamp holds the prefix too, since an environment does not survive a move.
install_now() {
  local prefix=$root/.env/$1 wanted
  wanted=$(echo "$prefix" && cat "$2")
  [[ -f $prefix/.fulgor-stamp && $(<"$prefix/.fulgor-stamp") == "$wanted" ]] && return
  echo "fulgor: installing ${2#"$root/"} into .env/$1"
  rm -rf "$prefix"
  [[ $1 != build ]] || rm -rf "$root/build"
  create_environment "$prefix" "$2" || fail "could not install ${2#"$root/"}."
  echo "$wanted" >"$prefix/.fulgor-stamp"
}

# install_environment NAME FILE: into .env/NAME.
install_environment() {
  locked "$1" install_now "$@"
}

has_part() { grep -qsx "$1" "$root/.env/parts"; }

# install_parts PART...: the build environment, with these parts of environment.yml and those that it had before.
install_parts() {
  local part left_out=none
  for part in "$@"; do has_part "$part" || echo "$part" >>"$root/.env/parts"; done
  for part in "${all_parts[@]}"; do has_part "$part" || left_out+="|$part"; done
  grep -vE " # ($left_out)\$" "$root/environment.yml" >"$root/.env/build.yml"
  install_now build "$root/.env/build.yml"
}

install_nvrtc12() {
  install_environment nvrtc12 "$root/environment-nvrtc12.yml"
}

# NVRTC 13 serves neither cards before Turing nor drivers before 580. The answer is kept, since asking takes a while.
install_nvrtc12_if_needed() {
  local answer=$root/.env/gpus
  if [[ ! -s $answer ]] && command -v nvidia-smi >/dev/null; then
    nvidia-smi --query-gpu=compute_cap,driver_version --format=csv,noheader >"$answer" 2>/dev/null || : >"$answer"
  fi
  if grep -qsE '^([1-6]\.|7\.[0-2],)|, 5[2-7][0-9]\.' "$answer"; then install_nvrtc12; fi
}

# has_cjk_text ARGUMENT...: whether they, or the scenes among them, have Chinese, Japanese or Korean text. In UTF-8, the
# characters from U+3000 to U+DFFF start with a byte from E3 to ED.
has_cjk_text() {
  local argument scenes=()
  for argument in "$@"; do [[ ${argument,,} != *.toml || ! -f $argument ]] || scenes+=("$argument"); done
  LC_ALL=C grep -qs $'[\xE3-\xED][\x80-\xBF][\x80-\xBF]' -- - "${scenes[@]}" <<<"$*"
}

# enter_environment PART...
enter_environment() {
  [[ $(uname -sm) == "Linux x86_64" ]] || fail "these scripts need Linux on x86-64, and this is $(uname -sm)."
  locked build install_parts "$@"
  install_nvrtc12_if_needed
  export CONDA_PREFIX=$root/.env/build
  export PATH=$CONDA_PREFIX/bin:$PATH
}

# A converter whose part is not installed has a script in its place, which installs and builds it when it is first run.
configure() {
  local part options=() programs=$root/build/$1/bin
  has_part cad || options+=(-DFULGOR_CONVERT=OFF)
  options+=("-DFULGOR_CONVERT_CFD=$(has_part cfd && echo ON || echo OFF)")
  has_part development || options+=(-DFULGOR_TESTS=OFF -DFULGOR_PYTHON=OFF -DFULGOR_MPI=OFF)
  cmake -S "$root" --preset "$1" --log-level WARNING "${options[@]}" >/dev/null || fail "could not configure the build."
  mkdir -p "$programs"
  for part in cad cfd; do
    has_part "$part" || ln -sf "$root/scripts/first_conversion" "$programs/fulgor-convert-$part"
  done
}

build_now() {
  local folder=$root/build/$1
  [[ $folder/build.ninja -nt $root/CMakePresets.json ]] || configure "$1"
  # A build with nothing to do stays silent.
  cmake --build "$folder" --target "${@:2}" | { grep --line-buffered -vE 'Re-checking globbed|no work to do' || true; }
}

# build PRESET TARGET...
build() {
  locked build build_now "$@"
}
