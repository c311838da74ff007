hub_dep = declare_dependency()
