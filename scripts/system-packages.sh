#!/bin/sh
# Install what Qt, Python's venv and the named programs still lack. With nothing to do, it is quiet.
# Usage: system-packages.sh PYTHON [PROGRAM:PACKAGE | PACKAGE ...]
# A bundle sets SOURCE to its wheel, and APT_OPTIONS to its own folder of packages.
set -eu
[ "$(uname)" = Linux ] || exit 0
python=$1
shift

packages=$(PYTHONPATH=${SOURCE:-machine:ui} "$python" -m attn_machine_ui.window.system.preflight)
"$python" -c 'import ensurepip' 2>/dev/null || packages="$packages python3-venv"
# Qt complains where there is no font configuration at all, even though the fonts are shipped.
[ -e /etc/fonts/fonts.conf ] || packages="$packages fontconfig-config"
for wanted in "$@"; do
    case $wanted in
    *:*) command -v "${wanted%:*}" >/dev/null ;;
    *) dpkg-query --show --showformat '${Status}' "$wanted" 2>/dev/null | grep -q 'ok installed' ;;
    esac || packages="$packages ${wanted#*:}"
done
[ -n "$packages" ] || exit 0

if ! command -v apt-get >/dev/null; then
    echo "Please install your system's equivalents of these Debian packages: $packages" >&2
    exit 0
fi
echo "Installing system packages: $packages"
sudo=
[ "$(id -u)" = 0 ] || sudo=sudo
$sudo apt-get ${APT_OPTIONS:-} update -qq
$sudo env DEBIAN_FRONTEND=noninteractive apt-get ${APT_OPTIONS:-} install -y -qq \
    --no-install-recommends $packages
