engine_sources += files(
  'bins.c',
  'bitmap.c',
  'bitmap_analyse.c',
  'builtin_font.c',
  'canvas.c',
  'draw_box.c',
  'draw_image.c',
  'draw_text.c',
  'image.c',
  'list.c',
  'output.c',
  'painter.c',
  'quad.c',
  'scale_axis.c',
  'surface.c',
  'viewport.c',
  'warp.c',
  'workers.c',
)
engine_deps += [
  dependency('libutf8proc'),
  dependency('libxxhash').partial_dependency(compile_args: true, includes: true),
]
