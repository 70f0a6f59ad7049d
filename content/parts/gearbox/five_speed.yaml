# An ordinary road gearbox.
ratios: [-3.4, 0, 3.5, 2.1, 1.42, 1.05, 0.84]
final_drive: 3.6
shift_time: 0.3
