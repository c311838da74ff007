#!/bin/bash
# prepare-kernel.sh DESTINATION MODULE...
# Leaves Debian's kernel, and an initramfs with those modules, in DESTINATION. It works in the
# current folder, installs nothing and needs no root. Debian leaves vkms out, so this builds it.
set -euo pipefail
PATH=$PATH:/usr/sbin:/sbin
destination=$1
shift
series=6.12

fail() {
	echo "$*" >&2
	exit 1
}

step="find the kernel"
trap 'fail "could not $step"' ERR

image=$(apt-cache depends "linux-image-$series-amd64" | awk '/Depends/ && !seen++ {print $2}') ||
	true
[ -n "$image" ] ||
	fail "apt knows no linux-image-$series-amd64: it needs Debian 12 with its security" \
		"updates among the sources, and 'apt-get update'"
release=${image#linux-image-}
base=${release%-amd64}

step="download $image (is the network up? try 'apt-get update')"
apt-get -qq -o APT::Sandbox::User="$(id -un)" download "$image" "linux-headers-$release" \
	"linux-headers-$base-common" "linux-kbuild-$base" "linux-source-$series"

step="unpack the kernel in $PWD, which takes 1 GB"
for deb in *.deb; do dpkg -x "$deb" root; done
mkdir vkms
tar -xJf "root/usr/src/linux-source-$series.tar.xz" -C vkms --strip-components=5 \
	--wildcards '*/drivers/gpu/drm/vkms/*'

step="build vkms.ko"
headers=$PWD/root/usr/src/linux-headers-$release
sed -i "s#include /usr/src#include $PWD/root/usr/src#" "$headers/Makefile"
make -s -C "$headers" M="$PWD/vkms" CONFIG_DRM_VKMS=m CONFIG_DEBUG_INFO_BTF_MODULES= modules
strip -g vkms/vkms.ko -o "root/lib/modules/$release/vkms.ko"

step="make the initramfs"
depmod -b root "$release"
mkdir -p initrd/bin "initrd/lib/modules/$release"
for module in "$@"; do modprobe -d root -S "$release" --show-depends "$module"; done |
	awk '/^insmod/ {print $2}' | sort -u | xargs cp -t "initrd/lib/modules/$release"
unxz initrd/lib/modules/*/*.xz
depmod -b initrd "$release" 2>/dev/null
cp /bin/busybox initrd/bin/
cp "root/boot/vmlinuz-$release" "$destination/vmlinuz"
(cd initrd && find . | cpio -o -H newc -R 0:0 --quiet) >"$destination/base.cpio.new"
mv "$destination/base.cpio.new" "$destination/base.cpio"
