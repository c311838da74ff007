collision_model = files('model.c')
collision_stage = collision_model + files('stage.c')

unit_tests += {
  'collision-shapes': {'sources': [collision_model, files('test_shapes.c')]},
  'collision-masks': {'sources': [collision_model, files('test_masks.c')]},
  'collision-space': {
    'sources': [collision_model, files('test_space.c', '../support/allocations.c')],
    'link_args': allocation_wraps,
  },
  'collision-levels': {'sources': [collision_stage, files('test_levels.c')]},
  'collision-slide': {'sources': [collision_stage, files('test_slide.c')]},
  'collision-platforms': {'sources': [collision_stage, files('test_platforms.c')]},
  'collision-maps': {'sources': [collision_stage, files('test_maps.c')]},
}
