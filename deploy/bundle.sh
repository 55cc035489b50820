#!/bin/sh
# Packs all that a server with no internet needs. The wheels fit this Python and platform.
# usage: [PYTHON=python3.11] deploy/bundle.sh [FOLDER]
set -eu
project=$(cd "$(dirname "$0")/.." && pwd)
mkdir -p "${1:-dist}"
destination=$(cd "${1:-dist}" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"${PYTHON:-python3}" -m venv "$work/tools"
"$work/tools/bin/pip" wheel --quiet --disable-pip-version-check --wheel-dir "$work/wheels" \
    -r "$project/requirements/serve.txt" "$project"

cd "$work"
version=$(basename wheels/termbound-*.whl | cut -d- -f2)
name=termbound-$version-$(tools/bin/python -c 'import sys; print(sys.implementation.cache_tag)')
name=$name-$(uname -m)
mkdir "$name"
mv wheels "$name"
cp -R "$project/deploy/install.sh" "$project/deploy/termbound.service" "$project/docs" "$name"
(cd "$name/wheels" && sha256sum -- *.whl) |
    sed -E 's/^([0-9a-f]+)  ([^-]+)-([^-]+)-.*/\2==\3 --hash=sha256:\1/' >"$name/requirements.txt"

tar --owner=0 --group=0 -cf "$destination/$name.tar" "$name"
cd "$destination"
sha256sum "$name.tar" >"$name.tar.sha256"
echo "$destination/$name.tar"
