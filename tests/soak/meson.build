# demos.py preloads this into each demo. It takes the engine's headers, and the demo's own library.
shared_module(
  'soak-probe',
  'probe.c',
  dependencies: [tearless_dep.partial_dependency(includes: true), dependency('dl')],
  gnu_symbol_visibility: 'default',
)
executable('held-game', 'held_game.c', dependencies: tearless_dep)
executable('faulty-game', 'faulty_game.c', dependencies: [tearless_dep, dependency('threads')])
