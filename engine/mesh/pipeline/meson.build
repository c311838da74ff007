mesh_sources += files('geometry.c', 'polygon.c', 'projection.c', 'tiles.c')
