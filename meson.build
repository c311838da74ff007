project(
  'tearless',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=1.0',
  default_options: ['c_std=gnu11', 'buildtype=release', 'warning_level=2'],
)

cc = meson.get_compiler('c')

# A fused multiply-add rounds differently, and the same game must draw the same pixels everywhere.
exact_maths = ['-ffp-contract=off']

add_project_arguments(
  exact_maths,
  '-D_GNU_SOURCE',
  # These let loops over floats become vectors. They change no result.
  '-fno-math-errno',
  '-fno-trapping-math',
  '-fopenmp-simd',
  cc.get_supported_arguments(
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wmissing-prototypes',
    '-Wold-style-definition',
    '-Wformat=2',
    '-Wno-format-nonliteral',
    '-Wundef',
    '-Wvla',
    '-Wpointer-arith',
    '-Wwrite-strings',
    '-Wimplicit-fallthrough',
    '-Wfloat-conversion',
    '-Wno-unused-parameter',
  ),
  language: 'c',
)

root_include = include_directories('.')
maths = cc.find_library('m')

subdir('drm')
subdir('input')
subdir('engine')
subdir('demos')
subdir('tests')
