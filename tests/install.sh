#!/usr/bin/env bash
# Installs the command line as a user would, from a packaged crate and from a git URL, and runs
# each outside the checkout. The git URL gives what is committed.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
printf 'b a b\n' >words.txt

# check NAME SOURCE...
check() {
  cargo install --locked --quiet --debug --target-dir "$root/target/install" --root "$1" "${@:2}"
  diff <(ls "$1/bin") <(echo splitscope)
  "$1/bin/splitscope" run --json --job word-count words.txt | grep -F '"part-r-00000":"a\t1\nb\t2\n"' >/dev/null
  "$1/bin/splitscope" lesson cut-line --lang zh | grep 切片 >/dev/null
  echo "ok: cargo install from a $1"
}

cargo package --locked --quiet --no-verify --allow-dirty --manifest-path "$root/Cargo.toml" --target-dir packaged
tar -xzf packaged/package/splitscope-*.crate
check crate --path splitscope-*
check repository --git "file://$root" --rev "$(git -C "$root" rev-parse HEAD)" splitscope
