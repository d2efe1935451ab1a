#!/bin/sh
# Gather everything that a kiosk with no network needs. It must have this system and this Python.
# Usage: bundle.sh PYTHON FOLDER [gpt2]
set -eu
python=$1
case ${3:-} in
"") ;;
gpt2) "$python" -m attn_machine_ui get gpt2 ;;
*)
    echo "A bundle cannot include $3. Use WITH=gpt2, or leave it out." >&2
    exit 2
    ;;
esac
draft=$(mktemp -d)
trap 'rm -rf "$draft"' EXIT
chmod 755 "$draft"

"$python" -m pip wheel --quiet --wheel-dir "$draft/wheels" .
"$python" -c 'import sys; print(*sys.version_info[:2], sep=".")' >"$draft/python-version"
cp scripts/install.sh scripts/system-packages.sh docs/install.md docs/kiosk.md LICENSE docs/credits.md "$draft"
cp -R installers/licences "$draft"  # Qt's wheels carry neither the LGPL nor the GPL
if [ "${3:-}" = gpt2 ]; then
    cp -RL "$("$python" -c 'from attn_machine.store.catalogue import *; print(DOWNLOADS[GPT2].folder)')" "$draft/gpt2"
fi

if command -v apt-get >/dev/null; then
    wanted=$("$python" -c 'from attn_machine_ui.window.system.preflight import *
print(*ALL_LIBRARIES.values())')
    mkdir -p "$draft/debs/partial" "$draft/lists/partial"
    # As if nothing were installed, so that all that they depend on comes too.
    apt="apt-get -qq -o Debug::NoLocking=1 -o Dir::State::status=/dev/null -o Dir::Cache=$draft/lists
        -o Dir::State::lists=$draft/lists -o Dir::Cache::archives=$draft/debs
        -o APT::Sandbox::User=$(id -un)"
    $apt update
    $apt install -y --download-only --no-install-recommends $wanted python3-venv fontconfig-config
    rm -rf "$draft/lists" "$draft/debs/partial"
    (
        cd "$draft/debs"
        for deb in *.deb; do
            dpkg-deb --field "$deb"
            printf 'Filename: ./%s\nSize: %s\n' "$deb" "$(wc -c <"$deb")"
            printf 'SHA256: %s\n\n' "$(sha256sum <"$deb" | cut -d ' ' -f 1)"
        done >Packages
    )
fi

rm -rf "$2"
mv "$draft" "$2"
echo "Copy the folder $2 to the kiosk, and there run: sh $2/install.sh"
