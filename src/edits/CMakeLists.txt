tercet_module(edits
  SOURCES changes.cpp commands.cpp edit_bytes.cpp edit_values.cpp editor.cpp look_edits.cpp objects.cpp subtree.cpp wire_edits.cpp
          wires.cpp
  USES levels)
