tercet_module(assets SOURCES mesh.cpp USES core)
