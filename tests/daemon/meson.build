unit_tests += {
  'daemon-policy': { 'sources': files('test_policy.c'), 'dependencies': daemon_dep },
  'daemon-input': { 'sources': files('test_input.c'), 'dependencies': daemon_dep },
  'daemon-limits': {
    'sources': files(
      '../../engine/daemon/keeper/relay.c', '../support/allocations.c', 'rig.c', 'test_limits.c',
    ),
    'dependencies': kiosk_scratch,
    'link_args': [allocation_wraps, '-Wl,--wrap=symlinkat'],
  },
  'daemon-link': { 'sources': files('rig.c', 'test_link.c'), 'dependencies': kiosk_scratch },
  'daemon-state': {
    'sources': files('rig.c', 'test_state.c'),
    'dependencies': kiosk_scratch,
    'link_args': ['-Wl,--wrap=rename', '-Wl,--wrap=clock_gettime'],
    'suite': 'threads',
  },
}

# With the engine linked in, so that one file can be copied to where the games' user may read it.
subject = executable('subject', 'subject.c', dependencies: engine_dep)

listener = executable('listener', '../live/listener.c', dependencies: engine_dep)

pytest = find_program('pytest-3', 'pytest', required: false)
if pytest.found() and not meson.is_cross_build()
  test(
    'daemon',
    pytest,
    args: ['-q', '-rs', '-p', 'no:cacheprovider', meson.current_source_dir()],
    env: {'TEST_BUILD': meson.project_build_root(), 'PYTHONDONTWRITEBYTECODE': '1'},
    depends: [subject, listener, tearless_command, game_keeper],
    suite: 'programs',
    priority: 10,
    timeout: 600,
  )
endif
