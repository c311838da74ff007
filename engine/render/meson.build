engine_sources += files(
  'bins.c',
  'bitmap.c',
  'bitmap_analyse.c',
  'canvas.c',
  'draw_box.c',
  'draw_grid.c',
  'draw_image.c',
  'draw_panel.c',
  'draw_polygon.c',
  'image.c',
  'lighting.c',
  'list.c',
  'output.c',
  'painter.c',
  'polygon.c',
  'quad.c',
  'scale_axis.c',
  'shape.c',
  'surface.c',
  'view.c',
  'viewport.c',
  'warp.c',
  'workers.c',
)
engine_deps += [
  dependency('freetype2'),
  dependency('libxxhash').partial_dependency(compile_args: true, includes: true),
]

subdir('text')
