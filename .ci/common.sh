# shellcheck shell=bash
# Helpers for the scripts in this folder.

step() {
  printf '\n== %s (%d s)\n' "$1" "$SECONDS"
}

# Installs those of the Debian packages named that are missing.
need_packages() {
  local package missing=() as_root=()
  for package in "$@"; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${missing[@]}" >/dev/null
}

MINIMUM_RUST=1.94.0

# Puts the minimum Rust version first on PATH, with the WebAssembly and AArch64 targets: through
# rustup where that can fetch it, and otherwise from conda-forge.
use_minimum_rust() {
  local prefix="${XDG_CACHE_HOME:-$HOME/.cache}/carom/rust-$MINIMUM_RUST"
  if [[ ! -x $prefix/bin/cargo ]] && timeout 300 rustup toolchain install "$MINIMUM_RUST" --profile minimal \
    --no-self-update --target wasm32-unknown-unknown,aarch64-unknown-linux-gnu >/dev/null 2>&1; then
    export RUSTUP_TOOLCHAIN=$MINIMUM_RUST
    return
  fi
  [[ -x $prefix/bin/cargo ]] || micromamba create -q -y -p "$prefix" -c conda-forge \
    {rust,rust-std-wasm32-unknown-unknown,rust-std-aarch64-unknown-linux-gnu}="$MINIMUM_RUST"
  mkdir -p "$prefix/tools"
  ln -sf "$prefix"/bin/{cargo,rustc,rustdoc} "$prefix/tools"
  export PATH="$prefix/tools:$PATH"
}

# For builds that only have to work: the minimum Rust version, no optimisation, and one folder for all.
use_quick_builds() {
  use_minimum_rust
  export CARGO_TARGET_DIR=$PWD/target/minimum-rust
  export CARGO_PROFILE_DEV_OPT_LEVEL=0 CARGO_PROFILE_DEV_DEBUG=false CARGO_INCREMENTAL=0
}

# Puts first on PATH a virtual environment that has these Python packages.
need_python() {
  local venv=$PWD/target/venv
  python3 -c 'import ensurepip' 2>/dev/null || need_packages python3 python3-venv
  [[ -x $venv/bin/pip ]] || python3 -m venv "$venv"
  "$venv/bin/pip" install --quiet --disable-pip-version-check "$@"
  export PATH="$venv/bin:$PATH"
}
