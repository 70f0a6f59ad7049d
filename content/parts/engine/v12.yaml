# 6 litres that live at the top of the dial. Given by its peak power alone.
idle_rpm: 1000
max_rpm: 8700
max_power: 650 hp
max_power_rpm: 8000
inertia: 0.24
inertia_at_limit: 0.18
