tercet_module(spatial SOURCES box_filters.cpp cluster_tree.cpp loose_tree.cpp USES core LIBRARIES hwy::hwy)
set_source_files_properties(box_filters.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)  # it includes itself
