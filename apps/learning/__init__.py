"""A Gymnasium environment. Importing this registers `jounce/Race-v0`."""

try:
    import gymnasium
except ModuleNotFoundError:
    raise ModuleNotFoundError(
        """learning needs the `learn` extra; in jounce's checkout: pip install ".[learn]\"""",
        name="gymnasium",
    ) from None

from jounce.apps.learning.cars import Cars
from jounce.apps.learning.environments import EPISODE_STEPS, RaceEnv, RaceVectorEnv
from jounce.apps.learning.task import crashed, observe, progress

__all__ = ["Cars", "RaceEnv", "RaceVectorEnv", "crashed", "observe", "progress"]

gymnasium.register(
    "jounce/Race-v0",
    entry_point=f"{__name__}:RaceEnv",
    vector_entry_point=f"{__name__}:RaceVectorEnv",
    max_episode_steps=EPISODE_STEPS,
)
