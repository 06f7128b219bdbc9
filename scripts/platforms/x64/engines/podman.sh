# Turns on Podman's socket for root.
set -eu
systemctl start podman.socket
podman import --quiet /opt/busybox.tar hardwall-test-busybox

# On Debian, AppArmor keeps the containers that crun starts for root from sending signals. Hardwall must refuse those,
# and its advice must work.
hardwall doctor | grep 'LIMIT_UNENFORCEABLE.*may not send signals'
printf '[engine]\nruntime = "runc"\n' > /etc/containers/containers.conf
systemctl stop podman.service
