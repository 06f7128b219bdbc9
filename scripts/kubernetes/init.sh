#!/bin/sh
# The first process of the emulated node.
export PATH=/usr/sbin:/usr/bin
umask 022

mount -t proc proc /proc
mount -t sysfs sysfs /sys
mount -t devtmpfs dev /dev
mount -t tmpfs -o mode=755 run /run
mkdir /dev/pts && mount -t devpts devpts /dev/pts
mount -t cgroup2 cgroup2 /sys/fs/cgroup
mount --make-rshared /
hostname localhost
modprobe -a overlay bridge veth virtio_net
ip link set lo up
device=$(ls /sys/class/net | grep '^e')
ip address add 10.0.2.15/24 dev "$device"
ip link set "$device" up

mkdir -p /run/sshd
/usr/sbin/sshd
containerd > /var/log/containerd.log 2>&1 &
while :; do wait; sleep 60; done
