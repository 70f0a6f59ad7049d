# Eight gears to keep a diesel in its narrow band.
first_ratio: 7.5
ratio_rate: -0.3
gears: 8
final_drive: 5
shift_time: 0.4
upshift: 0.9
downshift: 0.72
