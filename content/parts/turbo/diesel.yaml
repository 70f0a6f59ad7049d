# Boost from just above idle.
max_boost: 16 psi
threshold: 0.3
spool_up_time: 1.4
spool_down_time: 1
