"""The machinery under every game. It knows no vehicles."""
