unit_tests += {
  'map-lattice': {'sources': files('test_lattice.c')},
  'map-reading': {'sources': files('test_reading.c')},
  'map-faults': {'sources': files('test_faults.c')},
  'map-drawing': {'sources': files('test_drawing.c')},
  'map-edits': {'sources': files('test_edits.c')},
}
