public_include = include_directories('include')
engine_include = [root_include, public_include, include_directories('.')]

engine_sources = []
engine_deps = [maths, dependency('threads')]

subdir('base')
subdir('raster')
subdir('render')
subdir('world')
subdir('assets')
subdir('ui')
subdir('host')
subdir('loop')

engine = static_library(
  'engine',
  engine_sources,
  c_args: [
    '-DTEARLESS_VERSION="@0@"'.format(meson.project_version()),
    '-DTEARLESS_LIBDIR="@0@"'.format(get_option('libdir')),
  ],
  include_directories: engine_include,
  dependencies: engine_deps,
  gnu_symbol_visibility: 'hidden',
  pic: true,
)

# The inside of the engine, for the `tearless` command and the tests.
engine_dep = declare_dependency(
  link_with: engine,
  include_directories: engine_include,
  dependencies: engine_deps,
)

symbols = configure_file(
  input: 'tearless.map.in',
  output: 'tearless.map',
  configuration: {'VERSION': meson.project_version()},
)
library_options = {
  'link_args': [
    '-Wl,--version-script=' + meson.current_build_dir() / 'tearless.map',
    '-Wl,-Bsymbolic-functions',
  ],
  'link_depends': symbols,
  'include_directories': public_include,
  'version': meson.project_version(),
  'install': true,
}

libtearless = shared_library(
  'tearless',
  link_whole: engine,
  dependencies: engine_deps,
  kwargs: library_options,
)

# What a game sees.
tearless_dep = declare_dependency(
  link_with: libtearless,
  include_directories: public_include,
  compile_args: exact_maths,
  dependencies: maths,
  variables: {'tool': 'tearless'},
)
meson.override_dependency('tearless', tearless_dep)

install_subdir('include/tearless', install_dir: get_option('includedir'))

# Each folder sets `part` if its feature is on: 'sources', 'dependencies', a 'description', and if
# need be the other parts that it 'uses', and 'objects' that were built with other flags.
libraries = {}
part_deps = {} # what a game sees
part_insides = {} # for the tests
foreach name, folder : {'audio': 'audio', 'net': 'net', 'video': 'video', '3d': 'mesh'}
  part = {}
  subdir(folder)
  if part == {}
    continue
  endif
  used = [tearless_dep]
  used_inside = [engine_dep]
  foreach other : part.get('uses', [])
    used += part_deps[other]
    used_inside += part_insides[other]
  endforeach
  needs = [part['dependencies'], dependency('threads')]
  inside = static_library(
    folder,
    part['sources'],
    link_whole: part.get('objects', []),
    include_directories: engine_include,
    dependencies: [needs, declare_dependency(dependencies: engine_deps).partial_dependency(includes: true, compile_args: true)],
    gnu_symbol_visibility: 'hidden',
    pic: true,
  )
  library = shared_library(
    'tearless-' + name,
    link_whole: inside,
    dependencies: [needs, used],
    install_rpath: '$ORIGIN',
    kwargs: library_options,
  )
  libraries += {name: {'library': library, 'description': part['description']}}
  part_deps += {name: declare_dependency(link_with: library, dependencies: used)}
  part_insides += {name: declare_dependency(link_with: inside, dependencies: [needs, used_inside])}
  meson.override_dependency('tearless-' + name, part_deps[name])
endforeach

subdir('common')
subdir('daemon')
subdir('cli')
meson.override_find_program('tearless', tearless_command)

# Outside /usr, the loader would not know where to look.
run_path = get_option('prefix') == '/usr' ? [] : ['-Wl,-rpath,${libdir}']
pkgconfig = import('pkgconfig')
pkgconfig.generate(
  libtearless,
  description: 'A game engine for Linux machines without a desktop',
  libraries: [run_path, '-lm'],
  extra_cflags: exact_maths,
  variables: {'tool': '${prefix}' / get_option('bindir') / 'tearless'},
  uninstalled_variables: {'tool': tearless_command.full_path()},
)
foreach name, part : libraries
  pkgconfig.generate(part['library'], description: part['description'], requires: libtearless)
endforeach
