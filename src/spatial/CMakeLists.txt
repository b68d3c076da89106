tercet_module(spatial SOURCES box_filters.cpp cluster_tree.cpp loose_tree.cpp USES core LIBRARIES hwy::hwy)
