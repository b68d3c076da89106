target_sources(tercet_world PRIVATE hud.cpp hud_classes.cpp hud_elements.cpp hud_menu.cpp hud_sync.cpp menu_controls.cpp menu_rows.cpp)
