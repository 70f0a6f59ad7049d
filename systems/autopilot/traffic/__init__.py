"""Driving in lanes: routes, car following, lane changes, junctions, lights and traffic."""
