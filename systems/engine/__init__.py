"""The combustion engine, and what adds to its torque."""
