# All or nothing.
max_boost: 14 psi
threshold: 0.42
spool_up_time: 1.1
spool_down_time: 0.7
