feature = get_option('video').require('audio' in part_deps, error_message: 'video needs audio')
found = []
foreach package : ['libavformat', 'libavcodec', 'libavutil', 'libswscale', 'libswresample']
  found += dependency(package, required: feature, include_type: 'system')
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
