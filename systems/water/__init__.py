"""What water does to bodies: buoyancy, drag and planing."""
