"""Keeps copies of a world on other machines, over QUIC. docs/network.md gives the protocol."""
