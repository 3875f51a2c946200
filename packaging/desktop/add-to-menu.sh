#!/bin/sh
# Adds Cognarium to this user's menu of applications. Run it again after moving the folder.
set -eu
here=$(dirname "$(readlink -f "$0")")
data=${XDG_DATA_HOME:-$HOME/.local/share}
icons=$data/icons/hicolor/scalable/apps
mkdir -p "$data/applications" "$icons"
cat "$here/cognarium.svg" > "$icons/cognarium.svg"
# An entry escapes twice: once for the quotes, and once more as it does in any value.
program=$(printf '%s' "$here/cognarium" | sed -e 's/[\\"`$]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
{
    grep -v -e '^Exec=' -e '^#' "$here/cognarium.desktop"
    # Through sh, since GLib looks for the first word before it has turned %% into %.
    printf 'Exec=sh -c "exec \\\\"\\\\$@\\\\"" sh "%s" %%f\n' "$program"
} > "$data/applications/cognarium.desktop"
echo "Cognarium is in the menu. To take it out, delete $data/applications/cognarium.desktop"
