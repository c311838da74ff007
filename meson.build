project(
  'tearless',
  'c',
  version: '1.0.0',
  license: 'MIT',
  meson_version: '>=1.0',
  default_options: [
    'c_std=gnu11',
    'buildtype=release',
    'warning_level=2',
    'pkgconfig.relocatable=true',
  ],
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
    # "omp simd" only permits vectors. Clang warns wherever it then makes none.
    '-Wno-pass-failed',
  ),
  language: 'c',
)

# A game's debug build would otherwise draw many times more slowly.
if meson.is_subproject() and get_option('optimization') in ['0', 'g']
  add_project_arguments('-O2', language: 'c')
endif

# A game that builds the engine as its subproject gets these only if it asks.
wanted = {}
foreach part : ['demos', 'manual', 'service', 'tests']
  wanted += {part: get_option(part).disable_auto_if(meson.is_subproject()).allowed()}
endforeach

python = find_program('python3')
root_include = include_directories('.')
maths = cc.find_library('m')

subdir('drm')
subdir('input')
subdir('engine')
demos = {}
if wanted['demos']
  subdir('demos')
endif
if wanted['manual']
  subdir('engine/cli/manual')
endif

if wanted['demos'] and (wanted['tests'] or get_option('benchmarks').allowed())
  subdir('tests')
elif get_option('tests').enabled()
  error('The tests play the demos. Add -Ddemos=enabled.')
endif
