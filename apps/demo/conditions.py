"""Applies the settings that live in a world: the weather and the speed's unit."""

from jounce import World
from jounce.apps.demo.settings import Settings
from jounce.components import Autopilot, Chassis, Hud, Weather

_WEATHER = {"rain": {"rain": 0.8, "wetness": 1.0}, "fog": {"fog": 0.55}}


class Conditions:
    """Keeps one world as the settings ask. Fair weather is the level's own."""

    def __init__(self, world: World) -> None:
        self._world, self._weather, self._units = world, "fair", "km/h"
        self._fair: dict[str, float] = {}
        self._huds: list[int] = []

    def apply(self, settings: Settings, weather: bool = True) -> None:
        """Change what differs from the last call."""
        if weather and settings["weather"] != self._weather:
            self._set_weather(settings["weather"])
        if settings["units"] != self._units:
            self._set_units(settings["units"])

    def _set_weather(self, name: str) -> None:
        world, self._weather = self._world, name
        if not world.all(Weather):
            world.spawn({"components": ["jounce:Weather"]})
        weather = max(world.all(Weather), key=lambda each: each.entity)  # The newest counts.
        self._fair = self._fair or {
            key: getattr(weather, key) for key in ("rain", "fog", "wetness")
        }
        for key, value in (self._fair | _WEATHER.get(name, {})).items():
            setattr(weather, key, value)

    def _set_units(self, units: str) -> None:
        """Give a `Hud` in miles to each vehicle that has none of its own, or take those away."""
        world, self._units = self._world, units
        while self._huds:
            if world.has(vehicle := self._huds.pop(), Hud):
                world.detach(vehicle, Hud)
        for chassis in world.all(Chassis) if units == "mph" else ():
            is_traffic = world.has(chassis.entity, Autopilot) and not chassis.piloted
            if not (is_traffic or world.has(chassis.entity, Hud)):
                world.attach(chassis.entity, Hud(unit="mph"))
                self._huds.append(chassis.entity)
