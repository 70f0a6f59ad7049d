"""The entry point of the view: one frame of a world's scene, effects and sound."""

from jounce.components.combat import Blast, Destroyed, Fired
from jounce.components.powertrain.boost import Backfire
from jounce.engine.audio.mixer import Mixer
from jounce.engine.audio.output import AudioOutput
from jounce.engine.audio.voices import Listener
from jounce.engine.compiler.routines import BoundRoutine
from jounce.engine.ecs.records.record import Event
from jounce.engine.math import ZERO, Vec3
from jounce.engine.physics.collision_events import Collision
from jounce.engine.render.camera import Camera
from jounce.engine.render.renderer import Renderer, Viewport
from jounce.engine.render.settings import DAY, Sky
from jounce.engine.runtime.world import BaseWorld, snapshotter_of
from jounce.systems.view.audio import sound
from jounce.systems.view.effects.effects import Effects
from jounce.systems.view.effects.tire_slip import TireSlips, measure_slip
from jounce.systems.view.poses import Poses
from jounce.systems.view.scene.scene import Scene

MAX_ONE_SHOTS = 4  # In a frame.
PAUSE_FRAMES = 3  # In which no time passes, before the world counts as paused.


class WorldView:
    """Draws a world and, if `audible`, plays its sound. It handles events until it is closed."""

    def __init__(self, world: BaseWorld, *, audible: bool = False) -> None:
        self._world, self._scene, self._effects = world, Scene(world), Effects(world)
        self._mixer = Mixer()
        self._output = AudioOutput(self._mixer) if audible else None
        self._sound_events: list[Event] = []
        self._time, self._still_frames = world.time, 0
        kinds = Backfire, Blast, Collision, Destroyed, Fired
        self._subscriptions = [world.on(kind, self._on_event) for kind in kinds]

    def draw(
        self,
        renderer: Renderer,
        camera: Camera,
        poses: Poses,
        sky: Sky = DAY,
        viewport: Viewport | None = None,
    ) -> None:
        """Draw a frame, and play the sound that goes with it."""
        scene = self._scene
        if scene.refresh():
            self._slips, store = TireSlips(scene.wheels), snapshotter_of(self._world).store
            self._measure_slip = BoundRoutine(measure_slip, store, self._slips)
            self._effects.rebuild(scene.fleet, self._slips)
        poses.eye = camera.position
        self._measure_slip(poses)
        waters = self._effects.waters.surfaces(poses)
        batches = scene.batches(poses) + self._effects.batches(poses)
        renderer.draw(camera, batches, sky, scene.spotlights(poses), viewport, waters)
        if self._is_audible:
            self._play(camera, poses)

    def close(self) -> None:
        """Stop the sound, and unsubscribe from the world's events."""
        while self._subscriptions:
            self._subscriptions.pop()()
        if self._output:
            self._output.close()

    @property
    def _is_audible(self) -> bool:
        return self._output is not None and self._output.is_working

    def _on_event(self, event: Event) -> None:
        self._effects.on_event(event)
        if self._is_audible:
            self._sound_events.append(event)

    def _play(self, camera: Camera, poses: Poses) -> None:
        self._still_frames = self._still_frames + 1 if poses.time == self._time else 0
        self._time, events, self._sound_events = poses.time, self._sound_events, []
        if self._still_frames >= PAUSE_FRAMES:
            self._mixer.play({})
            return
        listener = Listener(poses.eye, camera.basis[0], self._listener_velocity(camera))
        shots = filter(None, (sound.event_voice(self._world, event, listener) for event in events))
        loudest = sorted(shots, key=lambda voice: -voice.gain)[:MAX_ONE_SHOTS]
        loops = sound.vehicle_loops(self._world, self._scene.fleet, self._slips, listener)
        self._mixer.play(loops, loudest)

    def _listener_velocity(self, camera: Camera) -> Vec3:
        """The velocity of the vehicle that the camera follows, which then has no Doppler shift."""
        bodies = self._scene.fleet.bodies
        squares = ((bodies["position"] - camera.target) ** 2).sum(axis=1)
        near = squares < (4 * bodies["radius"]) ** 2
        return Vec3(*bodies["velocity"][squares.argmin()].tolist()) if near.any() else ZERO
