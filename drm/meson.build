kms_dep = declare_dependency()
