# Seven gears, evenly spaced by a formula, and hardly a pause between them.
first_ratio: 3.1
ratio_rate: -0.22
gears: 7
final_drive: 3.9
shift_time: 0.06
upshift: 0.97
