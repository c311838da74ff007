engine_sources += files('font_file.c', 'image_file.c', 'png_read.c', 'png_write.c', 'search.c')
engine_deps += dependency('libpng')
