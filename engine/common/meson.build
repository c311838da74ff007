# What the daemon and the slide show share, and no game loads.
common_deps = [dependency('libutf8proc'), dependency('fontconfig')]
common_dep = declare_dependency(
  link_with: static_library(
    'common',
    files('fonts.c', 'plain_text.c', 'quantities.c', 'spelling.c', 'words.c'),
    include_directories: engine_include,
    dependencies: common_deps,
  ),
  dependencies: common_deps,
)
