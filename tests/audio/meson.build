if 'audio' not in part_insides
  subdir_done()
endif

wraps = {
  'files': allocation_wraps,
  'streams': [
    '-Wl,--wrap=snd_pcm_avail',
    '-Wl,--wrap=snd_pcm_open',
    '-Wl,--wrap=snd_pcm_hw_params_is_batch',
    '-Wl,--wrap=snd_pcm_hw_params_set_period_size_near',
  ],
}
foreach name : ['files', 'mix', 'streams', 'voices']
  unit_tests += {
    'audio-' + name: {
      'sources': [
        files('rig.c', 'test_@0@.c'.format(name)),
        name == 'files' ? files('../support/allocations.c') : [],
      ],
      'dependencies': part_insides['audio'],
      'link_args': wraps.get(name, []),
      'suite': name == 'streams' ? 'threads' : 'audio',
    },
  }
endforeach

# For tests/programs and tests/vm.
executable('sound-game', 'sound_game.c', dependencies: part_deps['audio'])
shared_module(
  'spy',
  'spy.c',
  c_args: ['-U_FORTIFY_SOURCE', '-U_FILE_OFFSET_BITS'],
  dependencies: [dependency('dl'), dependency('threads')],
  override_options: ['b_sanitize=none'],
)
