if 'net' not in part_insides
  subdir_done()
endif

net_inside = part_insides['net']
unit_tests += {
  'net': { 'sources': files('test_net.c', 'party.c'), 'dependencies': net_inside },
  'net-address': {
    'sources': files('test_address.c', 'party.c'),
    'dependencies': net_inside,
    'link_args': ['-Wl,--wrap=getaddrinfo'],
    'suite': 'threads',
  },
  'net-bad-packets': {
    'sources': files('test_bad_packets.c', 'party.c', 'toy.c'),
    'dependencies': net_inside,
  },
  'net-rollback': {
    'sources': files('test_rollback.c', 'party.c', 'toy.c', '../support/allocations.c'),
    'dependencies': net_inside,
    'link_args': allocation_wraps,
  },
  'net-session': { 'sources': files('test_session.c', 'toy.c'), 'dependencies': net_inside },
  'net-uptime': {
    'sources': files('test_uptime.c', 'party.c'),
    'dependencies': net_inside,
    'link_args': ['-Wl,--wrap=clock_gettime'],
  },
}

# For programs/test_netplay.py and daemon/test_network.py.
executable('stranger', 'stranger.c', dependencies: net_inside)
if 'duel' in demos
  executable('duel-alone', 'duel_alone.c', duel_rules, dependencies: engine_dep)
endif
