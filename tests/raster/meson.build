foreach name : ['blend', 'rows', 'sample', 'shade']
  unit_tests += { 'raster-' + name: { 'sources': files(name + '_test.c', 'trial.c') } }
endforeach
