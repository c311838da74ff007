unit_tests += {'maths': {'sources': files('test_maths.c')}}
