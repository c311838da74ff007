foreach name : [
  '__init__.py',
  'command.py',
  'guest-init.sh',
  'initramfs.py',
  'kernel.py',
  'monitor.py',
  'needs.py',
  'prepare-kernel.sh',
  'qemu.py',
]
  import('fs').copyfile(name, install: true, install_dir: vm_folder / 'machine')
endforeach
