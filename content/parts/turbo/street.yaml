# Small and quick.
max_boost: 7 psi
threshold: 0.25
spool_up_time: 0.5
