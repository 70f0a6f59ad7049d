"""The proving ground: standard tests of a vehicle, and sweeps over them."""
