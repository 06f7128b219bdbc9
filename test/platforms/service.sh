# Installs deploy/hardwall.service as docs/deployment.md says, and has it run a program in a container. It runs as root.
set -eu
trap 'systemctl stop hardwall; journalctl --unit hardwall --no-pager --lines 20' EXIT
export HARDWALL_API_KEY="$(od -An -N32 -tx1 /dev/urandom | tr -d ' \n')"
echo "alice $HARDWALL_API_KEY" | install -D -m 600 /dev/stdin /etc/hardwall/keys
cp /opt/hardwall.service /etc/systemd/system/
systemctl enable --now hardwall
node /opt/service.mjs
systemctl stop hardwall
test "$(systemctl show hardwall --property Result --property NRestarts --value | sort | xargs)" = '0 success'
test -z "$(docker ps --all --quiet)"
