# What the tests of this folder run inside the guest. ./run starts them; `meson test` does not.
executable('kms-watch', 'kms-watch.c', dependencies: dependency('libdrm'))
