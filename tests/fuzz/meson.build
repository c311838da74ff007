# 'name': what name.c needs beside the engine: 'dependencies', more 'sources', 'link_args'.
fuzzers = {
  'cabinet-files': {},
  'configuration': {'sources': show_script_sources, 'dependencies': daemon_dep},
  'control': {'sources': files('../daemon/rig.c'), 'dependencies': daemon_dep},
  'deploy': {'sources': files('../daemon/rig.c'), 'dependencies': daemon_dep},
  'flags': {},
  'game-link': {'sources': files('../daemon/rig.c'), 'dependencies': daemon_dep},
  'maps': {'link_args': '-Wl,--wrap=beside_find'},
  'moving-ai': {},
  'pad-mappings': {},
  'replays': {'sources': files('../replay/scribe.c'), 'link_args': '-Wl,--wrap=beside_find'},
  'saves': {},
  'sheets': {'link_args': '-Wl,--wrap=beside_find'},
  'snapshots': {},
  'timetable': {'sources': board_rules, 'dependencies': board_needs},
  'xsb': {'sources': sokoban_rules},
}
if 'net' in part_insides
  fuzzers += {'netplay': {'dependencies': part_insides['net']}}
endif
if 'video' in part_insides
  fuzzers += {'film': {'dependencies': part_insides['video']}}
endif

if '3d' in part_insides
  fuzzers += {
    'baked-light': {'dependencies': part_insides['3d']},
    'model-files': {
      'dependencies': part_insides['3d'],
      'link_args': ['-Wl,--wrap=calloc', '-Wl,--wrap=tearless_private_beside_search'],
    },
    'model-tables': {'dependencies': part_insides['3d']},
  }
endif

fuzz_programs = []
foreach name, fuzzer : fuzzers
  fuzz_programs += executable(
    'fuzz-' + name,
    name + '.c',
    fuzzer.get('sources', []),
    include_directories: include_directories('..'),
    dependencies: [engine_dep, fuzzer.get('dependencies', [])],
    build_by_default: false,
    link_args: ['-fsanitize=fuzzer', fuzzer.get('link_args', [])],
  )
endforeach
alias_target('fuzzers', fuzz_programs)
