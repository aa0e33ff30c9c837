#!/usr/bin/env bash
# Installs what the apply tests run, from conda-forge, into a folder of its own. Prints that folder. Safe to repeat.
set -euo pipefail

packages=(moto=5.1.22 opentofu=1.11.5 terraform=1.15.5 terraform-provider-aws=6.25.0 ruff=0.16.9)
folder=${APPLY_TOOLCHAIN:-${XDG_CACHE_HOME:-$HOME/.cache}/cdktf-safe-aws/toolchain}
# conda reads a relative prefix as the name of an environment.
[[ $folder == /* ]] || folder=$PWD/$folder

if ! installer=$(type -P micromamba || type -P mamba || type -P conda); then
  echo "This needs micromamba, mamba or conda on PATH. Install one, for example with 'brew install micromamba'" >&2
  echo "or as https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html says, and run it again." >&2
  exit 1
fi

if [[ -d $folder/conda-meta ]]; then
  verb=install
elif [[ -e $folder && -n $(ls -A "$folder") ]]; then
  echo "$folder holds other files. Set APPLY_TOOLCHAIN to a new folder." >&2
  exit 1
else
  verb=create
fi

"$installer" "$verb" --yes --quiet --prefix "$folder" --override-channels --channel conda-forge "${packages[@]}" >&2
echo "$folder"
