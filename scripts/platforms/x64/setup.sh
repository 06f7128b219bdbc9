# Turns a fresh Debian tree into the x86-64 machine. It runs in a chroot of that tree.
set -eu

echo machine > /etc/hostname
echo '127.0.0.1 localhost machine' > /etc/hosts
: > /etc/resolv.conf
printf '/dev/vda / ext4 defaults 0 0\n/dev/vdb /opt ext4 defaults 0 0\n' > /etc/fstab
printf '[Match]\nName=e*\n[Network]\nAddress=10.0.2.15/24\n' > /etc/systemd/network/guest.network
systemctl enable systemd-networkd
systemctl mask systemd-networkd-wait-online apt-daily.timer apt-daily-upgrade.timer e2scrub_reap fstrim.timer

# Each test starts the one engine that it is about.
systemctl disable docker.service docker.socket containerd.service podman.socket podman.service podman-restart.service \
  podman-auto-update.service podman-auto-update.timer podman-clean-transient.service
mkdir -p /etc/docker /etc/systemd/system.conf.d
echo '{ "bridge": "none", "iptables": false, "ip6tables": false }' > /etc/docker/daemon.json
printf '[Manager]\nDefaultTimeoutStartSec=600\nDefaultDeviceTimeoutSec=600\n' > /etc/systemd/system.conf.d/slow.conf

useradd --create-home --groups docker docker-user
useradd --create-home rootless-docker
useradd --create-home rootless-podman
for user in root docker-user rootless-docker rootless-podman; do
  usermod --password '*' "$user"
done
echo 'AuthorizedKeysFile /opt/key.pub' > /etc/ssh/sshd_config.d/key.conf
ln -s /opt/node_modules/hardwall/dist/cli.js /usr/local/bin/hardwall
mkdir -p /var/lib/systemd/linger
touch /var/lib/systemd/linger/rootless-docker /var/lib/systemd/linger/rootless-podman
systemctl --global disable podman.socket podman.service podman-restart.service podman-auto-update.service \
  podman-auto-update.timer

# Fedora and RHEL have Podman put the host's subscription into every container like this.
mkdir -p /usr/share/rhel/secrets
echo secret > /usr/share/rhel/secrets/entitlement
echo /usr/share/rhel/secrets:/run/secrets > /etc/containers/mounts.conf
