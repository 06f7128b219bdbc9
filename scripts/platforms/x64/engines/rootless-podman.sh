# Turns on Podman's socket for this user. It keeps its default runtime, whatever podman.sh has chosen for root.
set -eu
mkdir -p ~/.config/containers
printf '[engine]\nruntime = "crun"\n' > ~/.config/containers/containers.conf
systemctl --user start podman.socket
podman import --quiet /opt/busybox.tar hardwall-test-busybox
