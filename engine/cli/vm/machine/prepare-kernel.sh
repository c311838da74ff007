#!/bin/bash
# Unpacks Debian's kernel in ./root. It installs nothing and needs no root. Debian leaves vkms out,
# so this builds it.
set -euo pipefail
PATH=$PATH:/usr/sbin:/sbin
series=6.12

fail() {
	echo "$*" >&2
	exit 1
}

step="find the kernel"
trap 'fail "could not $step"' ERR

apt=(-o APT::Sandbox::User="$(id -un)")

find_image() {
	apt-cache "${apt[@]}" depends "linux-image-$series-amd64" linux-image-amd64 2>/dev/null |
		awk -v want="linux-image-$series." '/Depends/ && index($2, want) && !seen++ {print $2}' || true
}

# Debian 12 has this kernel among its security updates, of which a bare root has no list.
use_lists_of_our_own() {
	local codename
	codename=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
	mkdir -p apt/lists/partial
	printf 'deb http://deb.debian.org/%s main\n' "debian $codename" \
		"debian-security $codename-security" >apt/sources.list
	# The machine's hooks would act on the machine's own caches.
	printf '#clear APT::Update::%s;\n' Pre-Invoke Post-Invoke Post-Invoke-Success >apt/no-hooks.conf
	apt+=(-o Dir::State::Lists="$PWD/apt/lists" -o Dir::Cache="$PWD/apt" -c apt/no-hooks.conf
		-o Dir::Etc::SourceList="$PWD/apt/sources.list" -o Dir::Etc::SourceParts=/dev/null)
	apt-get -qq "${apt[@]}" update --error-on=any ||
		fail "could not fetch Debian's lists of packages. Is the network up?"
}

if [[ -z $(find_image) ]] && grep -qx ID=debian /etc/os-release; then
	use_lists_of_our_own
fi
image=$(find_image)
[ -n "$image" ] || fail "apt knows no Linux $series of Debian's."
release=${image#linux-image-}
base=${release%-amd64}

step="download $image (is the network up? try 'apt-get update')"
apt-get -qq "${apt[@]}" download "$image" "linux-headers-$release" \
	"linux-headers-$base-common" "linux-kbuild-$base" "linux-source-$series"

step="unpack the kernel in $PWD, which takes 1 GB"
for deb in *.deb; do dpkg -x "$deb" root; done
mkdir vkms
tar -xJf "root/usr/src/linux-source-$series.tar.xz" -C vkms --strip-components=5 \
	--wildcards '*/drivers/gpu/drm/vkms/*'

# To turn vblanks off, this vkms waits for its timer while holding a lock that the timer needs, and
# the guest freezes. Here it does not wait, and a timer that finds them off stops by itself.
sed -i -e 's/hrtimer_cancel(&out->vblank_hrtimer)/hrtimer_try_to_cancel(\&out->vblank_hrtimer)/' \
	-e 's/^\thrtimer_init(&out->vblank_hrtimer/\tif (!out->vblank_hrtimer.function) &/' \
	-e 's/return HRTIMER_RESTART;/return vblank_on ? HRTIMER_RESTART : HRTIMER_NORESTART;/' \
	-e 's/ret = drm_crtc_handle_vblank(crtc);/const bool vblank_on = &/' vkms/vkms_crtc.c

step="build vkms.ko"
headers=$PWD/root/usr/src/linux-headers-$release
sed -i "s#include /usr/src#include $PWD/root/usr/src#" "$headers/Makefile"
make -s -C "$headers" M="$PWD/vkms" CONFIG_DRM_VKMS=m CONFIG_DEBUG_INFO_BTF_MODULES= modules
strip -g vkms/vkms.ko -o "$(find root -path "*/lib/modules/$release/kernel")/vkms.ko"
