# Close ratios for a sports car.
ratios: [-3.3, 0, 3.3, 2.15, 1.55, 1.2, 1.0, 0.82]
final_drive: 3.7
shift_time: 0.2
