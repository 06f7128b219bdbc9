# Starts the system's Docker. It runs as root.
set -eu
systemctl start docker
docker info --format '{{.CgroupVersion}} {{.CgroupDriver}} {{.SecurityOptions}}' | grep '^2 systemd .*apparmor'
docker import /opt/busybox.tar hardwall-test-busybox
