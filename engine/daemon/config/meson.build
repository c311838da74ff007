daemon_sources += files(
  'check.c',
  'config.c',
  'hours.c',
  'keys.c',
  'lines.c',
  'reading.c',
  'schedule.c',
  'sections.c',
  'values.c',
)
daemon_deps += dependency('inih')
