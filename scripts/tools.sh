# shellcheck shell=bash
# Finds or installs what the other scripts need. Source it, then call need_*.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
RUST_VERSION=1.96.0
OLDEST_RUST_MINOR=94
WASM=wasm32-unknown-unknown

# Postgres runs as another user when root starts it, and that user cannot enter root's home.
if [ -n "${EMBERCLOCK_CACHE:-}" ]; then
  CACHE=$EMBERCLOCK_CACHE
elif [ "$(id -u)" = 0 ]; then
  CACHE=/var/cache/emberclock
else
  CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/emberclock
fi
mkdir -p "$CACHE"
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$CACHE/target}

say() { printf 'emberclock: %s\n' "$*" >&2; }
have() { command -v "$1" >/dev/null 2>&1; }
give_up() {
  say "$1 is missing and could not be installed. Run this, then try again:"
  printf '\n    %s\n\n' "$2" >&2
  exit 1
}

# Puts an earlier conda-forge install on PATH, if it finished.
use_conda() {
  [ -f "$CACHE/$1/.complete" ] || return 1
  export PATH="$CACHE/$1/bin:$PATH"
}

# from_conda FOLDER PACKAGE...
from_conda() {
  local folder=$1
  shift
  have micromamba || return 1
  say "installing $* from conda-forge into $CACHE/$folder"
  rm -rf "${CACHE:?}/$folder"
  micromamba create --yes --quiet --root-prefix "$CACHE/mamba" --prefix "$CACHE/$folder" \
    --override-channels --channel conda-forge "$@" >&2 || return 1
  touch "$CACHE/$folder/.complete"
  use_conda "$folder"
}

# from_system WHAT APT DNF PACMAN BREW: each argument holds that manager's package names.
from_system() {
  local what=$1 command
  if have apt-get; then
    command="apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq $2"
  elif have dnf; then
    command="dnf install -y $3"
  elif have pacman; then
    command="pacman -S --needed --noconfirm $4"
  elif have brew; then
    say "installing $what: brew install $5"
    sh -c "brew install $5" >&2 || give_up "$what" "brew install $5"
    return
  else
    give_up "$what" "(your package manager) install $2"
  fi
  say "installing $what: $command"
  if [ "$(id -u)" = 0 ]; then
    sh -c "$command" >&2 && return
  elif have sudo && { [ -t 0 ] || sudo -n true 2>/dev/null; }; then
    sudo sh -c "$command" >&2 && return
  fi
  give_up "$what" "sudo sh -c '$command'"
}

rust_is_recent() {
  have cargo && have rustc &&
    [ "$(rustc --version 2>/dev/null | cut -d. -f2)" -ge "$OLDEST_RUST_MINOR" ] 2>/dev/null
}

rust_is_ready() {
  rust_is_recent && [ -d "$(rustc --print target-libdir --target $WASM 2>/dev/null)" ]
}

need_linker() {
  if [ "$(uname)" = Darwin ]; then
    xcode-select -p >/dev/null 2>&1 || give_up "Apple's compiler" "xcode-select --install"
  else
    have cc || from_system "a C compiler" build-essential gcc base-devel gcc
  fi
}

need_curl() {
  have curl || from_system curl curl curl curl curl
}

need_rust() {
  local installer="curl --proto '=https' -sSf https://sh.rustup.rs | sh -s -- -y --no-modify-path"
  use_conda "rust-$RUST_VERSION" && return
  export PATH="$PATH:${CARGO_HOME:-$HOME/.cargo}/bin"
  if ! rust_is_ready; then
    from_conda "rust-$RUST_VERSION" "rust=$RUST_VERSION" "rust-std-$WASM=$RUST_VERSION" && return
    if ! have rustup; then
      say "installing rustup"
      need_curl
      sh -c "$installer" >&2 || true
      have rustup || give_up Rust "$installer"
    fi
    export PATH="${CARGO_HOME:-$HOME/.cargo}/bin:$PATH"
    rust_is_recent || export RUSTUP_TOOLCHAIN=$RUST_VERSION
  fi
  if ! rust_is_ready; then
    local command="rustup target add $WASM"
    [ -z "${RUSTUP_TOOLCHAIN:-}" ] || command="rustup toolchain install $RUSTUP_TOOLCHAIN --target $WASM"
    say "installing Rust for the browser: $command"
    $command >&2 || give_up "Rust's $WASM target" "$command"
  fi
  need_linker
}

# The binary looks in the same places: see server/src/postgres/programs.rs.
postgres_is_installed() {
  local folder
  have initdb && return
  for folder in /usr/lib/postgresql/*/bin /usr/pgsql-*/bin /opt/homebrew/opt/postgresql*/bin \
    /usr/local/opt/postgresql*/bin; do
    [ -x "$folder/initdb" ] && return
  done
  return 1
}

need_postgres() {
  use_conda postgres || postgres_is_installed || from_conda postgres postgresql=18 ||
    from_system Postgres postgresql postgresql-server postgresql postgresql@18
}

node_is_recent() {
  have node && have npm && [ "$(node --version | tr -d v | cut -d. -f1)" -ge 20 ]
}

need_node() {
  use_conda node || node_is_recent || from_conda node 'nodejs>=22' ||
    from_system Node.js "nodejs npm" "nodejs npm" "nodejs npm" node
  node_is_recent || give_up "Node.js 20 or later" "nvm install --lts"
  if ! cmp -s "$ROOT/end2end/package-lock.json" "$ROOT/end2end/node_modules/.installed"; then
    say "installing the browser tests' packages"
    (cd "$ROOT/end2end" && npm ci >&2 && cp package-lock.json node_modules/.installed)
  fi
}

need_chromium() {
  # Homebrew no longer has Chromium, and a Mac's applications aren't on PATH.
  local on_a_mac="/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
  if [ -n "${CHROMIUM:-}" ] || have chromium || have chromium-browser || have google-chrome; then return; fi
  [ -x "$on_a_mac" ] || from_system Chromium chromium chromium chromium "--cask google-chrome"
  if [ -x "$on_a_mac" ]; then export CHROMIUM=$on_a_mac; fi
}

# Only Linux has a WebKit that can be driven without Safari's own settings being changed.
need_webkit() {
  [ "$(uname)" != Linux ] || { have WebKitWebDriver && have xvfb-run; } ||
    from_system WebKitGTK "webkit2gtk-driver xvfb xauth" "webkitgtk6.0 webkit2gtk4.1 xorg-x11-server-Xvfb" \
      "webkitgtk-6.0 webkit2gtk-4.1 xorg-server-xvfb" ""
}

need_caddy() {
  have caddy || use_conda caddy || from_conda caddy caddy || from_system Caddy caddy caddy caddy caddy
}

need_shellcheck() {
  have shellcheck || use_conda shellcheck || from_conda shellcheck shellcheck ||
    from_system ShellCheck shellcheck ShellCheck shellcheck shellcheck
}
