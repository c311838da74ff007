# Copied into the build tree too, where `tearless vm` finds them before it is installed.
vm_folder = get_option('libdir') / 'tearless' / 'vm'
import('fs').copyfile('tearless-vm', install: true, install_dir: vm_folder)
subdir('machine')
