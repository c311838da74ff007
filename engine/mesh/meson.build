feature = get_option('3d')
found = []
foreach package : ['assimp', 'cglm', 'stb']
  found += dependency(package, required: feature, include_type: 'system')
  if not found[-1].found()
    subdir_done()
  endif
endforeach

mesh_sources = files(
  'camera.c',
  'clusters.c',
  'draw_mesh.c',
  'draw_polygon.c',
  'frame.c',
  'geometry3d.c',
  'light3d.c',
  'look.c',
  'mesh.c',
  'pass.c',
  'pass_lights.c',
  'primitives.c',
  'sort.c',
  'texture.c',
)
subdir('pipeline')
subdir('models')
subdir('rays')
subdir('lightmaps')

mesh_kernels = []
foreach set, flags : instruction_sets
  # With a check on every lane, the compiler would otherwise take most of a minute.
  if get_option('b_sanitize') != 'none'
    flags += set == 'c' ? ['-g1', '-O1'] : ['-g1']
  endif
  mesh_kernels += static_library(
    'kernels3d-' + set,
    'lightmaps/kernels_@0@.c'.format(set),
    'pipeline/kernels_@0@.c'.format(set),
    c_args: [flags, '-Wno-psabi'],
    include_directories: engine_include,
    gnu_symbol_visibility: 'hidden',
    pic: true,
  )
endforeach

part = {
  'description': '3D for Tearless games',
  'dependencies': found,
  'sources': mesh_sources,
  'objects': mesh_kernels,
}
