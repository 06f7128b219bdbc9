# Runs a compiler that finds files only beside its source, for a workspace's program, which is saved in /tmp. The
# compiler runs in a mirror of the working directory and its parents, made of links, to which the source is added.
mirror=${HARDWALL_SOURCE%/*}/mirror
here=$(pwd -P)
mkdir -p "$mirror$here" && cp "$HARDWALL_SOURCE" "$mirror$here" || exit

folder=$here
while [ -n "$folder" ]; do
  # One link in each parent fails, because the mirror has a real folder of that name.
  find "$folder" -mindepth 1 -maxdepth 1 -exec sh -c 'ln -s "$@" "$0"' "$mirror$folder" {} + 2>/dev/null
  folder=${folder%/*}
done
cd "$mirror$here" && exec "$@"
