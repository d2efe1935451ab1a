#!/bin/sh
# Install attn-machine for this user from the bundle that this file is in. It uses no network.
set -eu
bundle=$(cd "$(dirname "$0")" && pwd)
version=$(cat "$bundle/python-version")
python=${PYTHON:-python$version}
home=${XDG_DATA_HOME:-$HOME/.local/share}/attn-machine/program
command -v "$python" >/dev/null || {
    echo "This bundle was made for Python $version, and there is no $python here." >&2
    exit 2
}

apt=$(mktemp -d)
trap 'rm -rf "$apt" 2>/dev/null' EXIT
mkdir -p "$apt/lists/partial"
ln -s "$bundle/debs" "$apt/debs"
echo "deb [trusted=yes] file:$apt/debs ./" >"$apt/sources.list"
SOURCE=$(echo "$bundle"/wheels/attn_machine-*.whl) \
    APT_OPTIONS="-o Dir::Etc::sourcelist=$apt/sources.list -o Dir::Etc::sourceparts=/dev/null
    -o Dir::State::lists=$apt/lists -o APT::Sandbox::User=root" \
    sh "$bundle/system-packages.sh" "$python"

"$python" -m venv --clear "$home"
"$home/bin/python" -m pip install --quiet --isolated --no-index "$bundle"/wheels/*.whl
if [ -d "$bundle/gpt2" ]; then
    gpt2=$("$home/bin/python" -c 'from attn_machine.store.catalogue import *; print(DOWNLOADS[GPT2].folder)')
    mkdir -p "$gpt2"
    for file in "$bundle"/gpt2/*; do  # under another name until it is whole
        cp "$file" "$gpt2/copy.gpt2-part"
        mv "$gpt2/copy.gpt2-part" "$gpt2/$(basename "$file")"
    done
fi
mkdir -p "$HOME/.local/bin"
ln -sf "$home/bin/attn-machine" "$HOME/.local/bin/attn-machine"
echo "Installed $HOME/.local/bin/attn-machine. Next, run it with: doctor"
