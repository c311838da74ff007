faked_for_seat = []
foreach name : [
  'guard_discard_typing',
  'guard_finish',
  'guard_init',
  'libseat_close_device',
  'libseat_close_seat',
  'libseat_dispatch',
  'libseat_open_device',
  'libseat_open_seat',
]
  faked_for_seat += '-Wl,--wrap=' + name
endforeach

faked_for_no_card = []
foreach name : [
  'access_check_unheld',
  'console_open',
  'kms_cards_may_come',
  'kms_list_cards',
  'seat_create',
]
  faked_for_no_card += '-Wl,--wrap=' + name
endforeach

unit_tests += {
  'host-hub-events': { 'sources': files('hub_events_test.c') },
  'host-seat': { 'sources': files('seat_test.c'), 'link_args': faked_for_seat },
  'host-no-card': {
    'sources': files(
      'no_card_test.c',
      '../../engine/cli/probe.c',
      '../../engine/cli/rescue.c',
      '../../engine/cli/usage.c',
    ),
    'link_args': faked_for_no_card,
  },
}
