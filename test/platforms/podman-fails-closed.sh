# Spoils rootless Podman's set-up in three ways, and expects `doctor` to refuse each. It runs as root.
set -eu
user=rootless-podman
uid=$(id -u $user)
refuses() {
  report=$(runuser -u $user -- env XDG_RUNTIME_DIR=/run/user/$uid hardwall doctor) && exit 1
  echo "$report"
  echo "$report" | grep -q "LIMIT_UNENFORCEABLE.*$1"
}
configure() {
  runuser -u $user -- sh -c "mkdir -p ~/.config/containers && echo '$2' > ~/.config/containers/$1"
  systemctl --user --machine $user@ stop podman.service
}

configure mounts.conf /usr/share/rhel/secrets:/shared
refuses 'mounts /shared'
configure mounts.conf /usr/share/rhel/secrets:/dev/shared
refuses 'mounts /dev/shared'
configure mounts.conf ''

# RHEL delegates no CPU controller to its users.
mkdir -p /run/systemd/system/user@$uid.service.d
printf '[Service]\nDelegate=\nDelegate=memory pids\n' > /run/systemd/system/user@$uid.service.d/delegate.conf
trap 'rm /run/systemd/system/user@$uid.service.d/delegate.conf; systemctl daemon-reload' EXIT
systemctl stop user@$uid
systemctl daemon-reload
systemctl start user@$uid
systemctl --user --machine $user@ start podman.socket
refuses 'a CPU limit'
