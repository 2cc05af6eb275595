#!/bin/sh
# Starts Tavla, and the first time fetches what it needs. Arguments are passed on to `tavla`.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
runtime=$here/.runtime
python=$runtime/env/bin/python
uv_installer=https://astral.sh/uv/0.13.15/install.sh

fail() {
  echo "$1" >&2
  if [ -t 0 ]; then printf 'Press Enter to close. ' && read -r _; fi # or the window goes at once
  exit 2
}

[ -f "$here/pyproject.toml" ] || fail "Unpack the whole of Tavla first, and start this file in its folder."
if [ "$(uname -s)" = Darwin ] && [ "$(sysctl -n hw.optional.arm64 2>/dev/null)" != 1 ]; then
  fail "Tavla cannot run on a Mac with an Intel processor: its compiler, Numba, is not made for one."
elif [ -f /etc/alpine-release ]; then
  fail "Tavla cannot run on Alpine Linux: its compiler, Numba, is not made for it."
fi

uv=$(command -v uv || echo "$runtime/uv")
quiet=--quiet
if [ ! -f "$runtime/ready" ] || [ ! -x "$python" ] || [ ! -x "$uv" ]; then
  echo "Tavla needs uv, Python and some libraries. It downloads those that are missing, about 150 MB."
  printf 'Go on? (Devam? Doorgaan?) [Y/n] '
  read -r answer || answer=n
  case $answer in
    "" | [YyEeJj]*) quiet= ;;
    *) echo "Nothing was downloaded." && exit 1 ;;
  esac
  mkdir -p "$runtime" || fail "Move Tavla to a folder in which you may write, such as your own."
  if [ ! -x "$uv" ]; then
    echo "1/3 Getting uv"
    installer=$(curl -LsSf "$uv_installer" || wget -qO- "$uv_installer") ||
      fail "uv could not be downloaded. Check the connection, and that curl or wget is installed."
    echo "$installer" | UV_UNMANAGED_INSTALL=$runtime sh || fail "uv could not be installed."
  fi
  echo "2/3 Getting Python"
  "$uv" venv --clear --seed --no-project --python "${UV_PYTHON:-3.11}" "$runtime/env" ||
    fail "Python could not be set up. Check the connection, and start again."
  echo "3/3 Getting the libraries"
fi

# This needs no network, unless the folder has been updated or moved.
(cd "$here" && "$uv" pip install $quiet --python "$python" --constraint constraints.txt --editable .) ||
  fail "The libraries could not be installed. Check the connection, and start again."
: >"$runtime/ready"

if [ $# -gt 0 ] || [ ! -t 0 ]; then exec "$python" -m tavla "$@"; fi
echo "Starting. Keep this window open while you play."
"$python" -m tavla || [ $? -gt 128 ] || fail "Tavla has stopped."
