cmocka = dependency('cmocka', required: get_option('tests'))

if cmocka.found()
  # GCC 12 for arm64 crashes as it vectorises a loop over fmax, which many a test's model has.
  crashes = cc.get_id() == 'gcc' and host_machine.cpu_family() == 'aarch64'
  test_dep = declare_dependency(
    compile_args: [
      '-DFORMATS="@0@"'.format(meson.current_source_dir() / 'formats'),
      crashes ? ['-fno-tree-loop-vectorize'] : [],
    ],
    include_directories: include_directories('.'),
    dependencies: [engine_dep, cmocka],
  )

  # Each folder adds 'name': { 'sources': files(...) }, and if need be 'link_args', 'dependencies',
  # 'depends' and 'suite'.
  unit_tests = {}
  # For support/allocations.c.
  allocation_wraps = []
  foreach name : [
    'malloc', 'calloc', 'realloc', 'reallocarray', 'aligned_alloc',
    'strdup', 'strndup', 'asprintf', 'vasprintf', 'open_memstream',
  ]
    allocation_wraps += '-Wl,--wrap=' + name
  endforeach
  foreach folder : [
    'base', 'drm', 'input', 'raster', 'render', 'text',
    'sprites', 'map', 'collision', 'paths', 'assets', 'ui',
    'host', 'window', 'loop', 'workbench', 'replay', 'panel', 'kiosk', 'daemon', 'deploy',
    'audio', 'net', 'live', 'video', 'mesh', 'models', 'lightmaps', 'demos',
  ]
    subdir(folder)
  endforeach

  unit_env = {'TEST_PUBLIC_DATA': meson.project_source_root() / '../shared/data'}
  # No test may play, or write over, the files of whoever runs it. Empty counts as unset.
  foreach name : ['REPLAY', 'RECORD', 'SAVES', 'CAPTURE', 'SCREENSHOT', 'FRAMES', 'SEED', 'AUDIO_OUT']
    unit_env += {'TEARLESS_' + name: ''}
  endforeach

  thread_tests = []
  foreach name, unit : unit_tests
    program = executable(
      'test-' + name,
      unit['sources'],
      dependencies: [test_dep, unit.get('dependencies', [])],
      link_args: unit.get('link_args', []),
    )
    if unit.get('suite', '') == 'threads'
      thread_tests += program
    endif
    test(
      name,
      program,
      env: unit_env,
      depends: unit.get('depends', []),
      suite: ['unit', unit.get('suite', [])],
      timeout: 180,
    )
  endforeach
  alias_target('thread-tests', thread_tests)

  subdir('programs')
  subdir('soak')
  subdir('vm')
endif

if get_option('fuzzers').enabled()
  subdir('fuzz')
endif
subdir('bench')
