found += dependency('zlib')

mesh_sources += files(
  'ask.c',
  'bake.c',
  'bake_file.c',
  'build.c',
  'cache.c',
  'chart.c',
  'convex.c',
  'cut.c',
  'draw.c',
  'flat_hull.c',
  'level.c',
  'merge.c',
  'occluders.c',
  'plan.c',
  'props.c',
  'seal.c',
  'shine.c',
  'site.c',
  'smooth.c',
  'tracer.c',
)
