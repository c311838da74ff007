feature = get_option('video').require('audio' in part_deps, error_message: 'video needs audio')
found = []
# Those of FFmpeg 5.1, the first with AVChannelLayout.
oldest = {
  'libavformat': '59.27',
  'libavcodec': '59.37',
  'libavutil': '57.28',
  'libswscale': '6.7',
  'libswresample': '4.7',
}
foreach package, version : oldest
  found += dependency(package, version: '>=' + version, required: feature, include_type: 'system')
  if not found[-1].found()
    subdir_done()
  endif
endforeach

part = {
  'description': 'Films for Tearless games',
  'dependencies': found,
  'uses': ['audio'],
  'sources': files(
    'app_videos.c',
    'container.c',
    'convert.c',
    'dubber.c',
    'film.c',
    'framing.c',
    'projector.c',
    'reel.c',
    'soundtrack.c',
    'tone_map.c',
    'track.c',
    'video.c',
  ),
}
