unit_tests += {
  'loop-frame-load': {'sources': files('simulation.c', 'test_frame_load.c')},
  'loop-input': {'sources': files('test_input.c')},
  'loop-pacing': {'sources': files('simulation.c', 'test_pacing.c')},
  'loop-uptime': {'sources': files('simulation.c', 'test_uptime.c')},
  'loop-settings': {'sources': files('test_settings.c')},
}
