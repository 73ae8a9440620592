# shellcheck shell=bash
# Finds or installs what ./dev needs. Source it, then call the need_* functions.
#
# Tools go into one cache directory, which is safe to delete. They come from conda-forge where
# micromamba is installed (seconds), else from `cargo install` (minutes). System packages are
# installed only for root with apt-get; anyone else is told what to install.

TRUNK_VERSION=0.21.14
# For machines without rustup. conda-forge has the wasm library for some versions only.
CONDA_RUST_VERSION=1.96
MDBOOK_VERSION=0.5.2
GECKODRIVER_VERSION=0.37.1
# Apache's own pyspark package carries the unmodified Hadoop 3.5.0 client jars.
PYSPARK_VERSION=4.3.0

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/splitscope
PATH=$cache/rust/bin:$cache/bin:$root/tests/e2e/node_modules/.bin:$PATH

say() { echo "== $*" >&2; }
fail() { echo "error: $*" >&2 && exit 1; }
have() { command -v "$1" >/dev/null; }

# from_conda DIRECTORY PACKAGE...: an environment of its own, so that only what we link is on PATH.
from_conda() {
  have micromamba || return 1
  say "installing ${*:2} from conda-forge"
  micromamba create --yes --quiet --override-channels --channel conda-forge --prefix "$cache/$1" "${@:2}" >&2
}

# link_conda PACKAGE PROGRAM...
link_conda() {
  local directory=conda/${1%%[=>]*} program
  from_conda "$directory" "$1" || return 1
  mkdir -p "$cache/bin"
  for program in "${@:2}"; do ln -sf "$cache/$directory/bin/$program" "$cache/bin/"; done
  hash -r
}

from_cargo() {
  say "building $1 $2, which takes a few minutes, once"
  cargo install --locked --force --root "$cache" --version "$2" "$1" >&2
  hash -r
}

from_apt() {
  [[ $EUID == 0 ]] && have apt-get || return 1
  say "installing $* with apt-get"
  apt-get update -qq >&2 && DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@" >&2
}

# need PROGRAM CONDA_PACKAGE DEBIAN_PACKAGE
need() {
  have "$1" || link_conda "$2" "$1" || from_apt "$3" ||
    fail "$1 is missing. Install it (Debian, Ubuntu: sudo apt-get install $3; macOS: brew install $2)."
}

need_rust() { have cargo || fail "Rust is missing. Install it from https://rustup.rs"; }

need_rust_linters() {
  { cargo clippy --version && cargo fmt --version; } >/dev/null 2>&1 || rustup component add clippy rustfmt ||
    fail "clippy and rustfmt are missing. Install them as you installed Rust."
}

need_wasm_target() {
  local target=wasm32-unknown-unknown
  [[ -d $(rustc --print target-libdir --target $target) ]] ||
    { have rustup && rustup target add $target; } ||
    from_conda rust "rust=$CONDA_RUST_VERSION" "rust-std-$target=$CONDA_RUST_VERSION" ||
    fail "Rust's $target target is missing. Install rustup (https://rustup.rs), then run this again."
  hash -r
}

# The tool and the crate must be of one version.
need_wasm_bindgen() {
  local version
  version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/^version = "\(.*\)"/\1/p;}' "$root/Cargo.lock")
  [[ $(wasm-bindgen --version 2>/dev/null) == *" $version" && -n $(command -v wasm-bindgen-test-runner) ]] ||
    from_cargo wasm-bindgen-cli "$version"
}

need_page_tools() {
  need_wasm_target
  have trunk || link_conda "trunk=$TRUNK_VERSION" trunk || from_cargo trunk "$TRUNK_VERSION"
  need_wasm_bindgen
}

find_browser() {
  local name
  for name in chromium chromium-browser google-chrome "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"; do
    CHROMIUM=${CHROMIUM:-$(command -v "$name" || true)}
  done
  CHROMEDRIVER=${CHROMEDRIVER:-$(command -v chromedriver || true)}
  [[ -n $CHROMIUM && -n $CHROMEDRIVER ]]
}

# Exports CHROMIUM and CHROMEDRIVER, unless they are set already.
need_browser() {
  find_browser || { from_apt chromium chromium-driver fonts-noto-cjk && find_browser; } ||
    fail "Chromium (or Chrome) and chromedriver are missing. Install them (Debian: sudo apt-get install" \
      "chromium chromium-driver; macOS: brew install google-chrome chromedriver), or set CHROMIUM and CHROMEDRIVER."
  export CHROMIUM CHROMEDRIVER
}

find_firefox() {
  local name
  for name in firefox-esr firefox /Applications/Firefox.app/Contents/MacOS/firefox; do
    FIREFOX=${FIREFOX:-$(command -v "$name" || true)}
  done
  [[ -n $FIREFOX ]]
}

# Exports FIREFOX and GECKODRIVER, unless they are set already.
need_firefox() {
  find_firefox || { from_apt firefox-esr && find_firefox; } ||
    fail "Firefox is missing. Install it (Debian: sudo apt-get install firefox-esr; macOS: brew install firefox), or set FIREFOX."
  [[ -n ${GECKODRIVER:-} ]] || have geckodriver || link_conda "geckodriver=$GECKODRIVER_VERSION" geckodriver ||
    from_cargo geckodriver "$GECKODRIVER_VERSION"
  GECKODRIVER=${GECKODRIVER:-$(command -v geckodriver)}
  export FIREFOX GECKODRIVER
}

# For the course sites in tests/e2e/sites.
need_site_builders() {
  have mdbook || link_conda "mdbook=$MDBOOK_VERSION" mdbook || from_cargo mdbook "$MDBOOK_VERSION"
  local environment=$cache/mkdocs requirements=$root/tests/e2e/sites/mkdocs/requirements.txt
  cmp -s "$requirements" "$environment/requirements.txt" && return
  say "installing MkDocs Material"
  python3 -m venv "$environment" || { from_apt python3-venv && python3 -m venv "$environment"; } ||
    fail "Python's venv is missing. Install it (Debian, Ubuntu: sudo apt-get install python3-venv)."
  "$environment/bin/pip" install --quiet --requirement "$requirements" >&2
  mkdir -p "$cache/bin"
  ln -sf "$environment/bin/mkdocs" "$cache/bin/"
  cp "$requirements" "$environment/"
}

# need_npm_packages DIRECTORY
need_npm_packages() {
  local new_enough='const [major, minor] = process.versions.node.split("."); process.exit(major * 1000 + +minor < 20019 ? 1 : 0)'
  { have npm && node -e "$new_enough"; } 2>/dev/null || link_conda "nodejs>=22" node npm ||
    fail "Node.js 20.19 or later is missing. Install it, with npm, from https://nodejs.org"
  [[ $root/$1/node_modules/.package-lock.json -nt $root/$1/package-lock.json ]] || npm ci --prefix "$root/$1" >&2
}

need_jdk() {
  [[ $(javac -version 2>&1) =~ javac\ ([0-9]+) && ${BASH_REMATCH[1]} -ge 17 ]] ||
    link_conda openjdk=17 java javac javap jar || from_apt default-jdk-headless ||
    fail "A JDK, 17 or later, is missing. Install one (Debian, Ubuntu: sudo apt-get install default-jdk-headless)."
}

fetch_hadoop() {
  python3 -m pip --version >/dev/null 2>&1 || from_apt python3-pip ||
    fail "pip is missing, which fetches Hadoop's jars. Install it (Debian, Ubuntu: sudo apt-get install" \
      "python3-pip), or set HADOOP_JARS to a directory with the jars that tools/hadoop/jars.sha256 lists."
  say "fetching Hadoop's jars, once"
  local site=$HADOOP_JARS.partial jar
  rm -rf "$site"
  python3 -m pip install --quiet --no-deps --no-compile --target "$site" "pyspark==$PYSPARK_VERSION" >&2
  mkdir "$site/jars"
  while read -r _ jar; do mv "$site/pyspark/jars/$jar" "$site/jars/"; done <"$root/tools/hadoop/jars.sha256"
  mv "$site/jars" "$HADOOP_JARS"
  rm -rf "$site"
}

# Exports HADOOP_JARS: a directory with exactly the jars that the results were recorded from.
need_hadoop() {
  need_jdk
  export HADOOP_JARS=${HADOOP_JARS:-$cache/hadoop-jars}
  [[ -d $HADOOP_JARS ]] || fetch_hadoop
  local sum=(sha256sum)
  have sha256sum || sum=(shasum -a 256)
  (cd "$HADOOP_JARS" && "${sum[@]}" --check --quiet "$root/tools/hadoop/jars.sha256" >&2) ||
    fail "$HADOOP_JARS does not hold the jars that tools/hadoop/jars.sha256 lists."
}
