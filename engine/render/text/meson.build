engine_sources += files(
  'builtin_font.c',
  'draw_text.c',
  'face.c',
  'font.c',
  'glyph_cache.c',
  'glyph_run.c',
  'layout.c',
  'layout_cache.c',
  'line.c',
  'paragraph.c',
  'rasterise.c',
)
foreach name : ['fribidi', 'harfbuzz', 'libunibreak', 'libutf8proc']
  engine_deps += dependency(name, include_type: 'system')
endforeach
