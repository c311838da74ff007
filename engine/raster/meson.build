engine_sources += files('kernels.c')

# Each instruction set is compiled apart, so that its instructions appear nowhere else.
instruction_sets = {'c': []}
if host_machine.cpu_family() == 'x86_64'
  instruction_sets += {'avx2': ['-mavx2', '-mbmi', '-mbmi2']}
elif host_machine.cpu_family() == 'aarch64'
  instruction_sets += {'neon': []}
endif

foreach name, flags : instruction_sets
  engine_deps += declare_dependency(
    link_with: static_library(
      'kernels-' + name,
      'kernels_@0@.c'.format(name),
      # Vectors are passed only between inline functions, so their calling convention is no matter.
      c_args: [flags, '-Wno-psabi'],
      include_directories: engine_include,
      gnu_symbol_visibility: 'hidden',
      pic: true,
    ),
  )
endforeach
