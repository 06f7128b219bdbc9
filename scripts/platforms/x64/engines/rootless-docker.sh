# Starts a Docker of this user's own. Docker's set-up script would also make a context, by which Hardwall would find it.
set -eu
systemd-run --user --unit docker --property Delegate=yes --property Type=notify --property NotifyAccess=all \
  /usr/share/docker.io/contrib/dockerd-rootless.sh --bridge=none --iptables=false --ip6tables=false
export DOCKER_HOST="unix://$XDG_RUNTIME_DIR/docker.sock"
docker info --format '{{.SecurityOptions}}' | grep rootless
docker import /opt/busybox.tar hardwall-test-busybox
