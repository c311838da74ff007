# These need none of its libraries, and have tests of their own.
show_script_sources = files('folder.c', 'playlist.c', 'script.c')

feature = get_option('show').require('video' in part_deps, error_message: 'show needs video')
show_deps = [common_dep, dependency('libpng')]
foreach package : ['libheif', 'lcms2']
  show_deps += dependency(package, required: feature, include_type: 'system')
  if not show_deps[-1].found()
    subdir_done()
  endif
endforeach

show_page_dep = declare_dependency(sources: files('page.c', 'photo.c'), dependencies: show_deps)

executable(
  'slide-show',
  files(
    'frame.c',
    'main.c',
    'projector.c',
    'source.c',
  ),
  show_script_sources,
  include_directories: engine_include,
  dependencies: [show_page_dep, part_deps['video'], dependency('threads')],
  install: true,
  install_dir: get_option('libdir') / 'tearless',
  install_rpath: '$ORIGIN/..',
)
