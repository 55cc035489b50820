#!/bin/sh
# Installs this bundle into an environment of its own, with no network.
# usage: [PYTHON=python3.11] ./install.sh [FOLDER]
set -eu
bundle=$(dirname "$0")
folder=${1:-/opt/termbound}

"${PYTHON:-python3}" -m venv "$folder"
"$folder/bin/pip" install --quiet --disable-pip-version-check --force-reinstall \
    --no-index --find-links "$bundle/wheels" --require-hashes -r "$bundle/requirements.txt"
"$folder/bin/termbound" --version
