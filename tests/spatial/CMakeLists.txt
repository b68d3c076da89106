tercet_test(spatial SOURCES box_tree_test.cpp partition_test.cpp LIBRARIES tercet_spatial hwy::hwy)
