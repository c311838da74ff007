faked_by_card = []
foreach name : [
  'drmCrtcGetSequence',
  'drmIsMaster',
  'drmModeAddFB2',
  'drmModeAtomicAddProperty',
  'drmModeAtomicCommit',
  'drmModeCreateDumbBuffer',
  'drmModeCreatePropertyBlob',
  'drmModeCrtcGetGamma',
  'drmModeCrtcSetGamma',
  'drmModeDestroyDumbBuffer',
  'drmModeDestroyPropertyBlob',
  'drmModeDirtyFB',
  'drmModeGetConnector',
  'drmModeGetCrtc',
  'drmModeGetEncoder',
  'drmModeGetPlane',
  'drmModeGetPlaneResources',
  'drmModeGetProperty',
  'drmModeGetPropertyBlob',
  'drmModeGetResources',
  'drmModeMapDumbBuffer',
  'drmModeObjectGetProperties',
  'drmModeObjectSetProperty',
  'drmModePageFlip',
  'drmModeRmFB',
  'drmModeSetCrtc',
  'drmModeSetCursor',
  'drmModeSetPlane',
  'drmSetClientCap',
  'kms_list_cards',
  'udev_monitor_enable_receiving',
  'udev_monitor_filter_add_match_subsystem_devtype',
  'udev_monitor_get_fd',
  'udev_monitor_new_from_netlink',
  'udev_monitor_receive_device',
  'udev_monitor_unref',
]
  faked_by_card += '-Wl,--wrap=' + name
endforeach

unit_tests += {
  'drm-modes': { 'sources': files('modes_test.c') },
  'drm-choose': { 'sources': files('choose_test.c') },
}
foreach name : ['flips', 'lighting']
  unit_tests += {
    'drm-' + name: {
      'sources': files(
        name + '_test.c', 'rig.c', 'fake_card.c', 'fake_query.c', '../support/allocations.c',
      ),
      'link_args': faked_by_card + allocation_wraps,
    },
  }
endforeach
