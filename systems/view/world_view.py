"""The entry point of the view: one frame of a world's scene, effects and sound."""

from collections.abc import Sequence

from jounce.components.combat import Blast, Destroyed, Fired
from jounce.components.powertrain.boost import Backfire
from jounce.engine.compiler.routines import BoundRoutine
from jounce.engine.physics.collision_events import Collision
from jounce.engine.render.camera import Camera
from jounce.engine.render.opengl.render_targets import Viewport
from jounce.engine.render.renderer import Renderer
from jounce.engine.render.settings import DAY, Sky
from jounce.engine.runtime.world import BaseWorld, snapshotter_of
from jounce.systems.view.audio.soundscape import Soundscape
from jounce.systems.view.effects.effects import Effects
from jounce.systems.view.effects.tire_slip import TireSlips, measure_slip
from jounce.systems.view.poses import Poses
from jounce.systems.view.scene.scene import Scene
from jounce.systems.view.weather import sky_over


class WorldView:
    """Draws a world, with its effects. It handles events until it is closed."""

    def __init__(self, world: BaseWorld) -> None:
        self._world, self._scene, self._effects = world, Scene(world), Effects(world)
        self.particles = self._effects.particles
        kinds = Backfire, Blast, Collision, Destroyed, Fired
        self._subscriptions = [world.on(kind, self._effects.on_event) for kind in kinds]

    def draw(
        self,
        renderer: Renderer,
        camera: Camera,
        poses: Poses,
        sky: Sky = DAY,
        viewport: Viewport | None = None,
    ) -> None:
        """Draw what a camera sees."""
        scene = self._scene
        if scene.refresh():
            self._slips, store = TireSlips(scene.wheels), snapshotter_of(self._world).store
            self._measure_slip = BoundRoutine(measure_slip, store, self._slips)
            self._effects.rebuild(scene.fleet, self._slips)
        poses.eye = camera.position
        sky, rain = sky_over(self._world, sky, poses.time)
        poses.is_dark, poses.wetness = sky.is_dark, sky.wetness
        self._measure_slip(poses)
        waters = self._effects.waters.surfaces(poses)
        batches = scene.batches(poses) + self._effects.batches(poses)
        renderer.draw(camera, batches, sky, scene.lights(poses), viewport, waters, rain)

    def sound(self, soundscape: Soundscape, cameras: Sequence[Camera], poses: Poses) -> None:
        """Play the sound of the frame that has been drawn, as it is heard at some cameras."""
        soundscape.update(cameras, poses, self._scene.fleet, self._slips)

    def close(self) -> None:
        """Unsubscribe from the world's events."""
        while self._subscriptions:
            self._subscriptions.pop()()
