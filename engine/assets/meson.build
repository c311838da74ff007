engine_sources += files('image_file.c', 'png_read.c', 'png_write.c', 'search.c')
engine_deps += dependency('libpng')
