"""The rider of a bike: balance by steering, the throttle and brakes, and a foot."""
