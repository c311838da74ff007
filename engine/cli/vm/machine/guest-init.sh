#!/bin/busybox sh
# shellcheck shell=dash disable=SC2154
# The guest's first process. The kernel turns vm_* on its command line into variables.
if [ $$ != 1 ] || [ "$vm_guest" != tearless ]; then
	echo "guest-init.sh runs only as the first process of the VM" >&2
	exit 1
fi

/bin/busybox --install -s /bin
mkdir -p /proc /sys /lower /upper /new
mount -t proc proc /proc
mount -t sysfs sys /sys

fail() {
	echo "$*"
	echo "@exit 125"
	sleep 60
	exit 1
}

lacks() {
	fail "Its kernel has no $1, built in or among its modules. --modules says where those are."
}

# Any may be built in, so what counts is whether it then works.
for module in virtio_pci 9pnet_virtio 9p overlay evdev uinput virtio_input \
	$(echo "$vm_gpus" | tr , ' '); do
	modprobe "$module" 2>/dev/null
done
case $vm_gpus in *vkms*) ls /sys/devices/*/vkms/drm >/dev/null 2>&1 || lacks vkms ;; esac
[ -e /sys/class/misc/uinput ] || lacks uinput

ninep=trans=virtio,version=9p2000.L,msize=512000
mount -t 9p -o $ninep,cache=loose,ro outside /lower || lacks "9p over virtio"
mount -t tmpfs tmp /upper
mkdir -p /upper/u/etc/default /upper/w
# Nothing of this machine's secrets, disks or keyboard. Without root, the first are unreadable anyway.
for file in shadow shadow- gshadow gshadow- .pwd.lock fstab crypttab vconsole.conf default/keyboard; do
	: >"/upper/u/etc/$file"
done
mount -t overlay -o lowerdir=/lower,upperdir=/upper/u,workdir=/upper/w root /new ||
	lacks overlayfs

mount -t proc proc /new/proc
mount -t sysfs sys /new/sys
mount -t debugfs debug /new/sys/kernel/debug
mount -t devtmpfs dev /new/dev
mkdir -p /new/dev/pts /new/dev/shm
mount -t devpts pts /new/dev/pts
mount -t tmpfs shm /new/dev/shm
mount -t tmpfs run /new/run
# The guest reads with the rights of whoever started it, and its root needs a home.
ls /lower/root >/dev/null 2>&1 || mount -t tmpfs -o mode=700 home /new/root
ln -s /proc/self/fd /new/dev/fd
ln -s fd/0 /new/dev/stdin
ln -s fd/1 /new/dev/stdout
ln -s fd/2 /new/dev/stderr

mkdir -p /new/run/vm /new/lib/modules /new/etc/systemd/system
cp /job /host /script /new/run/vm/
cp -r /lib/modules/* /new/lib/modules/

share() {
	{ mkdir -p "/new$2" && mount -t 9p -o $ninep,cache=mmap "$1" "/new$2"; } ||
		fail "$2 cannot be shared with it."
}
# shellcheck source=/dev/null
. /shares

: </new/dev/tty2 # the kernel switches only to a terminal that has been opened

[ "$vm_init" = systemd ] || exec /bin/busybox switch_root /new /bin/bash /run/vm/job

rm -f /new/.dockerenv # or systemd takes itself for a container, which has no seat
mount -t tmpfs units /new/etc/systemd/system
cp /job.service /new/etc/systemd/system/
for unit in systemd-tmpfiles-setup systemd-firstboot ldconfig user@; do # keep /tmp; boot faster
	ln -s /dev/null /new/etc/systemd/system/$unit.service
done
exec /bin/busybox switch_root /new /lib/systemd/systemd --unit=job.service --show-status=no
