assets = custom_target(command: copy_assets, kwargs: demo_assets)
demo = executable('tearless-hello', 'hello.c', assets, kwargs: demo_program)
